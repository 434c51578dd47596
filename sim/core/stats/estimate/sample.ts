import { unpack } from '../summary/sketch.ts';
import type { NumberSummary } from '../summary/summary.ts';

/** The least and the most that an outcome can be. Either may be infinite. */
export type Bounds = readonly [number, number];

export const UNBOUNDED: Bounds = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];

/** A value, and the share of all trials that it stands for. */
export interface Unseen {
  value: number;
  probability: number;
}

/** All that is known of one numeric outcome at one point. */
export interface Sample {
  summary: NumberSummary;
  /** Those in which it was null included. */
  trials: number;
  bounds: Bounds;
  /** The name under which its bounds seem to have been declared by mistake. */
  misspelt?: string | undefined;
  /** What tilted plays, or a walk of every path, found. Only the values beyond the sample's range count. */
  unseen: readonly Unseen[];
}

/** What a statistic averages: a function of each value, and of null if that counts too. */
export interface Terms {
  of(value: number): number;
  ofNull?: number;
}

export interface Spread {
  n: number;
  mean: number;
  deviation: number;
  skewness: number;
  kurtosis: number;
}

/** 0.1 + 0.2 is no other value than 0.3. */
export const ROUNDING_NOISE = 1e-12;

export const VALUES: Terms = { of: (value) => value };

export const isBounded = (bounds: Bounds): boolean => bounds.every(Number.isFinite);

export const within = ([least, most]: Bounds, value: number): number => Math.min(Math.max(value, least), most);

/** The higher moments come from the sketch, which is fine enough for them and costs a trial nothing more. */
export function spreadOf({ summary, trials }: Sample, { of, ofNull }: Terms = VALUES): Spread {
  const { values, counts } = unpack(summary.sketch);
  const n = ofNull === undefined ? summary.n : trials;
  // The nulls are one more bucket.
  const [terms, shares] = [new Float64Array(values.length + 1), new Float64Array(values.length + 1)];
  let [mean, least, most] = [0, Infinity, -Infinity];
  for (let index = 0; index < values.length + Number(n > summary.n); index++) {
    terms[index] = index < values.length ? of(values[index]!) : ofNull!;
    shares[index] = (index < values.length ? counts[index]! : n - summary.n) / n;
    mean += terms[index]! * shares[index]!;
    least = Math.min(least, terms[index]!);
    most = Math.max(most, terms[index]!);
  }
  const reach = most - least;
  if (reach <= Math.abs(mean) * ROUNDING_NOISE) return { n, mean, deviation: 0, skewness: 0, kurtosis: 1 };
  let [second, third, fourth] = [0, 0, 0];
  for (let index = 0; index < terms.length; index++) {
    // In units of the reach, so that no power overflows.
    const distance = (terms[index]! - mean) / reach;
    const square = distance * distance * shares[index]!;
    second += square;
    third += square * distance;
    fourth += square * distance * distance;
  }
  const root = Math.sqrt(second);
  return { n, mean, deviation: root * reach, skewness: third / (second * root), kurtosis: fourth / (second * second) };
}
