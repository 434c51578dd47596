// What a report says of the intervals that cannot be trusted.
import type { Metric, RunDocument } from '../../../../sim/core/documents/run.ts';
import { DOUBT_MARK } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { CUT_OFF } from '../../../../sim/jobs/run/results/cut-off.ts';
import { DOES_NOT_REPEAT } from '../../../../sim/jobs/run/results/unearned.ts';
import * as block from '../../../render/block.ts';
import type { Block } from '../../../render/outline.ts';
import { metricNames, own } from '../metrics.ts';

const MOST_EXPLAINED = 8;

export function breaksBounds({ min, max, bounds }: Metric): boolean {
  return min !== null && max !== null && (min < (bounds?.[0] ?? min) || max > (bounds?.[1] ?? max));
}

export function doubtedPoints({ results }: RunDocument, name: string): number[] {
  return [...results.keys()].filter((point) => own(results[point]!.metrics, name)?.doubt);
}

/** A line for each metric, with the reason at the first point that has one. A broken bound comes before all else. */
export function doubtBlocks(document: RunDocument): Block[] {
  const { results } = document;
  const isBroken = results.some(({ metrics }) => Object.values(metrics).some(breaksBounds));
  if (document.repeatable === false && !isBroken)
    return [block.text(`${DOUBT_MARK} Every metric is in doubt. ${DOES_NOT_REPEAT}`, 'warning')];
  function explain(subject: string, points: number[], doubt: string | undefined, tone: 'bad' | 'warning') {
    const others = points.length > 1 ? ` and ${formatCount(points.length - 1, 'more point')}` : '';
    const where = results.length > 1 ? ` at ${pointLabel(document, points[0]!)}${others}` : '';
    return { type: 'text', text: `${DOUBT_MARK} ${subject} is in doubt${where}. ${doubt}`, tone } as const;
  }
  const [cutOff, others] = [true, false].map((is) => metricNames(document).filter((name) => isCutOff(name) === is));
  function isCutOff(name: string): boolean {
    const doubts = results.flatMap(({ metrics }) => own(metrics, name)?.doubt ?? []);
    return doubts.length > 0 && doubts.every((doubt) => doubt.includes(CUT_OFF));
  }
  const blocks = [...cutOff!.slice(0, 1), ...others!].flatMap((name) => {
    const points = doubtedPoints(document, name);
    const broken = points.filter((point) => breaksBounds(results[point]!.metrics[name]!));
    const [first] = [...broken, ...points];
    if (first !== undefined) {
      const { doubt } = results[first]!.metrics[name]!;
      return explain(
        name === cutOff![0] ? 'Every outcome' : name,
        [...new Set([first, ...points])],
        doubt,
        broken.length > 0 ? 'bad' : 'warning',
      );
    }
    const doubtAt = (point: number) => own(results[point]!.differences, name)?.doubt;
    const differing = [...results.keys()].filter(doubtAt);
    return differing.length > 0
      ? explain(`The difference in ${name}`, differing, doubtAt(differing[0]!), 'warning')
      : [];
  });
  const shown = blocks.toSorted((a, b) => Number(b.tone === 'bad') - Number(a.tone === 'bad')).slice(0, MOST_EXPLAINED);
  const rest = formatCount(blocks.length - shown.length, 'more metric is', 'more metrics are');
  const text = `${DOUBT_MARK} ${rest} in doubt; the JSON and CSV say why.`;
  return shown.length < blocks.length ? [...shown, block.text(text, 'warning')] : shown;
}

/** Follows a sentence that gives figures of these metrics. */
export function doubtRemark(document: RunDocument, names: string[]): string {
  const doubted = [...new Set(names)].filter((name) => doubtedPoints(document, name).length > 0);
  const isCut = (name: string) => document.results.some(({ metrics }) => own(metrics, name)?.doubt?.includes(CUT_OFF));
  if (doubted.some(isCut)) return ` That is in doubt, since ${CUT_OFF}.`;
  const { results } = document;
  if (doubted.length === 0) {
    const isParted = results.some(({ differences }) => names.some((name) => own(differences, name)?.doubt));
    return isParted ? ' A difference is in doubt.' : '';
  }
  const { tail, exact } = own(results[0]!.metrics, doubted[0]!) ?? {};
  const amount = exact === undefined ? `about ${formatNumber(tail?.mean ?? 0, 3)}` : formatNumber(exact, 6);
  const counted = tail && results.length === 1 ? `: with rare outcomes counted, ${doubted[0]} averages ${amount}` : '';
  return ` The interval of ${doubted.join(' and of ')} is in doubt${counted}.`;
}
