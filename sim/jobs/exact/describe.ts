// A ledger as a point of a run's document. Wherever a run has a count of trials, this has a probability.

import type { Difference, Metric, PointResult } from '../../core/documents/run.ts';
import { PLAYING, SAMPLED_STEPS } from '../../core/model/timeline.ts';
import type { Bounds } from '../../core/stats/estimate/sample.ts';
import { binsOf } from '../../core/stats/estimate/shape.ts';
import type { Plan } from '../run/plan/plan.ts';
import { parseStatistic, type Statistic } from '../run/plan/statistic.ts';
import { breachOf, describeBounds } from '../run/results/metrics.ts';
import { addDifferences, describePoint, listMeasures, type Measure, type Observed } from '../run/results/point.ts';
import { addMass, amountOf, type Ledger, noMass, type Weighted } from './ledger.ts';

/** `wanted` names the statistics to add. */
export function describeLedger(plan: Plan, point: number, ledger: Ledger, wanted: string[]): PointResult {
  const { outcomes, paths } = ledger;
  const observed: Observed = {
    params: plan.points[point]!,
    trials: paths,
    outcomes,
    amountsOf: (outcome) => likeliestFirst(outcomes.get(outcome)!),
    ratios: Object.entries(plan.ratios),
  };
  const distributions = new Map<string, Distribution>();
  function metricOf(measure: Measure, name: string, earlier: Map<string, Metric>): Metric {
    if (measure.kind === 'ratio') {
      const [top, bottom] = measure.outcomes.map((outcome) => earlier.get(outcome)?.sum ?? 0);
      return { ...NEVER_OBSERVED, n: paths, ...exactly(bottom ? top! / bottom : null), ratio: [...measure.outcomes] };
    }
    const outcome = outcomes.get(measure.outcome);
    if (!outcome) return measure.kind === 'label' ? { ...NEVER_OBSERVED, type: 'proportion' } : NEVER_OBSERVED;
    const distribution = distributions.get(measure.outcome) ?? new Distribution(outcome);
    distributions.set(measure.outcome, distribution);
    if (measure.kind === 'label') return distribution.share(measure.label);
    if (measure.kind === 'outcome') return distribution.metric();
    const statistic = name.slice(measure.outcome.length + 1);
    return { ...NEVER_OBSERVED, n: outcome.paths, ...exactly(distribution.statistic(measure.statistic)), statistic };
  }
  // Every path was played, so a label that is wanted and never came up is no metric.
  const statistics = wanted.filter((name) => outcomes.get(parseStatistic(name)?.outcome ?? '')?.type === 'number');
  const result = describePoint(observed, listMeasures(plan.model, observed, statistics), metricOf, {
    violations: [...ledger.violations].map(([invariant, { count, firstPath, mass, ...first }]) => {
      return { invariant, count, firstTrial: firstPath, probability: tidy(amountOf(mass)), ...first };
    }),
    series: ledger.curves.size > 0 ? seriesOf(ledger) : undefined,
  });
  const declared = Object.entries(plan.model.bounds?.(observed.params) ?? {}) as [string, Bounds | undefined][];
  for (const [name, bounds] of declared) {
    const metric = outcomes.get(name)?.type === 'number' ? result.metrics[name] : undefined;
    const doubt = bounds && metric && breachOf({ min: metric.min!, max: metric.max! }, bounds);
    if (doubt) Object.assign(metric, { bounds: describeBounds(bounds), doubt });
  }
  if (ledger.isEndless) result.metrics.steps!.max = null;
  return ledger.states ? { ...result, states: ledger.states } : result;
}

function likeliestFirst({ values }: Weighted): [string, number][] {
  return [...values]
    .map(([label, mass]): [string, number] => [String(label), tidy(amountOf(mass))])
    .sort((a, b) => b[1] - a[1]);
}

function seriesOf({ curves, paths: allPaths }: Ledger): PointResult['series'] {
  const series = [...curves].map(([name, steps]) => {
    const items = steps.flatMap(({ paths, mass, total }, slot) => {
      const [n, reached] = name === PLAYING ? [allPaths, 1] : [paths, amountOf(mass)];
      return n > 0 ? { step: SAMPLED_STEPS[slot]!, n, ...exactly(amountOf(total) / reached) } : [];
    });
    return [name, items];
  });
  // The survival curve comes first, as in a sampled run.
  return { [PLAYING]: [], ...Object.fromEntries(series) };
}

/** A label that is possible at one point has probability 0 at the others. Then each point is set against the first. */
export function relatePoints(results: PointResult[]): void {
  const labels = results.flatMap(({ counts }) =>
    Object.entries(counts).flatMap(([outcome, of]) => Object.keys(of).map((label) => JSON.stringify([outcome, label]))),
  );
  for (const [outcome, label] of [...new Set(labels)].map((key): [string, string] => JSON.parse(key))) {
    for (const { counts, metrics, trials } of results) {
      if (!Object.hasOwn(counts, outcome) || Object.hasOwn(counts[outcome]!, label)) continue;
      counts[outcome] = { ...counts[outcome], [label]: 0 };
      metrics[`${outcome}.${label}`] = { type: 'proportion', n: trials, ...exactly(0), min: 0, max: 0, sum: 0 };
    }
  }
  addDifferences(results, (point, name) => differenceOf(results[point]!.metrics[name]!, results[0]!.metrics[name]!));
}

function differenceOf({ mean: after, n }: Metric, { mean: before }: Metric): Difference {
  const change = after === null || before === null ? null : unlessRounding(after - before, Math.abs(before));
  return { paired: false, n, ...exactly(change), significant: !!change };
}

// The metrics of one outcome, from the probability of each of its values.

/** Rounding spoils only the digits after these. Without them 0.95 is 0.95, and equal points are equal. */
const KEPT_DIGITS = 14;
const ROUNDING = 10 ** -KEPT_DIGITS;
const MOST_LISTED_VALUES = 1000;

const tidy = (value: number): number => Number(value.toPrecision(KEPT_DIGITS));

export function exactly(mean: number | null): Pick<Metric, 'mean' | 'low' | 'high' | 'isExact'> {
  const value = mean === null ? null : tidy(mean);
  return { mean: value, low: value, high: value, isExact: true };
}

/** The mean of values that differ lies between them, so rounding must not make "nearly always" into "always". */
function exactlyBetween(mean: number, min: number, max: number): ReturnType<typeof exactly> {
  const margin = (end: number) => Math.min(ROUNDING * Math.abs(end), (max - min) / 2);
  const rounded = tidy(mean);
  const value = rounded >= max ? max - margin(max) : rounded <= min ? min + margin(min) : rounded;
  return min < max ? { mean: value, low: value, high: value, isExact: true } : exactly(mean);
}

/** `scale` is the size of what went into `value`: where terms cancel, what is left of them is only rounding. */
const unlessRounding = (value: number, scale: number): number => (Math.abs(value) <= ROUNDING * scale ? 0 : value);

function sumOf(terms: Iterable<number>): number {
  const mass = noMass();
  for (const term of terms) addMass(mass, term);
  return amountOf(mass);
}

const NEVER_OBSERVED: Metric = { type: 'number', n: 0, ...exactly(null), min: null, max: null, sum: 0 };

/** An outcome, among the paths on which it was observed. */
class Distribution {
  readonly #outcome: Weighted;
  /** None for a string. */
  readonly #values: Float64Array;
  readonly #shares: Float64Array;
  readonly #observed: number;
  readonly #mean: number;

  constructor(outcome: Weighted) {
    this.#outcome = outcome;
    const isString = outcome.type === 'string';
    this.#values = Float64Array.from(isString ? [] : (outcome.values.keys() as Iterable<number>)).sort();
    const masses = this.#values.map((value) => amountOf(outcome.values.get(value)!));
    this.#observed = sumOf(isString ? [...outcome.values.values()].map(amountOf) : masses);
    this.#shares = masses.map((mass) => mass / this.#observed);
    this.#mean = unlessRounding(this.#expect(Number), this.#expect(Math.abs));
  }

  share(label: string): Metric {
    const { paths, values } = this.#outcome;
    const mass = values.get(label);
    const sum = mass ? amountOf(mass) : 0;
    const extremes = { min: Number(!!mass && values.size === 1), max: Number(!!mass) };
    const share = exactlyBetween(sum / this.#observed, extremes.min, extremes.max);
    return { type: 'proportion', n: paths, ...share, ...extremes, sum: tidy(sum) };
  }

  metric(): Metric {
    const [values, shares] = [this.#values, this.#shares];
    const [min, max] = [values[0]!, values.at(-1)!];
    const mean = exactlyBetween(this.#mean, min, max);
    const basics = { n: this.#outcome.paths, ...mean, min, max, sum: tidy(this.#mean * this.#observed) };
    if (this.#outcome.type === 'boolean') return { type: 'proportion', ...basics };
    const [standardDeviation, p50, p95, p99] = (['sd', 50, 95, 99] as const).map((it) => this.statistic(it));
    const histogram = binsOf({ droppedBits: 0, values, counts: shares }, min, max);
    const distribution =
      values.length <= MOST_LISTED_VALUES &&
      Array.from(values, (value, index) => ({ value, probability: tidy(shares[index]!) }));
    return {
      type: 'number',
      ...basics,
      standardDeviation,
      p50,
      p95,
      p99,
      histogram,
      ...(distribution && { distribution }),
    };
  }

  /** A percentile is the least value that is not exceeded with at least that probability. */
  statistic(statistic: Statistic): number {
    if (statistic === 'sd') return tidy(Math.sqrt(this.#expect((value) => (value - this.#mean) ** 2)));
    const reached = noMass();
    const index = this.#shares.findIndex((share) => amountOf(addMass(reached, share)) >= statistic / 100 - ROUNDING);
    return this.#values.at(index)!;
  }

  #expect(of: (value: number) => number): number {
    return sumOf(this.#values.map((value, index) => this.#shares[index]! * of(value)));
  }
}
