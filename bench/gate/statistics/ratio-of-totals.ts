import type { Estimate } from './trimmed-mean.ts';

// For independent normal values, this many ranges hold the truth 95% of the time or more, from five values on.
const rangesFor = (values: number) => 1.85 + 10 / values;

/**
 * One total over another, and how far more values of the same kind might move it. Successive counts of one process
 * are not independent: a case may go round its inputs, which evens out far sooner than a t interval would allow.
 * So the yardstick is how far the running total has strayed from a straight line, which follows such patterns.
 */
export function ratioOfTotals(above: readonly number[], below: readonly number[]): Estimate {
  const total = sum(below);
  const value = sum(above) / total;
  let [stray, least, most] = [0, 0, 0];
  for (const [index, amount] of above.entries()) {
    stray += amount - value * below[index]!;
    [least, most] = [Math.min(least, stray), Math.max(most, stray)];
  }
  const halfWidth = (rangesFor(above.length) * (most - least)) / total;
  return { value, low: Math.max(value - halfWidth, 0), high: value + halfWidth };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
