// These are plain JavaScript down to the logarithms, so an interval has the same bytes on every engine and machine.
import gammainc from '@stdlib/math-base-special-gammainc';
import beta from '@stdlib/stats-base-dists-beta-quantile';
import student from '@stdlib/stats-base-dists-t-quantile';

// With this many degrees of freedom, Student's t is the normal distribution to 14 digits.
const NORMAL_DEGREES = 1e15;

export function betaQuantile(probability: number, alpha: number, betaShape: number): number {
  return beta(probability, alpha, betaShape);
}

export function tQuantile(probability: number, degreesOfFreedom: number): number {
  return student(probability, degreesOfFreedom);
}

export function normalQuantile(probability: number): number {
  return student(probability, NORMAL_DEGREES);
}

/** The probability that a chi-square variable exceeds `statistic`. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  return gammainc(statistic / 2, degreesOfFreedom / 2, true, true);
}
