import type { Case } from '../suites/open-suite.ts';
import type { Two } from './measure-pair.ts';

export interface Gate {
  /** For the cases that set none. */
  threshold: number;
  budgetSeconds: number;
  /** How many cases share the risk of a wrong verdict. */
  cases: number;
}

/** How a pair is judged. A ratio of calls, times `scale`, is one of units. */
export function termsOf([base, head]: Two<Case>, gate: Gate) {
  const { name, unit, threshold = gate.threshold } = head;
  // Rates in different units say nothing about each other, so then calls are compared.
  const baseUnits = (base.unit === unit ? base : head).unitsPerCall;
  return { name, unit, threshold, baseUnits, scale: baseUnits / head.unitsPerCall };
}
