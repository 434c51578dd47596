import type { Metric, PointResult } from '../../../core/documents/run.ts';
import { PLAYING, SAMPLED_STEPS } from '../../../core/model/timeline.ts';
import { testFit } from '../../../core/stats/estimate/fit.ts';
import { estimateMean, estimateProportion } from '../../../core/stats/estimate/intervals.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import type { Series } from '../../../core/stats/summary/series.ts';
import { coarseness } from '../../../core/stats/summary/sketch.ts';
import type { PointSummary } from '../../../core/stats/summary/summary.ts';
import { describeModel } from '../plan/load-model.ts';
import type { Plan } from '../plan/plan.ts';
import { doubtOfUnseen } from '../stop/wanted-metrics.ts';
import { addBeyond, doubtCurves } from './beyond.ts';
import { describeDifference, markSignificant } from './differences.ts';
import {
  describeDistribution,
  describeMetric,
  type Evidence,
  listMetrics,
  type MetricSource,
  type MetricSources,
  observedAt,
} from './metrics.ts';
import { addDifferences, describePoint } from './point.ts';

const MOST_UNSAID_COARSENESS = 0.01;

/** Each point's metrics. A label seen at any point, or named in `wanted`, is a metric at all of them. */
function listAllMetrics(evidence: Evidence, wanted: string[]): MetricSources[] {
  const list = (names: string[]) => evidence.points.map((_, point) => listMetrics(evidence, point, names));
  const own = list(wanted);
  const labels = own.flatMap((sources) => [...sources].flatMap(([name, { kind }]) => (kind === 'label' ? name : [])));
  return own.length === 1 ? own : list([...new Set([...labels, ...wanted])]);
}

/** The `results` of a document. `wanted` names the metrics that exist only when asked for, such as `turns.p95`. */
export function describeResults(evidence: Evidence, wanted: string[] = []): PointResult[] {
  const sources = listAllMetrics(evidence, wanted);
  const results = sources.map((pointSources, point) => describeSample(evidence, point, pointSources));
  for (const name of evidence.trials > 0 ? wanted : []) {
    const doubt = doubtOfUnseen(name, sources);
    for (const [point, { metrics }] of results.entries())
      if (doubt && sources[point]!.has(name)) metrics[name]!.doubt = doubt;
  }
  const sideOf = (point: number, name: string) => ({
    source: sources[point]!.get(name)!,
    metric: results[point]!.metrics[name]!,
  });
  addDifferences(results, (point, name) => describeDifference(evidence, point, sideOf(point, name), sideOf(0, name)));
  for (const [point, result] of results.entries()) {
    if (evidence.beyond) addBeyond(result, evidence.beyond[point]!);
    doubtCurves(result, evidence.summaries[point]!.series);
  }
  markSignificant(results, evidence.confidence);
  return results;
}

function describeSample(evidence: Evidence, index: number, sources: MetricSources): PointResult {
  const { model, trials, confidence } = evidence;
  const params = evidence.points[index]!;
  const { outcomes, violations, series } = evidence.summaries[index]!;
  const exact = new Map(
    Object.entries(model.exact?.(params) ?? {}).map(([name, of]) => [name, new Map(Object.entries(of))]),
  );

  function metricOf(source: MetricSource): Metric {
    const metric = { ...describeMetric(source, confidence), ...describeDistribution(source) };
    if (source.kind === 'label' && exact.has(source.outcome))
      metric.exact = exact.get(source.outcome)!.get(source.label) ?? 0;
    return metric;
  }
  const result = describePoint(observedAt(evidence, index), sources, metricOf, {
    violations: [...violations].map(([invariant, occurrences]) => ({ invariant, ...occurrences })),
    series: series && describeSeries(series, trials, confidence),
  });

  const fits = [...exact].flatMap(([outcome, probabilities]) => {
    // Not from `counts`, which puts labels that are whole numbers first. Their order decides how equal cells are pooled.
    const observed = new Map<string, number>();
    for (const [name, source] of sources)
      if (source.kind === 'label' && source.outcome === outcome) observed.set(source.label, result.metrics[name]!.sum);
    const labels = [...new Set([...observed.keys(), ...probabilities.keys()])];
    const fit = testFit(
      labels.map((it) => ({ observed: observed.get(it) ?? 0, probability: probabilities.get(it) ?? 0 })),
    );
    return fit ? [[outcome, fit] as const] : [];
  });
  if (fits.length > 0) result.fit = Object.fromEntries(fits);
  if (trials === 0) return result;
  const warnings = coarseWarning(outcomes);
  return warnings.length > 0 ? { ...result, warnings } : result;
}

function coarseWarning(outcomes: PointSummary['outcomes']): string[] {
  const worst = Math.max(...[...outcomes.values()].map((it) => (it?.type === 'number' ? coarseness(it.sketch) : 0)));
  if (worst <= MOST_UNSAID_COARSENESS) return [];
  return [`percentiles may be off by ${Math.ceil(worst * 100)}%; fewer points or outcomes leave more room for them`];
}

function describeSeries(series: Series, trials: number, confidence: number): PointResult['series'] {
  const curves = [...series].map(([name, { isShare, slots }]) => {
    const items = slots.flatMap((moments, slot) => {
      // A trial that never reached a step is not playing at it.
      const n = name === PLAYING ? trials : moments.n;
      if (n === 0) return [];
      const estimate = isShare
        ? estimateProportion(toNumber(moments.sum), n, confidence)
        : estimateMean(moments, confidence);
      return { step: SAMPLED_STEPS[slot]!, ...estimate };
    });
    return [name, items];
  });
  return Object.fromEntries(curves);
}

/** The fields of a run's document that say what was asked. */
export function describePlan(plan: Plan, seed: string) {
  return {
    format: 1 as const,
    kind: 'run' as const,
    ...describeModel(plan),
    seed,
    confidence: plan.confidence,
    swept: plan.swept,
    changed: plan.changed,
    ...(plan.ambiguous && { ambiguous: plan.ambiguous }),
    ...(plan.folder && { folder: plan.folder }),
    invariants: Object.keys(plan.model.invariants ?? {}),
  };
}
