// Two means of an outcome that is sometimes null share only the trials in which both points observed it.
import { subtract, toNumber } from '../summary/dyadic.ts';
import type { Moments } from '../summary/series.ts';
import { variance } from './intervals.ts';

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
