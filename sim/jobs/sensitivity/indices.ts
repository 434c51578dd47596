// Sobol's indices of the mean response, as shares of the metric's whole variance. Jansen's estimator of a total squares
// the change from A to a copy, and so would count chance in every parameter. Multiplying the changes in two different
// trials instead leaves only what the parameter does to the mean.

import { OptionError } from '../../core/input/option-error.ts';
import { Stream } from '../../core/random/random.ts';
import { streamKey } from '../../core/random/stream-key.ts';
import { tQuantile } from '../../core/stats/estimate/distributions.ts';
import { sumOf } from '../../core/sums.ts';
import { formatFixed } from '../../core/text/numbers.ts';
import type { Visit } from '../run/execute/job.ts';
import { placeAt, valueIn } from '../vary/range.ts';
import { sobolSequence } from '../vary/sobol-sequence.ts';
import type { StudyPlan } from '../vary/study-plan.ts';
import type { SensitivityDocument } from './document.ts';

// Saltelli's design. A row has two independent points, A and B, and for each parameter a copy of A with that one value
// from B. A and its copies play the same trials, so most of the model's chance cancels between them.

/** Rows are dealt out to this many independent sequences, whose disagreement gives the intervals. */
export const REPLICATES = 10;
/** Two trials at a point tell its mean from its chance. */
const LEAST_REPEATS = 2;
const LEAST_ROWS = 40;
const USUAL_ROWS = 5120;
/** Past this, more trials go to each point, since a point costs a `prepare` and more rows would add little. */
const MOST_ROWS = 20_480;

export interface Design {
  rows: number;
  pointsInRow: number;
  repeats: number;
}

export function designFor(parameters: number, trials: number | undefined, setAside: number): Design {
  const pointsInRow = parameters + 2;
  if (trials === undefined) return { rows: USUAL_ROWS, pointsInRow, repeats: LEAST_REPEATS };
  const repeats = Math.max(LEAST_REPEATS, Math.ceil((trials - setAside) / (pointsInRow * MOST_ROWS)));
  const rows = Math.floor((trials - setAside) / (pointsInRow * repeats));
  if (rows >= LEAST_ROWS) return { rows, pointsInRow, repeats };
  const least = formatFixed(setAside + LEAST_ROWS * pointsInRow * repeats);
  throw new OptionError('trials', `trials must be at least ${least} to rank this many parameters, not ${trials}`);
}

/** The visits of each row: A, B, and then the copies. */
export function rowMaker({ ranges, model }: StudyPlan, { repeats }: Design, seed: string): (row: number) => Visit[] {
  const key = streamKey('design', streamKey(seed));
  const sequences = Array.from({ length: REPLICATES }, (_, index) =>
    sobolSequence(2 * ranges.length, new Stream(key, index)),
  );
  // A batch model reaches a trial only through those before it in its block.
  const blockTrials = model.batch?.blockTrials ?? 1;
  const stride = Math.ceil(repeats / blockTrials) * blockTrials;
  const visit = (values: unknown[], start: number): Visit => ({ values, seed, start, end: start + repeats });
  return (row) => {
    const shares = sequences[row % REPLICATES]!(Math.floor(row / REPLICATES));
    const valuesFrom = (first: number) => ranges.map((it, index) => valueIn(it, placeAt(it, shares[first + index]!)));
    const [a, b] = [valuesFrom(0), valuesFrom(ranges.length)];
    const start = 2 * row * stride;
    return [visit(a, start), visit(b, start + stride), ...b.map((value, index) => visit(a.with(index, value), start))];
  };
}

/** Each is a sum over the rows of one replicate. After these come three for each parameter. */
const SUM = { rows: 0, mean: 1, square: 2, chance: 3, length: 4 } as const;
const EFFECT = { change: 0, changeTimesB: 1, changeSquared: 2, length: 3 } as const;
const slotOf = (parameter: number, part: number): number => SUM.length + parameter * EFFECT.length + part;

// Each of 10 replicates should hold about 10% of the variance.
const MOST_SHARE_OF_A_REPLICATE = 0.3;

export const emptySums = (parameters: number): number[] => Array(slotOf(parameters, 0)).fill(0);

const squaresOf = (values: number[]): number => values.reduce((sum, value) => sum + value * value, 0);

/** `row` holds the values of the trials at A, B and each copy. */
export function addRow(sums: number[], row: number[][]): void {
  const [a, b, ...copies] = row as [number[], number[], ...number[][]];
  const repeats = a.length;
  sums[SUM.rows]!++;
  for (const values of row) {
    const mean = sumOf(values) / repeats;
    sums[SUM.mean]! += mean / row.length;
    sums[SUM.square]! += squaresOf(values) / repeats / row.length;
    if (values.some((value) => value !== values[0]))
      sums[SUM.chance]! += squaresOf(values.map((value) => value - mean)) / (repeats - 1) / row.length;
  }
  for (const [parameter, copy] of copies.entries()) {
    const changes = copy.map((value, trial) => value - a[trial]!);
    const sum = sumOf(changes);
    sums[slotOf(parameter, EFFECT.change)]! += sum / repeats;
    sums[slotOf(parameter, EFFECT.changeTimesB)]! += (sum / repeats) * (sumOf(b) / repeats);
    sums[slotOf(parameter, EFFECT.changeSquared)]! += (sum * sum - squaresOf(changes)) / (repeats * (repeats - 1));
  }
}

type Averages = (slot: number) => number;
type Indices = Pick<SensitivityDocument, 'mean' | 'variance' | 'effects' | 'chance' | 'doubt'>;

const varianceOf = (average: Averages): number => Math.max(0, average(SUM.square) - average(SUM.mean) ** 2);

export function estimateIndices(replicates: number[][], parameters: string[], confidence: number): Indices {
  if (replicates.some((sums) => sums[SUM.rows] === 0)) return { mean: null, variance: null, effects: [], chance: null };
  const averagesOver = (some: number[][]): Averages => {
    const total = (slot: number) => sumOf(some.map((sums) => sums[slot]!));
    return (slot) => total(slot) / total(SUM.rows);
  };
  const all = averagesOver(replicates);
  const allButOne = replicates.map((left) => averagesOver(replicates.filter((sums) => sums !== left)));
  const t = tQuantile((1 + confidence) / 2, replicates.length - 1);

  /** By the jackknife, which leaves out one replicate at a time. */
  function share(part: (average: Averages) => number) {
    const of = (average: Averages) => (varianceOf(average) > 0 ? part(average) / varianceOf(average) : 0);
    const others = allButOne.map(of);
    const centre = sumOf(others) / others.length;
    const margin = t * Math.sqrt(squaresOf(others.map((it) => it - centre)) * (1 - 1 / others.length));
    const within = (value: number) => Math.min(Math.max(value, 0), 1);
    return { mean: within(of(all)), low: within(of(all) - margin), high: within(of(all) + margin) };
  }

  const effects = parameters.map((parameter, index) => {
    const { mean: total, low, high } = share((average) => average(slotOf(index, EFFECT.changeSquared)) / 2);
    const alone = share(
      (average) =>
        average(slotOf(index, EFFECT.changeTimesB)) - average(slotOf(index, EFFECT.change)) * average(SUM.mean),
    );
    // It cannot truly exceed the total, which is the better known of the two.
    const [aloneLow, aloneHigh] = [Math.min(alone.low, low), Math.min(alone.high, Math.max(high, alone.low))];
    return { parameter, alone: Math.min(alone.mean, total), total, low, high, aloneLow, aloneHigh };
  });
  const variance = varianceOf(all);
  const isLopsided = allButOne.some(
    (average) => varianceOf(average) * (1 - 1 / replicates.length) < variance * (1 - MOST_SHARE_OF_A_REPLICATE),
  );
  return {
    mean: all(SUM.mean),
    variance,
    effects: effects.sort((a, b) => b.total - a.total),
    chance: share((average) => average(SUM.chance)),
    ...(isLopsided && {
      doubt: 'a few trials hold much of the variance, so the intervals may be too narrow; use more trials',
    }),
  };
}
