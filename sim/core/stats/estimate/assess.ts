// The interval of a mean, a percentile, a deviation or a ratio, and how far it can be trusted.
import { naturalExp, naturalLog } from '../../random/log-exp.ts';
import { formatCount } from '../../text/numbers.ts';
import { add, type Dyadic, multiply, subtract, toDyadic, toNumber } from '../summary/dyadic.ts';
import type { Moments } from '../summary/series.ts';
import { bucketsAtRanks, unpack } from '../summary/sketch.ts';
import type { RatioSummary } from '../summary/summary.ts';
import { betaQuantile, normalQuantile, tQuantile } from './distributions.ts';
import { type Assessment, type Doubt, doubtOf, trustIn } from './doubt.ts';
import { type Estimate, estimateMean, upperTail, variance } from './intervals.ts';
import { type Bounds, isBounded, type Sample, type Spread, spreadOf, VALUES, within } from './sample.ts';
import { percentiles } from './shape.ts';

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

/** Between two values of the sample, whose ranks hold the percentile for any distribution. */
export function assessPercentile(
  { summary, trials, bounds }: Sample,
  percentage: number,
  confidence: number,
): Assessment {
  const { n, min, max, sketch } = summary;
  const [share, tail] = [percentage / 100, 1 - upperTail(confidence)];
  const [lowRank, highRank] = [rankBelow(share, n, tail), n + 1 - rankBelow(1 - share, n, tail)];
  const [lower, upper] = bucketsAtRanks(sketch, [Math.max(lowRank, 1), Math.min(highRank, n)]);
  const low = lowRank < 1 ? bounds[0] : within([min, max], lower!.low);
  const high = highRank > n ? bounds[1] : within([min, max], upper!.high);
  const mean = percentiles(summary, [percentage])[0]!;
  if (Number.isFinite(low) && Number.isFinite(high)) {
    const isStuck = lower!.value === upper!.value || lower!.count + upper!.count > highRank - lowRank;
    return { n, mean, low, high, isStuck };
  }
  // The percentile may well lie beyond every value so far.
  const needed = -naturalLog(tail) / Math.min(share, 1 - share);
  const doubt = doubtOf(`It may lie beyond all ${formatCount(n, 'value')} so far`, (needed * trials) / n);
  return { n, mean, low: Number.isFinite(low) ? low : min, high: Number.isFinite(high) ? high : max, doubt };
}

/** The highest rank whose value exceeds the quantile at `share` with no more than the probability `tail`; 0 if none. */
function rankBelow(share: number, n: number, tail: number): number {
  const isBelow = (rank: number): boolean =>
    rank === 0 || (rank <= n && betaQuantile(1 - tail, rank, n - rank + 1) <= share);
  let rank = within([0, n], Math.round(n * share + normalQuantile(tail) * Math.sqrt(n * share * (1 - share))));
  while (!isBelow(rank)) rank--;
  while (isBelow(rank + 1)) rank++;
  return rank;
}

/** Bonett's interval (2006), which allows for the sample's kurtosis. The chi-square one holds only for normal outcomes. */
export function assessDeviation(sample: Sample, confidence: number): Assessment {
  const { n } = sample.summary;
  const z = normalQuantile(upperTail(confidence));
  const mean = n > 1 ? Math.sqrt(variance(sample.summary)) : null;
  if (mean === null || n <= 2 * z) return { n, mean, low: null, high: null };
  const spread = spreadOf(sample);
  const correction = n / (n - z);
  const kurtosis = kurtosisAboutTrimmedMean(sample, spread);
  const factor = naturalExp((z * correction * Math.sqrt((kurtosis - (n - 3) / n) / (n - 1))) / 2);
  const centre = mean * Math.sqrt(correction);
  const terms = { of: (value: number) => (value - spread.mean) * (value - spread.mean) };
  // The squares of a fair coin's distances hardly vary, and yet the interval has a width.
  const leastError = mean * mean * Math.sqrt(n / 2);
  const trust = trustIn(sample, { terms, leastError });
  const doubt = trust.doubt ?? unseenTail(sample, spread);
  return { n, mean, low: Math.min(centre / factor, mean), high: centre * factor, ...trust, doubt };
}

/** A long tail pulls the mean towards itself, which hides part of it. The paper trims 1 / (2 √(n - 4)) from each end. */
function kurtosisAboutTrimmedMean({ summary }: Sample, { n, mean, deviation, skewness, kurtosis }: Spread): number {
  const cut = Math.floor(n / 2 / Math.sqrt(n - 4));
  if (!(2 * cut < n) || deviation === 0) return kurtosis;
  const { values, counts } = unpack(summary.sketch);
  let [rank, shift] = [0, 0];
  for (const [index, value] of values.entries()) {
    const kept = within([cut, n - cut], rank + counts[index]!) - within([cut, n - cut], rank);
    shift += (((mean - value) / deviation) * kept) / (n - 2 * cut);
    rank += counts[index]!;
  }
  return kurtosis + shift * (4 * skewness + shift * (6 + shift * shift));
}

/** Fewer values cannot show whether there is a tail. A skewness counts at two standard errors, each √(6 / n). */
const TAIL = { leastValues: 50, clearSkew: 24, valuesPerSquaredSkewness: 400 };

/** A sample that lacks its tail has tame squares and too low a deviation, but its values still lean that way. */
function unseenTail({ trials }: Sample, { n, deviation, skewness, kurtosis }: Spread): Doubt | undefined {
  const squared = skewness * skewness;
  // An outcome of two values has the least kurtosis, 1 + skewness², and no tail.
  const hasTail = n * squared > TAIL.clearSkew && kurtosis > 1.5 + squared;
  const needed = Math.max(TAIL.leastValues, hasTail ? TAIL.valuesPerSquaredSkewness * squared : 0);
  if (n >= needed || deviation === 0) return undefined;
  return doubtOf(
    `A deviation rests on the furthest values, which ${formatCount(n, 'value')} may not show`,
    (needed * trials) / n,
  );
}

// The sum of one outcome over the sum of another. Its error comes from the residuals, top - ratio × bottom.

export interface RatioSample extends RatioSummary {
  top: Sample;
  bottom: Sample;
}

const TERMS_OF_A_SUM = { ...VALUES, ofNull: 0 };

/** Fieller's interval: every ratio at which Student's t finds the mean residual to be zero. */
export function assessRatio(sample: RatioSample, confidence: number): Assessment {
  const { top, bottom, product, outcomes } = sample;
  const n = top.trials;
  const [mean, total] = [ratioOf(sample), toNumber(bottom.summary.sum)];
  if (!Number.isFinite(mean)) return { n, mean: null, low: null, high: null };
  if (n < 2) return { n, mean, low: null, high: null };
  const t = tQuantile(upperTail(confidence), n - 1);
  const scaled = (sumOfProducts: number): number => ((sumOfProducts / total / total) * t * t * n) / (n - 1);
  const squares = residualSquares(sample);
  const lean = scaled(toNumber(subtract(product, times(mean, bottom.summary.sumOfSquares))));
  const firmness = 1 - scaled(variance({ ...bottom.summary, n }) * (n - 1));
  // The lower sum cannot be told from zero.
  if (!(firmness > 0)) return { n, mean, low: null, high: null };
  const root = Math.sqrt(lean * lean + firmness * scaled(squares));

  const error = Math.sqrt(squares);
  const [above, below] = [
    trustIn(top, { subject: outcomes[0], terms: TERMS_OF_A_SUM, leastError: error }),
    trustIn(bottom, {
      subject: outcomes[1],
      terms: TERMS_OF_A_SUM,
      leastError: mean === 0 ? Infinity : error / Math.abs(mean),
    }),
  ];
  return {
    n,
    mean,
    low: mean - (root + lean) / firmness,
    high: mean + (root - lean) / firmness,
    doubt: above.doubt ?? below.doubt,
    trialsToStop: Math.max(above.trialsToStop!, below.trialsToStop!),
  };
}

/** Between the estimates of one ratio at a later point and at the first. */
export function ratioCorrelation(later: RatioSample, first: RatioSample): number {
  const [tops, topBottom, bottomTop, bottoms] = later.withFirst as [Dyadic, Dyadic, Dyadic, Dyadic];
  const withTop = subtract(tops, times(ratioOf(later), bottomTop));
  const withBottom = subtract(topBottom, times(ratioOf(later), bottoms));
  const products = toNumber(subtract(withTop, times(ratioOf(first), withBottom)));
  const sign = later.bottom.summary.sum.mantissa > 0n === first.bottom.summary.sum.mantissa > 0n ? 1 : -1;
  return (sign * products) / Math.sqrt(residualSquares(later) * residualSquares(first));
}

const times = (factor: number, value: Dyadic): Dyadic => multiply(toDyadic(factor), value);

function ratioOf({ top, bottom }: RatioSample): number {
  // Adding 0 turns -0 into 0.
  return toNumber(top.summary.sum) / toNumber(bottom.summary.sum) + 0;
}

function residualSquares(sample: RatioSample): number {
  const { top, bottom, product } = sample;
  const ratio = ratioOf(sample);
  const rest = subtract(times(ratio, bottom.summary.sumOfSquares), times(2, product));
  return Math.max(toNumber(add(top.summary.sumOfSquares, times(ratio, rest))), 0);
}
