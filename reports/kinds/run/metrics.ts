// Which metrics a report shows, and in what order.
import type { Metric, RunDocument } from '../../../sim/core/documents/run.ts';
import { formatFixed } from '../../../sim/core/text/numbers.ts';
import type { Column } from '../../render/outline.ts';

/** Those that the run was asked to rank, narrow, check or add. */
export function askedMetrics({ best, targets, expectations, results }: RunDocument): string[] {
  const added = Object.entries(results[0]!.metrics).filter(([, { ratio, statistic }]) => ratio ?? statistic);
  return [
    ...[...(best ? [best] : []), ...targets, ...expectations].map(({ metric }) => metric),
    ...added.map(([name]) => name),
  ];
}

/** The metrics of a run, those that it was asked about first. */
export function metricNames(document: RunDocument): string[] {
  const all = new Set<string>();
  for (const { metrics } of document.results) for (const name in metrics) all.add(name);
  return [...new Set([...askedMetrics(document).filter((name) => all.has(name)), ...all])];
}

/** Whether a metric gave more than one value anywhere in the run. A ratio or a statistic has no values of its own. */
export function varies({ results }: RunDocument, name: string): boolean {
  const observed = results.flatMap(({ metrics }) => (metrics[name]?.n ? [metrics[name]] : []));
  return observed.some(({ min, max }) => min === null || min !== max || min !== observed[0]!.min);
}

/** A column for how many trials observed each of these metrics, unless all did. */
export function countColumn({ results }: RunDocument, metrics: Metric[]) {
  const { trials } = results[0]!;
  const isNeeded = metrics.some(({ n }) => n !== trials);
  return {
    columns: (isNeeded ? [{ title: 'n', align: 'right' }] : []) as Column[],
    cellsOf: ({ n }: Pick<Metric, 'n'>): string[] => (isNeeded ? [n === trials ? '' : formatFixed(n)] : []),
  };
}
