// From where a metric comes from to what a document says of it.
import type { Metric } from '../../../core/documents/run.ts';
import type { Assessment } from '../../../core/stats/estimate/doubt.ts';
import { estimateProportion, UNKNOWN, variance } from '../../../core/stats/estimate/intervals.ts';
import { assessMean } from '../../../core/stats/estimate/mean.ts';
import { assessRatio } from '../../../core/stats/estimate/ratio.ts';
import { type Sample, UNBOUNDED } from '../../../core/stats/estimate/sample.ts';
import { histogram, percentiles } from '../../../core/stats/estimate/shape.ts';
import { assessDeviation, assessPercentile } from '../../../core/stats/estimate/statistics.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import { formatNumber } from '../../../core/text/numbers.ts';
import type { MetricSource } from './metrics.ts';

const NO_VALUES = { min: null, max: null, sum: 0 };

export function assessMetric(source: MetricSource, confidence: number): Assessment {
  if (source.kind === 'label') {
    const { n, labels } = source.summary;
    return estimateProportion(labels.get(source.label)?.count ?? 0, n, confidence);
  }
  if (source.kind === 'ratio') return source.sample ? assessRatio(source.sample, confidence) : UNKNOWN;
  if (!source.sample) return UNKNOWN;
  const { summary } = source.sample;
  if (summary.type === 'boolean') return estimateProportion(toNumber(summary.sum), summary.n, confidence);
  const breach = breachOf(source.sample);
  const sample = breach ? { ...source.sample, bounds: UNBOUNDED } : source.sample;
  const assessment =
    source.kind === 'outcome'
      ? assessMean(sample, confidence)
      : source.statistic === 'sd'
        ? assessDeviation(sample, confidence)
        : assessPercentile(sample, source.statistic, confidence);
  return breach ? { ...assessment, doubt: { sentence: breach, trialsNeeded: Infinity }, isStuck: true } : assessment;
}

function breachOf({ summary: { min, max, minTrial, maxTrial }, bounds: [least, most] }: Sample): string | undefined {
  if (min >= least && max <= most) return undefined;
  const [trial, value, bound] = min < least ? [minTrial, min, least] : [maxTrial, max, most];
  return `Trial ${trial} gave ${value}, past the bound of ${formatNumber(bound, 15)}. Mend the model or its bounds.`;
}

export function describeMetric(source: MetricSource, confidence: number): Metric {
  const { n, mean, low, high, doubt } = assessMetric(source, confidence);
  const { type = 'number', ...facts } = factsOf(source, low === high);
  return { type, n, mean, low, high, ...facts, ...(doubt && { doubt: doubt.sentence }) };
}

type Facts = Pick<Metric, 'min' | 'max' | 'sum'> & Partial<Metric>;

function factsOf(source: MetricSource, hasNoWidth: boolean): Facts {
  if (source.kind === 'ratio') return { ...NO_VALUES, ratio: [...source.outcomes] };
  if (source.kind === 'statistic')
    return { ...NO_VALUES, statistic: source.statistic === 'sd' ? 'sd' : `p${source.statistic}` };
  if (source.kind === 'label') {
    const { n, labels } = source.summary;
    const seen = labels.get(source.label);
    const sum = seen?.count ?? 0;
    const extremes = n === 0 ? NO_VALUES : { min: Number(sum === n), max: Number(sum > 0) };
    return { type: 'proportion', ...extremes, sum, ...(seen && { maxTrial: seen.firstTrial }) };
  }
  if (!source.sample) return NO_VALUES;
  const { summary, bounds } = source.sample;
  const { n, min, max, minTrial, maxTrial } = summary;
  const basics = { min, max, sum: toNumber(summary.sum), minTrial, maxTrial };
  if (summary.type === 'boolean') return { type: 'proportion', ...basics };
  const [least, most] = bounds.map((bound) => (Number.isFinite(bound) ? bound : null));
  return {
    ...basics,
    ...(n > 1 && { standardDeviation: Math.sqrt(variance(summary)) }),
    ...(n > 1 && min === max && hasNoWidth && { constant: true }),
    ...(bounds !== UNBOUNDED && { bounds: [least as number | null, most as number | null] }),
  };
}

export function describeDistribution(source: MetricSource): Pick<Metric, 'p50' | 'p95' | 'p99' | 'histogram'> {
  if (source.kind !== 'outcome' || source.sample?.summary.type !== 'number') return {};
  const [p50, p95, p99] = percentiles(source.sample.summary, [50, 95, 99]);
  return { p50, p95, p99, histogram: histogram(source.sample.summary) };
}
