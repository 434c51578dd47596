// The tables for a run of one point.
import type { Metric, PointResult, RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatEstimate, formatExact, formatOneIn } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber, formatShare } from '../../../../sim/core/text/numbers.ts';
import * as block from '../../../render/block.ts';
import { BAR_COLUMN, type Block, type Cell, optional, quiet, right, strong } from '../../../render/outline.ts';
import { formatChance, isShare, labelsOf, meaningOf, ofSome, plainMetrics, titleOf } from '../metrics.ts';
import { countCell, countColumn, exactColumn, intervalColumn, partialNote, samplingNotes } from './sampling.ts';

const MOST_LABELS = 30;
const MOST_VALUES = 20;
const MOST_DISTRIBUTIONS = 4;

export function pointBlocks(document: RunDocument, point: PointResult): Block[] {
  const plain = plainMetrics(point);
  const labels = Object.keys(point.counts).map((name) => labelBlocks(document, point, name));
  const note = partialNote(
    document,
    plain.map(([name]) => name),
  );
  return block.all(plain.length > 0 && metricsTable(document, plain), block.texts([note], 'quiet'), labels);
}

function metricsTable(document: RunDocument, metrics: [string, Metric][]): Block {
  const wordsFor = (name: string, { ratio }: Metric) => meaningOf(document, name) || (ratio?.join(' / ') ?? '');
  const hasWords = metrics.some(([name, metric]) => wordsFor(name, metric));
  const rows = metrics.map(([name, metric]): Cell[] => {
    const percent = isShare(document, name, metric);
    const { value, interval } = formatEstimate(metric, { percent });
    const format = (it: number) => (percent ? formatShare : formatNumber)(it, 3);
    const spread =
      metric.type === 'number' && metric.min !== metric.max
        ? [metric.min, metric.p50, metric.p95, metric.p99, metric.max]
        : [];
    return [
      name,
      quiet(wordsFor(name, metric)),
      { text: value + ofSome(metric, document.results[0]!), tone: metric.doubt ? 'warning' : 'strong' },
      interval,
      formatExact(metric, { percent }),
      countCell(document, metric),
      ...spread.map((it) => (typeof it === 'number' ? format(it) : '')),
    ];
  });
  const all = metrics.map(([, metric]) => metric);
  const spreads = [right('min'), right('p50'), optional(right('p95')), optional(right('p99')), right('max')];
  const columns = [
    'outcome',
    hasWords && optional(''),
    right('mean'),
    intervalColumn(document),
    exactColumn(document),
    countColumn(document, all),
  ];
  return block.table([...columns, ...(all.some(({ type }) => type === 'number') ? spreads : [])], rows);
}

function labelBlocks(document: RunDocument, point: PointResult, outcome: string): Block[] {
  const { all, shown } = labelsOf(document, outcome, MOST_LABELS);
  const most = Math.max(Number.MIN_VALUE, ...shown.map(({ metric }) => metric.sum));
  const hasExact = shown.some(({ metric }) => metric.exact !== undefined);
  const rows = shown.map(({ label, metric }): Cell[] => {
    const { value, interval, format } = formatEstimate(metric, { percent: true });
    return [
      label,
      strong(value),
      interval,
      metric.exact === undefined ? '' : format(metric.exact),
      formatOneIn(metric.mean ?? 0),
      formatFixed(metric.sum),
      { bar: metric.sum / most },
    ];
  });
  const shares = [right('share'), intervalColumn(document), right(hasExact ? 'exact' : ''), right('1 in')];
  const observed = all[0]?.metric.n ?? point.trials;
  const some = `Shares are of the ${formatCount(observed, 'trial')} in which ${outcome} was not null.`;
  const rest = all.length - shown.length;
  return block.all(
    block.table([outcome, ...shares, document.method !== 'exact' && optional(right('count')), BAR_COLUMN], rows),
    samplingNotes(document, [observed !== point.trials && some]),
    rest > 0 && block.text(`The JSON and CSV also hold ${formatCount(rest, 'rarer value')}.`, 'quiet'),
  );
}

export function distributionBlocks(document: RunDocument): Block[] {
  if (document.results.length > 1) return [];
  const short = Object.entries(document.results[0]!.metrics).filter(
    ([, { distribution = [] }]) => distribution.length > 1 && distribution.length <= MOST_VALUES,
  );
  return short.slice(0, MOST_DISTRIBUTIONS).map(([name, { distribution = [] }]) => {
    const most = Math.max(...distribution.map(({ probability }) => probability));
    const rows = distribution.map(({ value, probability }): Cell[] => [
      formatNumber(value, 6),
      formatChance(probability),
      formatOneIn(probability),
      { bar: probability / most },
    ]);
    return block.table([...[titleOf(document, name), 'probability', '1 in'].map(right), BAR_COLUMN], rows);
  });
}
