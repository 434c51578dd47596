// These are plain JavaScript down to the logarithms, so an interval has the same bytes on every engine and machine.
import erfcinv from '@stdlib/math-base-special-erfcinv';
import gammainc from '@stdlib/math-base-special-gammainc';
import beta from '@stdlib/stats-base-dists-beta-quantile';
import student from '@stdlib/stats-base-dists-t-quantile';

// Past these sizes the library turns slow (beta) or loses digits (t), while a short expansion is already exact enough.
const LEAST_SHAPE_FOR_EXPANSION = 1e5;
const LEAST_DEGREES_FOR_EXPANSION = 1e4;

export function normalQuantile(probability: number): number {
  return -Math.SQRT2 * erfcinv(2 * probability);
}

export function betaQuantile(probability: number, a: number, b: number): number {
  if (Math.min(a, b) < LEAST_SHAPE_FOR_EXPANSION) return beta(probability, a, b);
  // Cornish-Fisher, up to the skew.
  const z = normalQuantile(probability);
  const total = a + b;
  const deviation = Math.sqrt((a * b) / (total + 1)) / total;
  const skew = (2 * (b - a) * Math.sqrt(total + 1)) / ((total + 2) * Math.sqrt(a * b));
  return a / total + deviation * (z + (skew * (z * z - 1)) / 6);
}

export function tQuantile(probability: number, degreesOfFreedom: number): number {
  if (degreesOfFreedom < LEAST_DEGREES_FOR_EXPANSION) return student(probability, degreesOfFreedom);
  // Abramowitz and Stegun, 26.7.5.
  const z = normalQuantile(probability);
  const square = z * z;
  const second = ((5 * square + 16) * square + 3) / (96 * degreesOfFreedom);
  return z + (z * ((square + 1) / 4 + second)) / degreesOfFreedom;
}

/** The probability that a chi-square variable exceeds `statistic`. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  return gammainc(statistic / 2, degreesOfFreedom / 2, true, true);
}
