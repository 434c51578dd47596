const SERIES_TERMS = 16;
// ln 2 in two parts, the first so short that its product with any exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const MOST_ARGUMENT = 750;

/** eˣ from arithmetic alone: `Math.exp` may round differently on another engine. */
export function naturalExp(x: number): number {
  if (Math.abs(x) > MOST_ARGUMENT) return x > 0 ? Number.POSITIVE_INFINITY : 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  let result = 1;
  for (let term = SERIES_TERMS; term > 0; term--) result = 1 + (result * rest) / term;
  for (let left = Math.abs(doublings); left > 0; left--) result *= doublings > 0 ? 2 : 0.5;
  return result;
}
