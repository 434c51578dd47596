// Counts one case, on one side or on two in step. Every decision here goes by counts and never by the clock, so a busy
// machine makes the very calls that an idle one does.

import { type Estimate, FEWEST_VALUES } from '../statistics/trimmed-mean.ts';
import type { Counter } from './counter.ts';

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

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

const BATCH_INSTRUCTIONS = 20e6;
const MOST_GROWTH = 16;
// What stands for a second of the budget (valgrind's usual pace), and for one of a case's warm-up.
const INSTRUCTIONS_PER_SECOND = { budget: 100e6, warmUp: 500e6 };
// While the compiler is at work, counts still fall.
const MOST_DRIFT = 0.02;

export interface Aim {
  budgetSeconds: number;
  warmupSeconds: number;
  /** Whether some counts are enough. */
  isEnough(perCall: number[][]): boolean;
}

/** For each side, the instructions of a call in each of the later half of its batches. The rest are the warm-up. */
export async function countCase(counters: Counter[], aim: Aim): Promise<number[][]> {
  const calls = inStep(await Promise.all(counters.map(callsPerBatch)));
  const series: number[][] = counters.map(() => []);
  for (let spent = 0; ; ) {
    const counts = await Promise.all(counters.map((counter, side) => counter.count(calls[side]!)));
    for (const [side, { perCall }] of counts.entries()) series[side]!.push(perCall);
    spent += Math.max(...counts.map((count) => count.spent));
    const later = series.map((all) => all.slice(all.length >> 1));
    if (series[0]!.length < 2 * FEWEST_VALUES || spent / 2 < aim.warmupSeconds * INSTRUCTIONS_PER_SECOND.warmUp)
      continue;
    if (spent >= aim.budgetSeconds * INSTRUCTIONS_PER_SECOND.budget) return later;
    if (later.every(isSteady) && aim.isEnough(later)) return later;
  }
}

export function meanCount(perCall: number[]) {
  return ratioOfTotals(
    perCall,
    perCall.map(() => 1),
  );
}

/** A batch may be large only because V8 compiled something in it, so a size must be found large twice running. */
async function callsPerBatch(counter: Counter): Promise<number> {
  // The first batch is also charged with loading the case.
  await counter.count(1);
  for (let calls = 1, wasLarge = false; ; ) {
    const growth = BATCH_INSTRUCTIONS / (await counter.count(calls)).spent;
    const isLarge = growth <= 1.25;
    if (isLarge && wasLarge) return calls;
    if (!isLarge) calls = Math.ceil(calls * Math.min(growth, MOST_GROWTH));
    wasLarge = isLarge;
  }
}

/** Sides of like cost make the same calls, and so meet the same inputs. */
function inStep(calls: number[]): number[] {
  const most = Math.max(...calls);
  return most <= 2 * Math.min(...calls) ? calls.map(() => most) : calls;
}

function isSteady(perCall: number[]): boolean {
  const half = perCall.length >> 1;
  return Math.abs(sum(perCall.slice(0, half)) / sum(perCall.slice(-half)) - 1) <= MOST_DRIFT;
}
