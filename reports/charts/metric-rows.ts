import type { Metric, RunDocument } from '../../sim/documents/run.ts';
import { formatEstimate } from '../estimates.ts';
import { spellOut } from '../numbers.ts';
import { type Format, numberTick, percentTick } from './figure.ts';
import type { Row } from './rows-chart.ts';

export function metricRow(label: string, metric: Metric): Row {
  const text = formatEstimate(metric, { percent: metric.type === 'proportion' }).value;
  return { label, value: metric.mean, low: metric.low, high: metric.high, text };
}

export const tickFor = ({ type }: Pick<Metric, 'type'>): Format => (type === 'proportion' ? percentTick : numberTick);

/** A built-in model's labels are spelled out; a user's stay as the user wrote them. */
export const labelText = ({ modelFile }: RunDocument, label: string): string => (modelFile ? label : spellOut(label));
