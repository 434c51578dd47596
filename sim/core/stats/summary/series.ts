import { quote, RunError } from '../../input/errors.ts';
import { add, type Dyadic, ZERO } from './dyadic.ts';

const MOST_CURVES = 100;

export interface Moments {
  n: number;
  sum: Dyadic;
  sumOfSquares: Dyadic;
}

export interface Curve {
  /** Every value was a boolean. */
  isShare: boolean;
  /** One for each sampled step, up to the last that any trial reached. */
  slots: Moments[];
}

export type Series = Map<string, Curve>;

export const NO_MOMENTS: Moments = { n: 0, sum: ZERO, sumOfSquares: ZERO };

export function addMoments(a: Moments, b: Moments): Moments {
  return { n: a.n + b.n, sum: add(a.sum, b.sum), sumOfSquares: add(a.sumOfSquares, b.sumOfSquares) };
}

export function mergeSeries(total: Series, later: Series): Series {
  for (const [name, { isShare, slots }] of later) {
    const curve = total.get(name) ?? { isShare, slots: [] };
    checkCurveCount(name, total.set(name, curve).size);
    curve.isShare &&= isShare;
    for (const [slot, moments] of slots.entries())
      curve.slots[slot] = addMoments(curve.slots[slot] ?? NO_MOMENTS, moments);
  }
  return total;
}

export function checkCurveCount(name: string, count: number): void {
  if (count > MOST_CURVES)
    throw new RunError(`the observed value ${quote(name)} is past the limit of ${MOST_CURVES} curves`);
}
