import type { Metric } from '../../../core/documents/run.ts';
import { quote, RunError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import {
  assessDeviation,
  assessMean,
  assessPercentile,
  assessRatio,
  type RatioSample,
} from '../../../core/stats/estimate/assess.ts';
import type { Assessment } from '../../../core/stats/estimate/doubt.ts';
import { estimateProportion, UNKNOWN, variance } from '../../../core/stats/estimate/intervals.ts';
import { type Bounds, type Sample, UNBOUNDED } from '../../../core/stats/estimate/sample.ts';
import { histogram, percentiles } from '../../../core/stats/estimate/shape.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import { rareEffectsOf } from '../../../core/stats/summary/rare-chances.ts';
import type { LabelSummary, PointSummary } from '../../../core/stats/summary/summary.ts';
import { formatNumber } from '../../../core/text/numbers.ts';
import { parseStatistic, type Statistic } from '../plan/statistic.ts';

// From where a metric comes from to what a document says of it.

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

/** Where a metric comes from. It has no `sample` while every trial gave null. */
export type MetricSource = { outcome: string } & (
  | { kind: 'outcome'; sample: Sample | undefined }
  | { kind: 'label'; label: string; summary: LabelSummary; declared: boolean }
  | { kind: 'statistic'; statistic: Statistic; sample: Sample | undefined }
  | { kind: 'ratio'; outcomes: readonly [string, string]; sample: RatioSample | undefined }
);

export type MetricSources = Map<string, MetricSource>;

/** The trials of a run so far. */
export interface Evidence {
  model: AnyModel;
  points: Params[];
  summaries: PointSummary[];
  trials: number;
  confidence: number;
}

const YES_OR_NO: Bounds = [0, 1];

/**
 * Every metric of a point, by name. The labels of a string outcome are the model's own list, then those seen, the
 * commonest first, then any that `wanted` names as `outcome.label`. A statistic is a metric only if `wanted` names it.
 */
export function listMetrics(evidence: Evidence, point: number, wanted: readonly string[]): MetricSources {
  const { outcomes, ratios = [] } = evidence.summaries[point]!;
  const declared = new Map(Object.entries(evidence.model.categories?.(evidence.points[point]) ?? {}));
  const sampleOf = samplesOf(evidence, point);
  const sources: MetricSources = new Map();
  const put = (name: string, source: MetricSource): void => {
    if (sources.has(name) && source.kind === 'ratio')
      throw new OptionError(`ratios.${name}`, `the ratio ${quote(name)} has the name of an outcome; give it another`);
    if (sources.has(name))
      throw new RunError(`outcome ${quote(source.outcome)} clashes with another: both give ${name}`);
    sources.set(name, source);
  };
  for (const [outcome, found] of outcomes) {
    const summary = found ?? (declared.has(outcome) ? { type: 'string' as const, n: 0, labels: new Map() } : null);
    // A group of outcomes that is sometimes null is no outcome itself.
    if (!summary && [...outcomes.keys()].some((name) => name.startsWith(`${outcome}.`))) continue;
    const prefix = `${outcome}.`;
    const asked = wanted.filter((name) => name.startsWith(prefix) && !outcomes.has(name));
    if (!summary || !('labels' in summary)) {
      const sample = sampleOf(outcome);
      put(outcome, { kind: 'outcome', outcome, sample });
      for (const name of summary?.type === 'boolean' ? [] : new Set(asked)) {
        const parsed = parseStatistic(name);
        if (parsed?.outcome === outcome) put(name, { kind: 'statistic', ...parsed, sample });
      }
    } else if (summary.type === 'string') {
      const unlisted = declared.has(outcome) ? [] : asked.map((name) => name.slice(prefix.length));
      for (const label of new Set([...(declared.get(outcome) ?? []), ...commonestFirst(summary), ...unlisted]))
        put(prefix + label, { kind: 'label', outcome, label, summary, declared: declared.has(outcome) });
    }
  }
  for (const [name, ratio] of ratios) {
    const [top, bottom] = ratio.outcomes.map(sampleOf);
    put(name, {
      kind: 'ratio',
      outcome: name,
      outcomes: ratio.outcomes,
      sample: top && bottom && { ...ratio, top, bottom },
    });
  }
  return sources;
}

function samplesOf(
  { model, points, summaries, trials }: Evidence,
  point: number,
): (name: string) => Sample | undefined {
  const { outcomes, rareChances } = summaries[point]!;
  const declared = new Map(Object.entries(model.bounds?.(points[point]) ?? {}));
  const effects = rareEffectsOf(rareChances, trials);
  return (name) => {
    const summary = outcomes.get(name);
    if (!summary || 'labels' in summary) return undefined;
    const bounds = summary.type === 'boolean' ? YES_OR_NO : ((declared.get(name) as Bounds | undefined) ?? UNBOUNDED);
    return { summary, trials, bounds, rareEffects: effects.get(name) ?? [] };
  };
}

export function commonestFirst({ labels }: LabelSummary): string[] {
  return [...labels.keys()].sort((a, b) => labels.get(b)!.count - labels.get(a)!.count || (a < b ? -1 : 1));
}

export function findMetric(sources: MetricSources, name: string): MetricSource {
  const source = sources.get(name);
  if (source) return source;
  const labelled = [...sources.keys()].filter((known) => known.startsWith(`${name}.`));
  throw unknownName('metric', name, labelled.length > 0 ? labelled : [...sources.keys()]);
}

export function isProportion(source: MetricSource): boolean {
  return source.kind === 'label' || (source.kind === 'outcome' && source.sample?.summary.type === 'boolean');
}
