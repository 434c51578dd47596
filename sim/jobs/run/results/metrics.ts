import type { Metric, PointResult } from '../../../core/documents/run.ts';
import { quote } from '../../../core/input/errors.ts';
import { nearestName, unknownName } from '../../../core/input/unknown-name.ts';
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
import { type Bounds, type Sample, UNBOUNDED, type Unseen } from '../../../core/stats/estimate/sample.ts';
import { histogram, percentiles } from '../../../core/stats/estimate/shape.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import type { LabelSummary, PointSummary } from '../../../core/stats/summary/summary.ts';
import { formatNumber } from '../../../core/text/numbers.ts';
import { countsEnds, doubtOfCutOffs } from './cut-off.ts';
import { listMeasures, type Measure, type Observed } from './point.ts';

/** Where a metric comes from. It has no `sample` while every trial gave null. */
export type MetricSource = Measure & {
  /** The doubt over plays that were cut off. */ cutOff?: string | undefined;
} & (
    | { kind: 'outcome' | 'statistic'; sample: Sample | undefined }
    | { kind: 'label'; summary: LabelSummary }
    | { kind: 'ratio'; sample: RatioSample | undefined }
  );

export type MetricSources = Map<string, MetricSource>;

/** What was found beyond the trials of one point. */
export interface Beyond {
  /** How many tilted plays were made. */
  plays: number;
  outcomes: Map<string, Unseen[]>;
  /** From the first point. */
  changes: Map<string, Unseen[]>;
  /** What every path gave. */
  walked?: PointResult | undefined;
  /** The model fails on some path, so the metrics that were to be judged have no true value. */
  failure?: { doubt: string; judged: string[] } | undefined;
  /** Why nothing could be looked for. */
  obstacle?: string | undefined;
}

/** The trials of a run so far. */
export interface Evidence {
  model: AnyModel;
  points: Params[];
  summaries: PointSummary[];
  trials: number;
  confidence: number;
  beyond?: Beyond[] | undefined;
}

const YES_OR_NO: Bounds = [0, 1];
const NO_LABELS: LabelSummary = { type: 'string', n: 0, labels: new Map() };

export function observedAt({ points, summaries, trials }: Evidence, point: number): Observed {
  const { outcomes, ratios = [] } = summaries[point]!;
  return {
    params: points[point]!,
    trials,
    outcomes,
    amountsOf: (outcome) =>
      Array.from((outcomes.get(outcome) as LabelSummary).labels, ([label, { count }]): [string, number] => [
        label,
        count,
      ]).sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)),
    ratios: [...ratios].map(([name, ratio]) => [name, ratio.outcomes]),
  };
}

/** Every metric of a point by name, with the trials that it rests on. */
export function listMetrics(evidence: Evidence, point: number, wanted: readonly string[]): MetricSources {
  const { outcomes, ratios } = evidence.summaries[point]!;
  const sampleOf = samplesOf(evidence, point);
  function sourceOf(measure: Measure): MetricSource {
    if (measure.kind === 'label')
      return Object.assign(measure, { summary: (outcomes.get(measure.outcome) as LabelSummary | null) ?? NO_LABELS });
    if (measure.kind !== 'ratio') return Object.assign(measure, { sample: sampleOf(measure.outcome) });
    const [top, bottom] = measure.outcomes.map(sampleOf);
    return Object.assign(measure, { sample: top && bottom && { ...ratios!.get(measure.outcome)!, top, bottom } });
  }
  const measures = listMeasures(evidence.model, observedAt(evidence, point), wanted);
  const sources = new Map(Array.from(measures, ([name, measure]) => [name, sourceOf(measure)]));
  const cutOff = doubtOfCutOffs(evidence.model, evidence.summaries, point);
  for (const [name, source] of cutOff ? sources : []) if (!countsEnds(name)) source.cutOff = cutOff;
  return sources;
}

function samplesOf(
  { model, points, summaries, trials, beyond }: Evidence,
  point: number,
): (name: string) => Sample | undefined {
  const { outcomes } = summaries[point]!;
  const declared = new Map(Object.entries(model.bounds?.(points[point]) ?? {}));
  // An outcome may be too rare to have turned up, so only a name that resembles another is taken for a slip.
  const unbounded = [...outcomes.keys()].filter((name) => !declared.has(name));
  const strays = [...declared.keys()].filter((name) => !outcomes.has(name));
  const slips = new Map(strays.map((stray) => [nearestName(stray, unbounded), stray]));
  return (name) => {
    const summary = outcomes.get(name);
    if (!summary || 'labels' in summary) return undefined;
    const bounds = summary.type === 'boolean' ? YES_OR_NO : ((declared.get(name) as Bounds | undefined) ?? UNBOUNDED);
    return { summary, trials, bounds, misspelt: slips.get(name), unseen: beyond?.[point]?.outcomes.get(name) ?? [] };
  };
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

// From where a metric comes from to what a document says of it.

const NO_VALUES = { min: null, max: null, sum: 0 };

export function assessMetric(source: MetricSource, confidence: number): Assessment {
  const assessment = assessTrials(source, confidence);
  if (!source.cutOff || assessment.isStuck) return assessment;
  return { ...assessment, doubt: { sentence: source.cutOff, trialsNeeded: Infinity }, isStuck: true };
}

function assessTrials(source: MetricSource, confidence: number): Assessment {
  if (source.kind === 'label') {
    const { n, labels } = source.summary;
    return estimateProportion(labels.get(source.label)?.count ?? 0, n, confidence);
  }
  if (!source.sample) return UNKNOWN;
  if (source.kind === 'ratio')
    return withFlaw(assessRatio(source.sample, confidence), slipOf(source.sample.top) ?? slipOf(source.sample.bottom));
  const { summary } = source.sample;
  if (summary.type === 'boolean') return estimateProportion(toNumber(summary.sum), summary.n, confidence);
  const breach = breachOf(summary, source.sample.bounds);
  const sample = breach ? { ...source.sample, bounds: UNBOUNDED } : source.sample;
  const assessment =
    source.kind === 'outcome'
      ? assessMean(sample, confidence)
      : source.statistic === 'sd'
        ? assessDeviation(sample, confidence)
        : assessPercentile(sample, source.statistic, confidence);
  return withFlaw(assessment, breach ?? slipOf(sample));
}

/** A doubt that no number of trials settles. */
function withFlaw(assessment: Assessment, sentence: string | undefined): Assessment {
  return sentence ? { ...assessment, doubt: { sentence, trialsNeeded: Infinity }, isStuck: true } : assessment;
}

function slipOf({ misspelt }: Sample): string | undefined {
  const remedy = 'Fix the name, or return null for it where it has no value';
  return (
    misspelt && `It has no bounds, and the model's bounds name ${quote(misspelt)}, which no trial gave. ${remedy}.`
  );
}

export function breachOf(
  { min, max, minTrial, maxTrial }: { min: number; max: number; minTrial?: number; maxTrial?: number },
  [least, most]: Bounds,
): string | undefined {
  if (min >= least && max <= most) return undefined;
  const [trial, value, bound] = min < least ? [minTrial, min, least] : [maxTrial, max, most];
  const culprit = trial === undefined ? 'A path' : `Trial ${trial}`;
  return `${culprit} gave ${value}, past the bound of ${formatNumber(bound, 15)}. Fix the model or its bounds.`;
}

/** As a document holds them. */
export const describeBounds = (bounds: Bounds) =>
  bounds.map((bound) => (Number.isFinite(bound) ? bound : null)) as [number | null, number | null];

export function describeMetric(source: MetricSource, confidence: number): Metric {
  const { n, mean, low, high, doubt } = assessMetric(source, confidence);
  const { type = 'number', ...facts } = factsOf(source, low === high);
  return {
    type,
    n,
    mean,
    low,
    high,
    ...facts,
    ...(doubt && { doubt: doubt.sentence }),
    ...(doubt?.tail && { tail: doubt.tail }),
  };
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
  return {
    ...basics,
    ...(n > 1 && { standardDeviation: Math.sqrt(variance(summary)) }),
    ...(n > 1 && min === max && hasNoWidth && { constant: true }),
    ...(bounds !== UNBOUNDED && { bounds: describeBounds(bounds) }),
  };
}

export function describeDistribution(source: MetricSource): Pick<Metric, 'p50' | 'p95' | 'p99' | 'histogram'> {
  if (source.kind !== 'outcome' || source.sample?.summary.type !== 'number') return {};
  const [p50, p95, p99] = percentiles(source.sample.summary, [50, 95, 99]);
  return { p50, p95, p99, histogram: histogram(source.sample.summary) };
}
