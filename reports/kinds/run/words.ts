// A model's own words for its outcomes, or else their names.
import type { Metric, RunDocument } from '../../../sim/core/documents/run.ts';
import type { OutcomeInfo } from '../../../sim/core/model/presentation.ts';
import { type EstimateText, formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import { askedMetrics } from './metrics.ts';

export type Presented = Pick<RunDocument, 'presentation'>;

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
