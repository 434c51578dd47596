// Quantiles in bounded memory: count each value after rounding it to 10 significant bits. Rounding keeps order, so a
// quantile of the sketch is the sample's quantile, rounded: within 0.1% of it, and exact for whole numbers to 1,024.
// Sketches merge by adding counts.

/** How often each rounded value came up. */
export type Sketch = Map<number, number>;

export interface Histogram {
  from: number;
  width: number;
  counts: number[];
}

// 2^(53 - 10) + 1, for Veltkamp's splitting.
const SPLITTER = 0x800_0000_0001;
const MOST_EXACT_WHOLE = 1024;
const MOST_BINS = 40;
// A bin spans at least four steps of the sketch, or rounding would show as a comb.
const LEAST_RELATIVE_WIDTH = 4 / 512;

export function addToSketch(sketch: Sketch, value: number, times: number): void {
  const spread = value * SPLITTER;
  const rounded = spread - (spread - value);
  sketch.set(rounded, (sketch.get(rounded) ?? 0) + times);
}

/** For each percentage, the least value that at least so much of the sample does not exceed. */
export function percentiles(sketch: Sketch, percentages: readonly number[]): number[] {
  const values = Float64Array.from(sketch.keys()).sort();
  const total = values.reduce((sum, value) => sum + sketch.get(value)!, 0);
  return percentages.map((percentage) => {
    let reached = 0;
    return values.find((value) => {
      reached += sketch.get(value)!;
      return reached * 100 >= total * percentage;
    })!;
  });
}

/** Bins of one round width that cover `min` to `max`. */
export function histogram(sketch: Sketch, min: number, max: number): Histogram {
  const magnitude = Math.max(-min, max);
  const whole = Number.isInteger(min) && Number.isInteger(max) && [...sketch.keys()].every(Number.isInteger);
  const leastWidth = whole && magnitude <= MOST_EXACT_WHOLE ? 1 : magnitude * LEAST_RELATIVE_WIDTH;
  const width = roundUpToStep(Math.max((max - min) / MOST_BINS, leastWidth, 1e-300));
  // Twelve digits keep 0.3 / 0.1 from falling into the bin below.
  const tidy = (value: number): number => Number(value.toPrecision(12));
  const binOf = (value: number): number => Math.floor(tidy(Math.min(Math.max(value, min), max) / width));
  const first = binOf(min);
  const counts = new Array<number>(binOf(max) - first + 1).fill(0);
  for (const [value, times] of sketch) counts[binOf(value) - first]! += times;
  return { from: tidy(first * width), width, counts };
}

/** The least of 1, 2, 5, 10, 20, … (and their tenths) that is at least `value`. */
function roundUpToStep(value: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Number(`${[1, 2, 5, 10].find((step) => step >= Number(digits))}e${exponent}`);
}
