// Which metrics a report shows, and in what order.

import type { Metric, RunDocument } from '../../../sim/core/documents/run.ts';
import type { OutcomeInfo } from '../../../sim/core/model/presentation.ts';
import { type EstimateText, formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatFixed } from '../../../sim/core/text/numbers.ts';
import type { Column } from '../../render/outline.ts';

export type Presented = Pick<RunDocument, 'presentation'>;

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

// A model's own words for its outcomes, or else their names.

/** Users choose the names, and `constructor` is one. */
export function own<Value>(record: Record<string, Value> | undefined, name: string): Value | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

export function infoOf({ presentation }: Presented, outcome: string): OutcomeInfo {
  return own(presentation?.outcomes, outcome) ?? {};
}

/** `Time alive (s)`, or nothing if the model says nothing. */
export function meaningOf(document: Presented, outcome: string): string {
  const { label, unit } = infoOf(document, outcome);
  return label && unit ? `${label} (${unit})` : (label ?? unit ?? '');
}

export function titleOf(document: Presented, outcome: string): string {
  const { label = outcome, unit } = infoOf(document, outcome);
  return unit ? `${label} (${unit})` : label;
}

export function valueLabel(document: Presented, outcome: string, value: string): string {
  return own(infoOf(document, outcome).values, value) ?? value;
}

export function isShare(
  document: Presented,
  name: string,
  { type, statistic }: Pick<Metric, 'type' | 'statistic'>,
): boolean {
  const outcome = statistic ? name.slice(0, name.lastIndexOf(`.${statistic[0]}`)) : name;
  return type === 'proportion' || infoOf(document, outcome).share === true;
}

export function estimateText(document: Presented, name: string, metric: Metric): EstimateText {
  return formatEstimate(metric, { percent: isShare(document, name, metric) });
}

/** Whether a metric gets a chart: all do, unless the model features some. Those that the run asked about always do. */
export function isCharted(document: RunDocument, metric: string): boolean {
  const featured = Object.entries(document.presentation?.outcomes ?? {}).filter(([, info]) => info.featured);
  const asked = askedMetrics(document).includes(metric);
  return asked || featured.length === 0 || featured.some(([name]) => `${metric}.`.startsWith(`${name}.`));
}

/** How a caption ends: `, with its 95% interval`. */
export function errorPhrase({ method, confidence }: RunDocument, preposition: 'with' | 'inside'): string {
  return method === 'exact' ? ', exactly' : `, ${preposition} its ${intervalTitle(confidence)}`;
}
