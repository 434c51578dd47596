import type { ComparedCase } from '../documents.ts';
import { CONFIDENCE, judge } from '../statistics/judge.ts';
import { FEWEST_VALUES, trimmedGeometricMean } from '../statistics/trimmed-mean.ts';
import { measurePair } from './measure-pair.ts';
import type { Suite } from './open-suite.ts';
import type { ProcessSettings } from './suite-process.ts';

export interface Gate {
  /** For the cases that set none. */
  threshold: number;
  budgetSeconds: number;
  /** How many cases share the risk of a wrong verdict. */
  cases: number;
}

/** Measures fresh pairs of processes until the verdict is clear or the budget is spent. */
export async function compareCase(
  base: Suite,
  head: Suite,
  name: string,
  gate: Gate,
  settings: ProcessSettings,
): Promise<ComparedCase> {
  const [baseCase, headCase] = [base, head].map(({ cases }) => cases.find((info) => info.name === name));
  const { unit, threshold = gate.threshold } = headCase!;
  const startMs = performance.now();
  const baseRates: number[] = [];
  const pairRatios: number[] = [];
  for (;;) {
    const secondsPerCall = await measurePair(base, head, name, settings);
    // Rates in different units say nothing about each other, so then calls are compared.
    const baseUnits = (baseCase!.unit === unit ? baseCase : headCase)!.unitsPerCall;
    const baseRate = baseUnits / secondsPerCall.base;
    baseRates.push(baseRate);
    pairRatios.push(baseRate / (headCase!.unitsPerCall / secondsPerCall.head));
    if (pairRatios.length < FEWEST_VALUES) continue;

    const judgement = judge(pairRatios, threshold, gate.cases);
    const wallSeconds = (performance.now() - startMs) / 1000;
    if (judgement.verdict === 'inconclusive' && wallSeconds < gate.budgetSeconds) continue;

    const baseUnitsPerSecond = trimmedGeometricMean(baseRates, 1 - CONFIDENCE).value;
    const headUnitsPerSecond = baseUnitsPerSecond / judgement.ratio;
    const timing = { baseUnitsPerSecond, headUnitsPerSecond, pairRatios, wallSeconds };
    return { name, ...judgement, threshold, unit, timing };
  }
}
