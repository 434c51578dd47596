// Counts a case's instructions, on one side or on two in step. Every decision here goes by counts and never by the
// clock, so a busy machine makes the very calls that an idle one does.

import { sumOf } from '../../../sim/core/sums.ts';
import type { CaseResult, CountedCase } from '../documents.ts';
import { verdictOf } from '../statistics/judge.ts';
import { type Estimate, FEWEST_VALUES } from '../statistics/trimmed-mean.ts';
import type { Case } from '../suites/open-suite.ts';
import { type Counter, requireValgrind, withCounters } from './counter.ts';
import { type Gate, type Measurement, type Settings, type Two, termsOf } from './measurement.ts';

const BATCH_INSTRUCTIONS = 20e6;
const MOST_GROWTH = 16;
// What stands for a second of the budget (valgrind's usual pace), and for one of a case's warm-up.
const INSTRUCTIONS_PER_SECOND = { budget: 100e6, warmUp: 500e6 };
// While the compiler is at work, counts still fall.
const MOST_DRIFT = 0.02;
// A count on its own is taken until it is known to within this share.
const PRECISION = 0.01;

export const instructions: Measurement = {
  checkMachine: requireValgrind,
  async measure(cases, seconds, settings, survey) {
    const surveyed: CaseResult[] = [];
    for (const info of cases) surveyed.push(await survey(info));
    const counts = await countInstructions(cases, seconds, settings);
    return surveyed.map((result, index) => ({ ...result, instructions: counts[index]! }));
  },
  compare: (pairs, gate, settings) =>
    withCounters(pairs, settings, (pair, counters) => compareCounts(pair, counters, gate)),
};

function countInstructions(
  cases: Case[],
  budgetSeconds: number,
  settings: Settings,
): Promise<CaseResult['instructions'][]> {
  function isEnough([perCall]: number[][]): boolean {
    const { value, high } = meanCount(perCall!);
    return high <= value * (1 + PRECISION);
  }
  const jobs = cases.map((info): [Case] => [info]);
  return withCounters(jobs, settings, async ([{ warmupSeconds }], counters) => {
    const [perCall] = await countCase(counters, { budgetSeconds, warmupSeconds, isEnough });
    const { value, low, high } = meanCount(perCall!);
    return { perCall: value, low, high };
  });
}

/** Counts both sides until the verdict is clear or the budget is spent. */
async function compareCounts(pair: Two<Case>, counters: Counter[], gate: Gate): Promise<CountedCase> {
  const { name, unit, threshold, scale } = termsOf(pair, gate);
  const startMs = performance.now();
  function judge([base, head]: number[][]) {
    const estimate = ratioOfTotals(
      head!.map((count) => count * scale),
      base!,
    );
    return { ratio: estimate.value, low: estimate.low, high: estimate.high, verdict: verdictOf(estimate, threshold) };
  }
  const perCall = await countCase(counters, {
    budgetSeconds: gate.budgetSeconds,
    warmupSeconds: Math.max(...pair.map(({ warmupSeconds }) => warmupSeconds)),
    isEnough: (counts) => judge(counts).verdict !== 'inconclusive',
  });
  const [base, head] = perCall.map((counts) => meanCount(counts).value) as Two<number>;
  const timing = { wallSeconds: (performance.now() - startMs) / 1000 };
  return { name, ...judge(perCall), threshold, unit, instructions: { base, head }, timing };
}

interface Aim {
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
  return Math.abs(sumOf(perCall.slice(0, half)) / sumOf(perCall.slice(-half)) - 1) <= MOST_DRIFT;
}

// For independent normal values, this many ranges hold the truth 95% of the time or more, from five values on.
const rangesFor = (values: number) => 1.85 + 10 / values;

/**
 * One total over another, and how far more values of the same kind might move it. Successive counts of one process
 * are not independent: a case may go round its inputs, which evens out far sooner than a t interval would allow.
 * So the yardstick is how far the running total has strayed from a straight line, which follows such patterns.
 */
export function ratioOfTotals(above: readonly number[], below: readonly number[]): Estimate {
  const total = sumOf(below);
  const value = sumOf(above) / total;
  let [stray, least, most] = [0, 0, 0];
  for (const [index, amount] of above.entries()) {
    stray += amount - value * below[index]!;
    [least, most] = [Math.min(least, stray), Math.max(most, stray)];
  }
  const halfWidth = (rangesFor(above.length) * (most - least)) / total;
  return { value, low: Math.max(value - halfWidth, 0), high: value + halfWidth };
}
