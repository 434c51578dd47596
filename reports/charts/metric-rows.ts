import type { Metric } from '../../sim/core/documents/run.ts';
import { formatEstimate } from '../../sim/core/text/estimates.ts';
import { type Format, numberTick, percentTick } from './figure.ts';
import type { Row } from './rows-chart.ts';

export function metricRow(label: string, metric: Metric, percent = metric.type === 'proportion'): Row {
  const text = formatEstimate(metric, { percent }).value;
  return { label, value: metric.mean, low: metric.low, high: metric.high, text };
}

export const tickFor = ({ type }: Pick<Metric, 'type'>): Format => (type === 'proportion' ? percentTick : numberTick);
