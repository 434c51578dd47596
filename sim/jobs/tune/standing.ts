// How points compare. One that meets the constraints comes before any that does not.
import { judgeExpectations } from '../run/stop/expectations.ts';
import { lossOf } from './goal.ts';
import { marginOf, metricIn, type Reading, type Search } from './search.ts';

// Worse than any that can be measured, yet a number that sums and compares.
const UNKNOWN_SHORTFALL = 1e30;

/**
 * By how much the constraints are missed, each as a share of its bound, and the margin of that. It goes by the worse
 * end of each interval, so that the search keeps far enough inside for fresh trials to pass too.
 */
export function shortfallOf({ question }: Search, reading: Reading): { amount: number; margin: number } {
  const shortfall = { amount: 0, margin: 0 };
  for (const { metric: name, bound, holds } of question.expectations) {
    const metric = metricIn(reading, name);
    const missed = [metric?.low ?? null, metric?.high ?? null].filter((end) => end === null || !holds(end));
    if (missed.length === 0) continue;
    const scale = Math.abs(bound) || 1;
    const distances = missed.map((end) => (end === null ? UNKNOWN_SHORTFALL : Math.abs(end - bound) / scale));
    shortfall.amount += Math.max(...distances, Number.EPSILON);
    shortfall.margin += marginOf(metric) / scale;
  }
  return shortfall;
}

/** The best first. */
export function ranked(search: Search, readings: Reading[]): Reading[] {
  return readings
    .map((reading) => ({
      reading,
      short: shortfallOf(search, reading).amount,
      loss: lossOf(search.question.goal, reading.mean),
    }))
    .sort((a, b) => a.short - b.short || a.loss - b.loss || 0)
    .map(({ reading }) => reading);
}

export function verdictsOf({ question }: Search, reading: Reading) {
  return judgeExpectations(question.expectations, [reading]).map(({ point: _, ...verdict }) => verdict);
}

export function isRuledOut(search: Search, reading: Reading): boolean {
  return verdictsOf(search, reading).some(({ verdict }) => verdict === 'failed');
}

/** By the means alone. */
export function seemsAllowed({ question }: Search, reading: Reading): boolean {
  return question.expectations.every(({ metric, holds }) => holds(metricIn(reading, metric)?.mean ?? Number.NaN));
}
