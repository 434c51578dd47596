// The result of a run in a sentence.
import type { PointResult, RunDocument } from '../../../sim/core/documents/run.ts';
import { intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../sim/core/text/point-label.ts';
import { doubtRemark } from './blocks/doubts.ts';
import { fitAnswer } from './blocks/fits.ts';
import { movesHeadline } from './blocks/moves.ts';
import { bestAnswer, rangeAnswer } from './blocks/ranking.ts';
import { talliesOf } from './blocks/tallies.ts';
import { askedMetrics, estimateText, metricNames, own, valueLabel, varies } from './metrics.ts';

export function answerOf(document: RunDocument): string {
  const { results } = document;
  if (results[0]!.trials === 0) return 'No trial finished.';
  const violated = results.some(({ violations }) => violations.length > 0) ? 'An invariant was violated. ' : '';
  const names = metricNames(document);
  const asked = askedMetrics(document).find((name) => names.includes(name));
  const fit = fitAnswer(document);
  const headline = movesHeadline(document) ?? document.presentation?.headline;
  // A ratio may be the model's own, so only a question that was put to this run displaces the model's words.
  const isQuestioned = [...document.targets, ...document.expectations].some(({ metric }) => metric === asked);
  if (headline && !isQuestioned)
    return violated + fillHeadline(document, headline) + (fit?.fails ? ` ${fit.sentence}` : '');
  if (names.length === 0) return violated + listAnswer(document);
  if (fit && !asked && (fit.fails || results.length === 1)) return violated + fit.sentence;
  const shift = fit && !asked && shiftAnswer(document);
  if (shift) return `${violated}${shift} ${fit.sentence}`;
  const lead = asked ?? leadOf(document, names);
  const answer = results.length > 1 ? sweepAnswer(document, lead) : pointAnswer(document, lead);
  return `${violated}${answer}${doubtRemark(document, [lead])}${fit ? ` ${fit.sentence}` : ''}`;
}

/** The first metric that a sweep clearly moves, or else the first that varies. */
function leadOf(document: RunDocument, names: string[]): string {
  const moves = (name: string) => document.results.some(({ differences }) => own(differences, name)?.significant);
  return names.find(moves) ?? names.find((name) => varies(document, name)) ?? names[0]!;
}

function fillHeadline(document: RunDocument, headline: string): string {
  const named: string[] = [];
  const filled = headline.replace(/\{([^{}]+?)( interval)?\}/g, (whole, name: string, wantsInterval) => {
    const metric = own(document.results[0]!.metrics, name);
    if (!metric) return whole;
    named.push(name);
    return estimateText(document, name, metric)[wantsInterval ? 'interval' : 'value'];
  });
  return filled + doubtRemark(document, named);
}

function listAnswer(document: RunDocument): string {
  const [list] = talliesOf(document);
  if (!list) return 'The trials returned no outcomes.';
  const { label, count } = list.items[0]!;
  return `${list.title}: the commonest is ${label}, ${formatNumber(count)} of ${formatNumber(list.total)} ${list.unit}.`;
}

function pointAnswer(document: RunDocument, name: string): string {
  const { metrics, trials } = document.results[0]!;
  const metric = metrics[name]!;
  if (metric.mean === null) return metric.ratio ? `${name} has no value.` : `${name} was never observed.`;
  const { value, interval } = estimateText(document, name, metric);
  const some =
    metric.n !== trials && `the ${metric.isExact ? 'trials' : formatCount(metric.n, 'trial')} that observed it`;
  const claim =
    metric.type === 'proportion'
      ? `${name}: ${value} of ${some || 'trials'}`
      : `${name} ${metric.ratio || metric.statistic ? 'is' : 'averages'} ${value}${some ? ` in ${some}` : ''}`;
  return `${claim} (${metric.low === metric.high ? interval : `${intervalTitle(document.confidence)} ${interval}`}).`;
}

/** The values of a string outcome that clearly gain and lose the most, at the point that differs most from the first. */
function shiftAnswer(document: RunDocument): string | undefined {
  const { results } = document;
  const byPoint = results.map(({ counts, differences }, point) => {
    const shifts = Object.entries(counts).flatMap(([outcome, values]) =>
      Object.keys(values).flatMap((value) => {
        const name = `${outcome}.${value}`;
        const { significant, mean } = own(differences, name) ?? {};
        const isKnown = significant && mean && own(results[0]!.metrics, name);
        return isKnown ? { name, label: valueLabel(document, outcome, value), by: mean } : [];
      }),
    );
    return { point, shifts, size: shifts.reduce((sum, { by }) => sum + Math.abs(by), 0) };
  });
  const { point, shifts } = byPoint.reduce((most, it) => (it.size > most.size ? it : most));
  const clauses = Object.entries({ rises: 1, falls: -1 }).flatMap(([verb, sign]) => {
    const [most] = shifts.filter(({ by }) => sign * by > 0).sort((a, b) => sign * (b.by - a.by));
    if (!most) return [];
    const [from, to] = [0, point].map(
      (at) => estimateText(document, most.name, results[at]!.metrics[most.name]!).value,
    );
    return `${most.label} ${verb} most, from ${from} to ${to}`;
  });
  if (clauses.length === 0) return undefined;
  return `Between ${pointLabel(document, 0)} and ${pointLabel(document, point)}, ${clauses.join(', and ')}.`;
}

function sweepAnswer(document: RunDocument, name: string): string {
  const { results, best } = document;
  const figuresOf = ({ metrics, tallies, series }: PointResult) => JSON.stringify([metrics, tallies, series]);
  const first = figuresOf(results[0]!);
  const isDoubted = results.some(({ differences = {} }) => Object.values(differences).some(({ doubt }) => doubt));
  if (!isDoubted && results.every((result) => figuresOf(result) === first))
    return `The sweep changed nothing: every outcome is the same at all ${formatFixed(results.length)} points.`;
  return best ? bestAnswer(document, best) : rangeAnswer(document, name);
}
