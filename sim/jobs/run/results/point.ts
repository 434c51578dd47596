// From outcomes to the metrics of a document, for sampled and exact runs alike. Which metrics a point has, their names
// and their order are settled here. Each method says only what one metric comes to.
import type { Difference, Metric, PointResult } from '../../../core/documents/run.ts';
import { quote, RunError } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import type { OutcomeSummary } from '../../../core/stats/summary/summary.ts';
import { ENDS } from '../../../game/game.ts';
import { parseStatistic, type Statistic } from '../plan/statistic.ts';

/** What the trials or the paths of one point gave. */
export interface Observed {
  params: Params;
  trials: number;
  /** `null` while every one gave null. */
  outcomes: ReadonlyMap<string, Pick<NonNullable<OutcomeSummary>, 'type'> | null>;
  /** The count or the probability of each value of a string, or item of a list, the commonest first. */
  amountsOf(outcome: string): [string, number][];
  ratios: [name: string, outcomes: readonly [string, string]][];
}

/** What a metric is of. */
export type Measure = { outcome: string } & (
  | { kind: 'outcome' }
  | { kind: 'label'; label: string; declared: boolean }
  | { kind: 'statistic'; statistic: Statistic }
  | { kind: 'ratio'; outcomes: readonly [string, string] }
);

/**
 * Every metric of a point, by name. The labels of a string outcome are the model's own list, then those seen, the
 * commonest first, then any that `wanted` names as `outcome.label`. A statistic is a metric only if `wanted` names it.
 */
export function listMeasures(model: AnyModel, observed: Observed, wanted: readonly string[]): Map<string, Measure> {
  const { outcomes } = observed;
  const categories = new Map(Object.entries(model.categories?.(observed.params) ?? {}));
  const measures = new Map<string, Measure>();
  const put = (name: string, measure: Measure): void => {
    if (measures.has(name) && measure.kind === 'ratio')
      throw new OptionError(`ratios.${name}`, `the ratio ${quote(name)} has the name of an outcome; give it another`);
    if (measures.has(name))
      throw new RunError(`outcome ${quote(measure.outcome)} clashes with another: both give ${name}`);
    measures.set(name, measure);
  };
  for (const [outcome, found] of outcomes) {
    const [prefix, declared] = [`${outcome}.`, categories.get(outcome) ?? endsIn(model, observed, outcome)];
    const type = found?.type ?? (declared && 'string');
    // A group of outcomes that is sometimes null is no outcome itself.
    if (!type && [...outcomes.keys()].some((name) => name.startsWith(prefix))) continue;
    const asked = wanted.filter((name) => name.startsWith(prefix) && !outcomes.has(name));
    if (type === 'string') {
      const seen = found ? observed.amountsOf(outcome).map(([label]) => label) : [];
      const unlisted = declared ? [] : asked.map((name) => name.slice(prefix.length));
      for (const label of new Set([...(declared ?? []), ...seen, ...unlisted]))
        put(prefix + label, { kind: 'label', outcome, label, declared: !!declared });
    } else if (type !== 'list') {
      put(outcome, { kind: 'outcome', outcome });
      for (const name of type === 'boolean' ? [] : new Set(asked)) {
        const parsed = parseStatistic(name);
        if (parsed?.outcome === outcome) put(name, { kind: 'statistic', ...parsed });
      }
    }
  }
  for (const [name, ratio] of observed.ratios) put(name, { kind: 'ratio', outcome: name, outcomes: ratio });
  return measures;
}

/** The labels of a game's outcome `end`, unless the game gives its own. */
function endsIn({ game }: AnyModel, observed: Observed, outcome: string): readonly string[] | undefined {
  if (!game || outcome !== 'end' || observed.outcomes.get(outcome)?.type !== 'string') return undefined;
  return observed.amountsOf(outcome).every(([label]) => ENDS.includes(label as never)) ? ENDS : undefined;
}

/** `metricOf` is also given the metrics so far, among which a ratio finds its two. */
export function describePoint<Source extends Measure>(
  observed: Observed,
  measures: Map<string, Source>,
  metricOf: (measure: Source, name: string, earlier: Map<string, Metric>) => Metric,
  { violations, series }: Pick<PointResult, 'violations' | 'series'>,
): PointResult {
  const metrics = new Map<string, Metric>();
  const counts = new Map<string, [string, number][]>();
  for (const [name, measure] of measures) {
    const metric = metricOf(measure, name, metrics);
    metrics.set(name, metric);
    if (measure.kind !== 'label') continue;
    if (!counts.has(measure.outcome)) counts.set(measure.outcome, []);
    counts.get(measure.outcome)!.push([measure.label, metric.sum]);
  }
  const tallies = [...observed.outcomes].flatMap(([name, found]) =>
    found?.type === 'list' ? [[name, Object.fromEntries(observed.amountsOf(name))]] : [],
  );
  return {
    params: observed.params,
    trials: observed.trials,
    counts: Object.fromEntries([...counts].map(([outcome, labels]) => [outcome, Object.fromEntries(labels)])),
    metrics: Object.fromEntries(metrics),
    violations,
    ...(tallies.length > 0 && { tallies: Object.fromEntries(tallies) }),
    ...(series && { series }),
  };
}

/** Sets each later point against the first, in every metric that they share. */
export function addDifferences(
  results: PointResult[],
  differenceOf: (point: number, name: string) => Difference,
): void {
  for (let point = 1; point < results.length; point++) {
    const shared = Object.keys(results[point]!.metrics).filter((name) => Object.hasOwn(results[0]!.metrics, name));
    results[point]!.differences = Object.fromEntries(shared.map((name) => [name, differenceOf(point, name)]));
  }
}
