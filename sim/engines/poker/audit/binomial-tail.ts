import { naturalLog } from '../../../core/random/log-exp.ts';

const LEAST_FOR_STIRLING = 20;
const NEGLIGIBLE = 1e-12;

/**
 * ln of the chance of a count at least this far out on its own side of the mean. As a logarithm it still ranks counts
 * whose chance is too small for a number. The probability lies strictly between 0 and 1.
 */
export function logBinomialTail(count: number, trials: number, probability: number): number {
  const isHigh = count >= trials * probability;
  // Too few hits are too many misses.
  const [hits, chance, rest] = isHigh
    ? [count, probability, 1 - probability]
    : [trials - count, 1 - probability, probability];
  let series = 0;
  for (let more = hits, term = 1; term > NEGLIGIBLE * series; more++) {
    series += term;
    term *= ((trials - more) * chance) / ((more + 1) * rest);
  }
  const logWays = logFactorial(trials) - logFactorial(hits) - logFactorial(trials - hits);
  return logWays + hits * naturalLog(chance) + (trials - hits) * naturalLog(rest) + naturalLog(series);
}

function logFactorial(n: number): number {
  if (n < LEAST_FOR_STIRLING) return n < 2 ? 0 : naturalLog(n) + logFactorial(n - 1);
  return n * (naturalLog(n) - 1) + naturalLog(2 * Math.PI * n) / 2 + 1 / (12 * n) - 1 / (360 * n * n * n);
}
