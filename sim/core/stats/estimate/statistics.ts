// Intervals for a percentile and for the standard deviation.
import { naturalExp } from '../../random/natural-exp.ts';
import { naturalLog } from '../../random/natural-log.ts';
import { formatCount } from '../../text/numbers.ts';
import { bucketsAtRanks } from '../summary/sketch.ts';
import { betaQuantile, normalQuantile } from './distributions.ts';
import { type Assessment, doubtOf, trustIn } from './doubt.ts';
import { upperTail, variance } from './intervals.ts';
import { type Sample, spreadOf, within } from './sample.ts';
import { percentiles } from './shape.ts';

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

/** Bonett's interval, which allows for the sample's kurtosis. The chi-square one holds only for normal outcomes. */
export function assessDeviation(sample: Sample, confidence: number): Assessment {
  const { n } = sample.summary;
  const z = normalQuantile(upperTail(confidence));
  const mean = n > 1 ? Math.sqrt(variance(sample.summary)) : null;
  if (mean === null || n <= 2 * z) return { n, mean, low: null, high: null };
  const spread = spreadOf(sample);
  const correction = n / (n - z);
  const factor = naturalExp((z * correction * Math.sqrt((spread.kurtosis - (n - 3) / n) / (n - 1))) / 2);
  const centre = mean * Math.sqrt(correction);
  const terms = { of: (value: number) => (value - spread.mean) * (value - spread.mean) };
  // The squares of a fair coin's distances hardly vary, and yet the interval has a width.
  const leastError = mean * mean * Math.sqrt(n / 2);
  return {
    n,
    mean,
    low: Math.min(centre / factor, mean),
    high: centre * factor,
    ...trustIn(sample, { terms, leastError }),
  };
}
