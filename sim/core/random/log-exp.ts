// From arithmetic alone: `Math.log` and `Math.exp` may round differently on another engine.

const LOG_TERMS = 12;

/** ln x for a finite x above 0. */
export function naturalLog(x: number): number {
  let doublings = 0;
  let scaled = x;
  for (; scaled < Math.SQRT1_2; doublings--) scaled *= 2;
  for (; scaled > Math.SQRT2; doublings++) scaled /= 2;
  // ln s = 2 artanh((s - 1) / (s + 1)), and the ratio is at most 0.172 here, so the series converges fast.
  const ratio = (scaled - 1) / (scaled + 1);
  let series = 0;
  for (let term = LOG_TERMS - 1; term >= 0; term--) series = series * ratio * ratio + 1 / (2 * term + 1);
  return 2 * ratio * series + doublings * Math.LN2;
}

const EXP_TERMS = 16;
// ln 2 in two parts, the first so short that its product with any exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
const MOST_ARGUMENT = 750;

export function naturalExp(x: number): number {
  if (Math.abs(x) > MOST_ARGUMENT) return x > 0 ? Number.POSITIVE_INFINITY : 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
  let result = 1;
  for (let term = EXP_TERMS; term > 0; term--) result = 1 + (result * rest) / term;
  for (let left = Math.abs(doublings); left > 0; left--) result *= doublings > 0 ? 2 : 0.5;
  return result;
}
