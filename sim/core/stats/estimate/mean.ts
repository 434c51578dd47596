import type { Moments } from '../summary/series.ts';
import { normalQuantile } from './distributions.ts';
import { type Assessment, trustIn } from './doubt.ts';
import { type Estimate, estimateMean, upperTail, variance } from './intervals.ts';
import { type Bounds, isBounded, type Sample, spreadOf, within } from './sample.ts';

/** No skewness exceeds the reach to the farther bound, in deviations. With so many trials for its square, Student's t holds. */
const TRIALS_PER_SQUARED_REACH = 100;

export function assessMean(sample: Sample, confidence: number): Assessment {
  const { summary, bounds } = sample;
  if (isBounded(bounds)) return estimateBoundedMean(summary, bounds, confidence, () => spreadOf(sample).skewness);
  const { low, high, ...estimate } = estimateMean(summary, confidence);
  if (low === null || high === null) return { ...estimate, low, high };
  const trust = trustIn(sample, { remedy: 'give it bounds in the model' });
  return { ...estimate, low: within(bounds, low), high: within(bounds, high), ...trust };
}

/**
 * Allows for whatever the sample has not shown, up to the bounds. Each end is Gaffke's: add one value at that bound,
 * weigh all values at random, and take a quantile of their mean. For values of 0 and 1 that is Clopper-Pearson.
 */
export function estimateBoundedMean(
  moments: Moments,
  bounds: Bounds,
  confidence: number,
  skewnessOf: () => number = () => 0,
): Estimate {
  const student = estimateMean(moments, confidence);
  const [{ n }, mean, [least, most]] = [moments, student.mean!, bounds];
  const reach = Math.max(most - mean, mean - least);
  if (reach === 0) return { n, mean, low: mean, high: mean };
  // In units of the reach, so that no power overflows.
  const squares = n > 1 ? (variance(moments) / reach / reach) * (n - 1) : 0;
  if (squares >= TRIALS_PER_SQUARED_REACH) return student;
  const cubes = skewnessOf() * squares * Math.sqrt(squares / n);
  const z = normalQuantile(upperTail(confidence));
  const below = reach * marginTowards((mean - least) / reach, { n, squares, cubes: -cubes }, z);
  const above = reach * marginTowards((most - mean) / reach, { n, squares, cubes }, z);
  return { n, mean, low: within([least, mean], mean - below), high: within([mean, most], mean + above) };
}

/** `squares` and `cubes` are sums of powers of the distances from the mean, above which the bound lies by `room`. */
function marginTowards(
  room: number,
  { n, squares, cubes }: Record<'n' | 'squares' | 'cubes', number>,
  z: number,
): number {
  const shift = room / (n + 1);
  const rest = room - shift;
  const second = squares + n * shift * shift + rest * rest;
  const third = cubes - 3 * shift * squares - n * shift * shift * shift + rest * rest * rest;
  if (second === 0) return 0;
  // The weights are exponential, so the weighted mean is close to a gamma variable with these three moments.
  const root = Math.sqrt(second);
  return shift + (root / (n + 1)) * gammaQuantile((2 * third) / second / root, z);
}

/** Wilson and Hilferty's: in deviations from the mean, where a normal variable has `z`. */
function gammaQuantile(skewness: number, z: number): number {
  const sixth = skewness / 6;
  const bend = sixth * (z - sixth);
  return (z - sixth) * (1 + bend + (bend * bend) / 3);
}
