// The metrics of one outcome, from the probability of each of its values.
import type { Metric } from '../../core/documents/run.ts';
import { binsOf } from '../../core/stats/estimate/shape.ts';
import type { Statistic } from '../run/plan/statistic.ts';
import { addMass, amountOf, noMass, type Weighted } from './ledger.ts';

/** Rounding spoils only the digits after these. Without them 0.95 is 0.95, and equal points are equal. */
const KEPT_DIGITS = 14;
const ROUNDING = 10 ** -KEPT_DIGITS;
const MOST_LISTED_VALUES = 1000;

export const tidy = (value: number): number => Number(value.toPrecision(KEPT_DIGITS));

export function exactly(mean: number | null): Pick<Metric, 'mean' | 'low' | 'high' | 'isExact'> {
  const value = mean === null ? null : tidy(mean);
  return { mean: value, low: value, high: value, isExact: true };
}

/** `scale` is the size of what went into `value`: where terms cancel, what is left of them is only rounding. */
export const unlessRounding = (value: number, scale: number): number =>
  Math.abs(value) <= ROUNDING * scale ? 0 : value;

function sumOf(terms: Iterable<number>): number {
  const mass = noMass();
  for (const term of terms) addMass(mass, term);
  return amountOf(mass);
}

export const NEVER_OBSERVED: Metric = { type: 'number', n: 0, ...exactly(null), min: null, max: null, sum: 0 };

export function labelMetrics({ paths, values }: Weighted, labels: Iterable<string>): [string, Metric][] {
  const observed = sumOf([...values.values()].map(amountOf));
  return [...labels].map((label) => {
    const mass = values.get(label);
    const sum = mass ? amountOf(mass) : 0;
    const extremes = { min: Number(!!mass && values.size === 1), max: Number(!!mass) };
    return [label, { type: 'proportion', n: paths, ...exactly(sum / observed), ...extremes, sum: tidy(sum) }];
  });
}

/** A number or a boolean, among the paths on which it was observed. */
export class Distribution {
  readonly #outcome: Weighted;
  readonly #values: Float64Array;
  readonly #shares: Float64Array;
  readonly #observed: number;
  readonly #mean: number;

  constructor(outcome: Weighted) {
    this.#outcome = outcome;
    this.#values = Float64Array.from(outcome.values.keys() as Iterable<number>).sort();
    const masses = this.#values.map((value) => amountOf(outcome.values.get(value)!));
    this.#observed = sumOf(masses);
    this.#shares = masses.map((mass) => mass / this.#observed);
    this.#mean = unlessRounding(this.#expect(Number), this.#expect(Math.abs));
  }

  metric(): Metric {
    const [values, shares] = [this.#values, this.#shares];
    const [min, max] = [values[0]!, values.at(-1)!];
    const basics = { n: this.#outcome.paths, ...exactly(this.#mean), min, max, sum: tidy(this.#mean * this.#observed) };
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
