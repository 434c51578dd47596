import type { TimedCase } from '../documents.ts';
import { CONFIDENCE, judge } from '../statistics/judge.ts';
import { FEWEST_VALUES, trimmedGeometricMean } from '../statistics/trimmed-mean.ts';
import type { Case } from '../suites/open-suite.ts';
import { type Gate, termsOf } from './gate.ts';
import { measurePair, type Two } from './measure-pair.ts';
import type { ProcessSettings } from './suite-process.ts';

/** Measures fresh pairs of processes until the verdict is clear or the budget is spent. Waiting for a core is free. */
export async function compareTimes(pair: Two<Case>, gate: Gate, settings: ProcessSettings): Promise<TimedCase> {
  const { name, unit, threshold, baseUnits, scale } = termsOf(pair, gate);
  const startMs = performance.now();
  const baseRates: number[] = [];
  const pairRatios: number[] = [];
  for (let spent = 0; ; ) {
    const { secondsPerCall, spentSeconds } = await measurePair(pair, settings);
    const [base, head] = secondsPerCall;
    spent += spentSeconds;
    baseRates.push(baseUnits / base);
    pairRatios.push((scale * head) / base);
    if (pairRatios.length < FEWEST_VALUES) continue;

    const judgement = judge(pairRatios, threshold, gate.cases);
    if (judgement.verdict === 'inconclusive' && spent < gate.budgetSeconds) continue;

    const baseUnitsPerSecond = trimmedGeometricMean(baseRates, 1 - CONFIDENCE).value;
    const headUnitsPerSecond = baseUnitsPerSecond / judgement.ratio;
    const wallSeconds = (performance.now() - startMs) / 1000;
    const timing = { baseUnitsPerSecond, headUnitsPerSecond, pairRatios, wallSeconds };
    return { name, ...judgement, threshold, unit, timing };
  }
}
