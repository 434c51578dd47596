// Which metrics a report shows, in what order, and in what words: the model's own, or else their names.
import type { Metric, PointResult, RunDocument } from '../../../sim/core/documents/run.ts';
import type { OutcomeInfo } from '../../../sim/core/model/presentation.ts';
import { type EstimateText, formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { formatCount, formatShare } from '../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../sim/core/text/point-label.ts';

export interface Labelled {
  label: string;
  name: string;
  metric: Metric;
}

type Presented = Pick<RunDocument, 'presentation'>;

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

/** The metrics of a point other than the shares of a string outcome's values. */
export function plainMetrics({ counts, metrics }: PointResult): [string, Metric][] {
  const labelled = new Set(labelNames(counts));
  return Object.entries(metrics).filter(([name]) => !labelled.has(name));
}

export function labelNames(counts: PointResult['counts']): string[] {
  return Object.entries(counts).flatMap(([name, of]) => Object.keys(of).map((label) => `${name}.${label}`));
}

/** The values of a string outcome that came up or could have. Of more than `most`, the commonest are shown. */
export function labelsOf(document: RunDocument, outcome: string, most: number): { all: Labelled[]; shown: Labelled[] } {
  const { counts, metrics } = document.results[0]!;
  const all = Object.keys(counts[outcome]!).flatMap((value) => {
    const name = `${outcome}.${value}`;
    const metric = metrics[name]!;
    return metric.sum > 0 || metric.exact !== 0 ? { label: valueLabel(document, outcome, value), name, metric } : [];
  });
  return { all, shown: all.length > most ? all.toSorted((a, b) => b.metric.sum - a.metric.sum).slice(0, most) : all };
}

export const formatChance = (probability: number): string => formatShare(probability, 6);

/** ` at sides=6` in a sweep, and nothing in a run of one point. */
export function atPoint(document: RunDocument, point: number): string {
  return document.results.length > 1 ? ` at ${pointLabel(document, point)}` : '';
}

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

/** Whether some trials gave this outcome no value, so that its figures leave them out. */
export const isPartial = ({ n, ratio }: Pick<Metric, 'n' | 'ratio'>, { trials }: PointResult): boolean =>
  n > 0 && n < trials && !ratio;

export const isEverPartial = ({ results }: RunDocument, name: string): boolean =>
  results.some((point) => isPartial(own(point.metrics, name) ?? { n: 0 }, point));

export const ONLY_SOME = '(leaving out trials that gave no value)';

/** What the figures of a metric are, to start a caption. A share that is a number, as of zombies, is a mean. */
export function whatIs(document: RunDocument, name: string, { type, ratio, statistic }: Metric): string {
  if (ratio || statistic) return 'Estimate';
  const what = type === 'proportion' ? 'Share of trials' : 'Mean';
  return isEverPartial(document, name) ? `${what} ${ONLY_SOME}` : what;
}

/** Follows the share of an event that only some trials returned: ` of 98 trials`. */
export function ofSome(metric: Pick<Metric, 'type' | 'n' | 'ratio' | 'isExact'>, point: PointResult): string {
  if (metric.type !== 'proportion' || !isPartial(metric, point)) return '';
  return metric.isExact ? ' where returned' : ` of ${formatCount(metric.n, 'trial')}`;
}
