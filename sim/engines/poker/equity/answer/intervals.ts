import { estimateBoundedMean } from '../../../../core/stats/estimate/assess.ts';
import { estimateProportion } from '../../../../core/stats/estimate/intervals.ts';
import { add, multiply, toDyadic, ZERO } from '../../../../core/stats/summary/dyadic.ts';
import { sum } from '../../cards/combinations.ts';
import { SPLIT_SHARES } from '../totals.ts';

export interface Equity {
  equity: number;
  /** The interval. Both equal `equity` in an exact result. */
  low: number;
  high: number;
}

/** From the number of showdowns that ended in each split. */
export function sampledEquity(splits: Float64Array, confidence: number): Equity {
  const seen = [...splits].flatMap((times, split) => (times > 0 ? [{ times, share: SPLIT_SHARES[split]! }] : []));
  const [n, pots] = [sum(splits), sum(seen.map(({ times, share }) => times * share))];
  if (seen.every(({ share }) => share === 0 || share === 1)) return partEquity(pots, n, confidence);
  const moments = { n, sum: ZERO, sumOfSquares: ZERO };
  for (const { times, share } of seen) {
    const won = multiply(toDyadic(times), toDyadic(share));
    moments.sum = add(moments.sum, won);
    moments.sumOfSquares = add(moments.sumOfSquares, multiply(won, toDyadic(share)));
  }
  const central = (power: number) => sum(seen.map(({ times, share }) => times * (share - pots / n) ** power)) / n;
  const skewness = () => central(3) / central(2) ** 1.5 || 0;
  const { mean, low, high } = estimateBoundedMean(moments, [0, 1], confidence, skewness);
  return { equity: mean!, low: low!, high: high! };
}

/**
 * A part may have few showdowns, so its pots are treated as whole wins and losses. Nothing from 0 to 1 varies more than
 * those, which makes the interval a little wide where pots are split.
 */
export function partEquity(pots: number, showdowns: number, confidence: number): Equity {
  const { mean, low, high } = estimateProportion(Math.min(pots, showdowns), showdowns, confidence);
  return { equity: mean!, low: low!, high: high! };
}
