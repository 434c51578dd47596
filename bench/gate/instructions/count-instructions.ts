import type { CaseResult, CountedCase } from '../documents.ts';
import { type Gate, termsOf } from '../measure/gate.ts';
import type { Two } from '../measure/measure-pair.ts';
import { verdictOf } from '../statistics/judge.ts';
import type { Case } from '../suites/open-suite.ts';
import { countCase, meanCount, ratioOfTotals } from './count-case.ts';
import type { Counter } from './counter.ts';
import { type CountingSettings, withCounters } from './counter.ts';

// A count on its own is taken until it is known to within this share.
const PRECISION = 0.01;

export function countInstructions(
  cases: Case[],
  budgetSeconds: number,
  settings: CountingSettings,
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

export function compareInstructions(
  pairs: Two<Case>[],
  gate: Gate,
  settings: CountingSettings,
): Promise<CountedCase[]> {
  return withCounters(pairs, settings, (pair, counters) => compareCounts(pair, counters, gate));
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
