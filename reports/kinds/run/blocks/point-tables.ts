// The tables for a run of one point.
import type { Metric, PointResult, RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatEstimate, formatOneIn, intervalTitle } from '../../../../sim/core/text/estimates.ts';
import { formatCount, formatFixed, formatNumber } from '../../../../sim/core/text/numbers.ts';
import type { Block, Cell } from '../../../render/outline.ts';
import { countColumn, isShare, meaningOf, valueLabel } from '../metrics.ts';

const MOST_LABELS = 30;

export function pointBlocks(document: RunDocument, point: PointResult): Block[] {
  const labelled = new Set(
    Object.entries(point.counts).flatMap(([name, counts]) => Object.keys(counts).map((label) => `${name}.${label}`)),
  );
  const plain = Object.entries(point.metrics).filter(([name]) => !labelled.has(name));
  return [
    ...(plain.length > 0 ? [metricsTable(document, plain)] : []),
    ...Object.keys(point.counts).flatMap((name) => labelBlocks(document, point, name)),
  ];
}

function metricsTable(document: RunDocument, metrics: [string, Metric][]): Block {
  const wordsFor = (name: string, { ratio }: Metric) => meaningOf(document, name) || (ratio?.join(' / ') ?? '');
  const hasWords = metrics.some(([name, metric]) => wordsFor(name, metric));
  const counts = countColumn(
    document,
    metrics.map(([, metric]) => metric),
  );
  const rows = metrics.map(([name, metric]): Cell[] => {
    const percent = isShare(document, name, metric);
    const { value, interval } = formatEstimate(metric, { percent });
    const format = (it: number) => (percent ? `${formatNumber(100 * it, 3)}%` : formatNumber(it, 3));
    const spread =
      metric.type === 'number' && metric.min !== metric.max
        ? [metric.min, metric.p50, metric.p95, metric.p99, metric.max]
        : [];
    return [
      name,
      ...(hasWords ? [{ text: wordsFor(name, metric), tone: 'quiet' as const }] : []),
      { text: value, tone: metric.doubt ? 'warning' : 'strong' },
      interval,
      ...counts.cellsOf(metric),
      ...spread.map((it) => (typeof it === 'number' ? format(it) : '')),
    ];
  });
  const spreadTitles = metrics.some(([, { type }]) => type === 'number') ? ['min', 'p50', 'p95', 'p99', 'max'] : [];
  return {
    type: 'table',
    columns: [
      { title: 'outcome' },
      ...(hasWords ? [{ title: '', optional: true as const }] : []),
      { title: 'mean', align: 'right' },
      { title: intervalTitle(document.confidence), align: 'right' },
      ...counts.columns,
      ...spreadTitles.map((title) => ({
        title,
        align: 'right' as const,
        ...(/^p9/.test(title) && { optional: true as const }),
      })),
    ],
    rows,
  };
}

function labelBlocks(document: RunDocument, point: PointResult, outcome: string): Block[] {
  const all = Object.keys(point.counts[outcome]!)
    .map((label) => ({ label, metric: point.metrics[`${outcome}.${label}`]! }))
    .filter(({ metric }) => metric.sum > 0 || metric.exact !== 0);
  const shown =
    all.length > MOST_LABELS ? all.toSorted((a, b) => b.metric.sum - a.metric.sum).slice(0, MOST_LABELS) : all;
  const most = Math.max(Number.MIN_VALUE, ...shown.map(({ metric }) => metric.sum));
  const hasExact = shown.some(({ metric }) => metric.exact !== undefined);
  const rows = shown.map(({ label, metric }): Cell[] => {
    const { value, interval, format } = formatEstimate(metric, { percent: true });
    return [
      valueLabel(document, outcome, label),
      { text: value, tone: 'strong' },
      interval,
      metric.exact === undefined ? '' : format(metric.exact),
      formatOneIn(metric.mean ?? 0),
      formatFixed(metric.sum),
      { bar: metric.sum / most },
    ];
  });
  const columns = [
    { title: outcome },
    { title: 'share', align: 'right' },
    { title: intervalTitle(document.confidence), align: 'right' },
    { title: hasExact ? 'exact' : '', align: 'right' },
    { title: '1 in', align: 'right' },
    { title: 'count', align: 'right', optional: true },
    { title: '', optional: true },
  ] as const;
  const blocks: Block[] = [{ type: 'table', columns: [...columns], rows }];
  const observed = all[0]?.metric.n ?? point.trials;
  if (observed !== point.trials) {
    const text = `Shares are of the ${formatCount(observed, 'trial')} in which ${outcome} was not null.`;
    blocks.push({ type: 'text', text, tone: 'quiet' });
  }
  if (shown.length < all.length) {
    const rest = formatCount(all.length - shown.length, 'rarer value');
    blocks.push({ type: 'text', text: `The JSON and CSV also hold ${rest}.`, tone: 'quiet' });
  }
  return blocks;
}
