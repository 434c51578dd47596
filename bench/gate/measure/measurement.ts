import type { Control } from '../../../sim/host/progress.ts';
import type { CaseResult, ComparedCase } from '../documents.ts';
import type { Case } from '../suites/open-suite.ts';
import type { ProcessSettings } from './suite-process.ts';

/** Base's, then head's. */
export type Two<T> = [T, T];

export type Settings = ProcessSettings & Pick<Control, 'onProgress'>;

/** One way to say what a case costs: time, or instructions. */
export interface Measurement {
  /** Refuses, before any work, a machine that cannot measure this. */
  checkMachine?(): Promise<void>;
  /** Adds its figures to what `survey` finds out about each case. */
  measure(cases: Case[], seconds: number, settings: Settings, survey: Survey): Promise<CaseResult[]>;
  compare(pairs: Two<Case>[], gate: Gate, settings: Settings): Promise<ComparedCase[]>;
}

type Survey = (info: Case) => Promise<CaseResult>;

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
