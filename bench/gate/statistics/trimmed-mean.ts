import { tQuantile } from '../../../sim/core/stats/estimate/distributions.ts';
import { sumOf } from '../../../sim/core/sums.ts';

const TRIMMED_SHARE = 0.2;
// A few scattered values at a tiny risk would overflow, and JSON has no Infinity.
const MOST_LOG_HALF_WIDTH = Math.log(1e9);

/** The fewest values of which one is trimmed from each end. */
export const FEWEST_VALUES = 5;

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/**
 * The geometric mean of the middle 60% of some positive values, with Tukey and McLaughlin's interval, which misses
 * the truth with probability `risk`. A few wild values move neither the estimate nor its interval.
 */
export function trimmedGeometricMean(values: readonly number[], risk: number): Estimate {
  const logs = values.map(Math.log).sort((a, b) => a - b);
  const trimmed = Math.floor(logs.length * TRIMMED_SHARE);
  const kept = logs.slice(trimmed, logs.length - trimmed);
  const centre = sumOf(kept) / kept.length;

  const winsorised = logs.map((log) => Math.min(Math.max(log, kept[0]!), kept.at(-1)!));
  const winsorisedMean = sumOf(winsorised) / winsorised.length;
  const squares = winsorised.reduce((sum, log) => sum + (log - winsorisedMean) ** 2, 0);
  const standardError = Math.sqrt(squares / (kept.length * (kept.length - 1)));
  const halfWidth = Math.min(tQuantile(1 - risk / 2, kept.length - 1) * standardError, MOST_LOG_HALF_WIDTH);

  return { value: Math.exp(centre), low: Math.exp(centre - halfWidth), high: Math.exp(centre + halfWidth) };
}
