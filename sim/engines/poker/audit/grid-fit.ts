import { chiSquareTail } from '../../../core/stats/estimate/distributions.ts';
import type { Fit } from '../../../core/stats/estimate/fit.ts';

const LEAST_EXPECTED = 5;

/**
 * Tests all counts of cards by position at once, which finds small biases that are spread over many. Pearson's sum
 * would be too large, because a card that is in one position is in no other. The covariance has two parts, which are
 * scaled apart: how a card's counts differ between positions, and their total, which a whole deck fixes.
 */
export function fitGrid(counts: readonly (readonly number[])[], deals: number): Fit | undefined {
  const [positions, deckSize] = [counts.length, counts[0]!.length];
  const expected = deals / deckSize;
  if (expected < LEAST_EXPECTED) return undefined;
  const undealtShare = 1 - positions / deckSize;
  let squares = 0;
  for (let card = 0; card < deckSize; card++) {
    const mean = counts.reduce((total, row) => total + row[card]!, 0) / positions;
    for (const row of counts) squares += (row[card]! - mean) * (row[card]! - mean);
    if (undealtShare > 0) squares += (positions * (mean - expected) * (mean - expected)) / undealtShare;
  }
  const chiSquare = (squares * (deckSize - 1)) / deals;
  const degreesOfFreedom = Math.min(positions, deckSize - 1) * (deckSize - 1);
  return { chiSquare, degreesOfFreedom, pValue: chiSquareTail(chiSquare, degreesOfFreedom) };
}
