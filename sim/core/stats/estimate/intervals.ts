import { multiply, subtract, toDyadic, toNumber } from '../summary/dyadic.ts';
import type { Moments } from '../summary/series.ts';
import { betaQuantile, normalQuantile, tQuantile } from './distributions.ts';
import { type Bounds, UNBOUNDED } from './sample.ts';

/** `null` where there are too few observations to say. */
export interface Estimate {
  n: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

export const UNKNOWN: Estimate = { n: 0, mean: null, low: null, high: null };

export const upperTail = (confidence: number): number => (1 + confidence) / 2;

/** Clopper-Pearson, which never covers less than it claims, however rare the event. */
export function estimateProportion(hits: number, n: number, confidence: number): Estimate {
  if (n === 0) return UNKNOWN;
  const low = hits === 0 ? 0 : betaQuantile(1 - upperTail(confidence), hits, n - hits + 1);
  const high = hits === n ? 1 : betaQuantile(upperTail(confidence), hits + 1, n - hits);
  return { n, mean: hits / n, low, high };
}

/** Worked out exactly and rounded once, so that a small spread around a large mean loses nothing. */
export function variance({ n, sum, sumOfSquares }: Moments): number {
  return toNumber(subtract(multiply(sumOfSquares, toDyadic(n)), multiply(sum, sum)), BigInt(n) * BigInt(n - 1));
}

/** Student's t. */
export function estimateMean(summary: Moments, confidence: number): Estimate {
  const { n } = summary;
  const mean = toNumber(summary.sum, BigInt(n));
  if (n < 2) return { n, mean, low: null, high: null };
  const halfWidth = tQuantile(upperTail(confidence), n - 1) * Math.sqrt(variance(summary) / n);
  return { n, mean, low: mean - halfWidth, high: mean + halfWidth };
}

/**
 * The change in a proportion over `n` pairs, of which `gained` turned true and `lost` turned false. Bonett and Price
 * add one pair of each kind, so the interval keeps a width even when no pair has differed yet.
 */
export function estimatePairedChange(gained: number, lost: number, n: number, confidence: number): Estimate {
  if (n === 0) return UNKNOWN;
  const centre = (gained - lost) / (n + 2);
  const spread = (gained + lost + 2) / (n + 2) - centre * centre;
  const halfWidth = normalQuantile(upperTail(confidence)) * Math.sqrt(spread / (n + 2));
  const mean = (gained - lost) / n;
  const low = Math.max(-1, Math.min(centre - halfWidth, mean));
  return { n, mean, low, high: Math.min(1, Math.max(centre + halfWidth, mean)) };
}

/**
 * `a - b`, by squaring and adding their distances to their bounds (Newcombe; Zou, Donner). By default they are independent,
 * as they are if either has no spread to correlate.
 */
export function estimateChange(a: Estimate, b: Estimate, correlation = 0): Estimate {
  if (a.mean === null || b.mean === null) return UNKNOWN;
  const [n, mean] = [Math.min(a.n, b.n), a.mean - b.mean];
  if (a.low === null || a.high === null || b.low === null || b.high === null) return { n, mean, low: null, high: null };
  const shared = Number.isFinite(correlation) ? Math.min(Math.max(correlation, -1), 1) : 0;
  const combine = (x: number, y: number): number => Math.sqrt(Math.max(x * x + y * y - 2 * shared * x * y, 0));
  const [below, above] = [combine(a.mean - a.low, b.high - b.mean), combine(a.high - a.mean, b.mean - b.low)];
  return { n, mean, low: mean - below, high: mean + above };
}

/**
 * Widens intervals so that `count` of them hold together (Bonferroni). One that is missing or in doubt rules nothing out.
 */
export function widener(count: number, confidence: number): (estimate: Estimate & { doubt?: unknown }) => Bounds {
  const tail = 1 - upperTail(confidence);
  const factors = new Map<number, number>();
  return ({ n, mean, low, high, doubt }) => {
    if (mean === null || low === null || high === null || doubt) return UNBOUNDED;
    if (count <= 1 || low === high) return [low, high];
    const degrees = Math.max(n - 1, 1);
    if (!factors.has(n)) factors.set(n, tQuantile(tail / count, degrees) / tQuantile(tail, degrees));
    return [mean - (mean - low) * factors.get(n)!, mean + (high - mean) * factors.get(n)!];
  };
}

// Two means of an outcome that is sometimes null share only the trials in which both points observed it.

/** One point's values: all of them, and those of the trials in which the other point had none. */
export interface Overlap {
  all: Moments;
  alone: Moments;
}

const meanOf = ({ n, sum }: Moments): number => toNumber(sum, BigInt(n));
const squaresOf = (moments: Moments): number => (moments.n > 1 ? variance(moments) * (moments.n - 1) : 0);

/** The correlation of the two means. `changes` are the differences within the shared trials. */
export function overlapCorrelation(sides: [Overlap, Overlap], changes: Moments, areShares: boolean): number {
  if (changes.n === 0) return 0;
  const [a, b] = sides.map(({ all, alone }) => {
    const shared = {
      n: changes.n,
      sum: subtract(all.sum, alone.sum),
      sumOfSquares: subtract(all.sumOfSquares, alone.sumOfSquares),
    };
    return { squares: squaresOf(shared), offset: meanOf(shared) - meanOf(all), root: Math.sqrt(squaresOf(all)) };
  });
  // As for paired proportions, two more pairs differ than did, so that the interval keeps a width.
  const changed = squaresOf(changes) + (areShares ? 2 : 0);
  const products = (a!.squares + b!.squares - changed) / 2 + changes.n * a!.offset * b!.offset;
  return products / a!.root / b!.root;
}
