// What a report shows of a sketch.
import type { Metric } from '../../documents/run.ts';
import { bucketsAtRanks, farEdge, nearEdge, unpack } from '../summary/sketch.ts';
import type { NumberSummary } from '../summary/summary.ts';

type Histogram = NonNullable<Metric['histogram']>;

const MOST_BINS = 40;
// With fewer buckets to a bin, their edges would show as a comb.
const LEAST_BUCKETS_A_BIN = 8;
// Twelve digits keep 0.3 / 0.1 from falling into the bin below, and leave three to tell bins apart.
const TIDY_DIGITS = 12;
const LEAST_RELATIVE_WIDTH = 1e-9;
const RELATIVE_WIDTH_OF_A_CONSTANT = 1 / 128;

/** For each percentage, the least value that at least so much of the sample does not exceed. */
export function percentiles({ sketch, n, min, max }: NumberSummary, percentages: readonly number[]): number[] {
  const ranks = percentages.map((percentage) => Math.ceil(Number(((n * percentage) / 100).toPrecision(15))));
  return bucketsAtRanks(sketch, ranks).map(({ value }) => Math.min(Math.max(value, min), max));
}

/** Bins of one round width that cover `min` to `max`. */
export function histogram({ sketch, min, max }: NumberSummary): Histogram {
  return binsOf(unpack(sketch), min, max);
}

export function binsOf(
  { droppedBits, values, counts: times }: ReturnType<typeof unpack>,
  min: number,
  max: number,
): Histogram {
  const magnitude = Math.max(-min, max);
  const widestBucket = farEdge(magnitude, droppedBits) - nearEdge(magnitude, droppedBits);
  const whole = widestBucket < 1 && [min, max].every(Number.isInteger) && values.every(Number.isInteger);
  const grain = min === max ? magnitude * RELATIVE_WIDTH_OF_A_CONSTANT : widestBucket * LEAST_BUCKETS_A_BIN;
  const leastWidth = Math.max(whole ? 1 : grain, magnitude * LEAST_RELATIVE_WIDTH, 1e-300);
  const width = roundUpToStep(Math.max((max - min) / MOST_BINS, leastWidth));
  const binOf = (value: number): number => tidyFloor(Math.min(Math.max(value, min), max) / width);
  const first = binOf(min);
  const counts = new Array<number>(binOf(max) - first + 1).fill(0);
  for (let index = 0; index < values.length; index++) counts[binOf(values[index]!) - first]! += times[index]!;
  return { from: Number((first * width).toPrecision(TIDY_DIGITS)), width, counts };
}

function tidyFloor(value: number): number {
  return Math.floor(value + Math.abs(value) * 10 ** -TIDY_DIGITS);
}

/** The least of 1, 2, 5, 10, 20, … (and their tenths) that is at least `value`. */
function roundUpToStep(value: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${[1, 2, 5, 10].find((step) => step >= Number(digits))}e${exponent}`);
}
