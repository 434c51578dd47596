import type { PointResult } from '../../documents/run.ts';
import { chiSquareTail } from './distributions.ts';

export type Fit = NonNullable<PointResult['fit']>[string];

const LEAST_EXPECTED = 5;

/** Pearson's test of counts against their true probabilities; undefined while there are too few trials for it. */
export function testFit(cells: readonly { observed: number; probability: number }[]): Fit | undefined {
  const n = cells.reduce((sum, { observed }) => sum + observed, 0);
  // The rarest cells are pooled until each pool expects five; in rising order, nothing is left over.
  const pools: { observed: number; expected: number }[] = [];
  for (const { observed, probability } of cells.toSorted((a, b) => a.probability - b.probability)) {
    const open = pools.at(-1);
    if (open && open.expected < LEAST_EXPECTED) {
      open.observed += observed;
      open.expected += n * probability;
    } else {
      pools.push({ observed, expected: n * probability });
    }
  }
  const impossible = cells.some(({ observed, probability }) => observed > 0 && probability === 0);
  if (pools.length < 2 && !impossible) return undefined;
  let chiSquare = 0;
  for (const { observed, expected } of pools) chiSquare += ((observed - expected) * (observed - expected)) / expected;
  const degreesOfFreedom = pools.length - 1;
  return { chiSquare, degreesOfFreedom, pValue: impossible ? 0 : chiSquareTail(chiSquare, degreesOfFreedom) };
}
