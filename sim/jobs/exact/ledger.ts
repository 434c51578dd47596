// What is kept of many paths: the probability of each value of each outcome.

import { quote, RunError } from '../../core/input/errors.ts';
import type { Broken } from '../../core/model/invariant.ts';
import type { Outcome } from '../../core/model/model.ts';
import { checkMagnitude, typeOfOutcome } from '../../core/stats/record/columns.ts';
import { flatOutcome } from '../../core/stats/record/flat-outcome.ts';
import { changedType, checkOutcomeCount, type OutcomeSummary } from '../../core/stats/summary/summary.ts';

export const MOST_VALUES = 2_000_000;

/** A sum that remembers what rounding took from it (Neumaier), as a million tiny probabilities need. */
export interface Mass {
  sum: number;
  lost: number;
}

export interface Weighted {
  type: NonNullable<OutcomeSummary>['type'];
  /** Those on which it was observed. */
  paths: number;
  values: Map<number | string, Mass>;
}

export interface BrokenPaths extends Broken {
  count: number;
  mass: Mass;
  firstPath: number;
  draws: string[];
}

/** One step of a curve: the probability of reaching it, and the sum of probability × value. */
export interface CurveStep {
  paths: number;
  mass: Mass;
  total: Mass;
}

export interface Ledger {
  paths: number;
  mass: Mass;
  /** `null` while every path gave null. */
  outcomes: Map<string, Weighted | null>;
  violations: Map<string, BrokenPaths>;
  curves: Map<string, CurveStep[]>;
  /** Of a game whose equal states were merged. */
  states?: number;
  /** A loop was left before `maxSteps`, once the plays still in it could not change a digit. */
  isEndless?: boolean;
}

export const noMass = (): Mass => ({ sum: 0, lost: 0 });
export const amountOf = ({ sum, lost }: Mass): number => sum + lost;

export function emptyLedger(): Ledger {
  return { paths: 0, mass: noMass(), outcomes: new Map(), violations: new Map(), curves: new Map() };
}

export function addMass(mass: Mass, amount: number): Mass {
  const sum = mass.sum + amount;
  mass.lost += Math.abs(mass.sum) >= Math.abs(amount) ? mass.sum - sum + amount : amount - sum + mass.sum;
  mass.sum = sum;
  return mass;
}

export function weigh(outcome: Weighted, value: number | string, probability: number): void {
  const mass = outcome.values.get(value);
  if (mass) addMass(mass, probability);
  else outcome.values.set(value, { sum: probability, lost: 0 });
}

export function outcomeIn({ outcomes }: Ledger, name: string, type: Weighted['type']): Weighted {
  let outcome = outcomes.get(name);
  if (!outcome) {
    outcome = { type, paths: 0, values: new Map() };
    checkOutcomeCount(name, outcomes.set(name, outcome).size);
  }
  if (outcome.type !== type) throw changedType(name, outcome.type, type);
  return outcome;
}

export function enter(ledger: Ledger, outcome: Outcome, probability: number, paths = 1): void {
  const flat = flatOutcome(outcome);
  for (const name in flat) {
    const value = flat[name];
    if (value === null || value === undefined) {
      if (!ledger.outcomes.has(name)) ledger.outcomes.set(name, null);
      continue;
    }
    const weighted = outcomeIn(ledger, name, typeOfOutcome(name, value));
    if (typeof value === 'number') checkMagnitude(name, value);
    weighted.paths += paths;
    if (typeof value === 'object') for (const item of value) weigh(weighted, item, probability);
    else weigh(weighted, typeof value === 'string' ? value : +value + 0, probability);
  }
  ledger.paths += paths;
  addMass(ledger.mass, probability);
}

export function curveStepIn({ curves }: Ledger, name: string, slot: number): CurveStep {
  if (!curves.has(name)) curves.set(name, []);
  const steps = curves.get(name)!;
  while (steps.length <= slot) steps.push({ paths: 0, mass: noMass(), total: noMass() });
  return steps[slot]!;
}

/** Adds the paths that come next in order. */
export function mergeLedger(total: Ledger, later: Ledger): void {
  for (const [name, part] of later.outcomes) {
    if (!total.outcomes.has(name)) total.outcomes.set(name, null);
    if (!part) continue;
    const outcome = outcomeIn(total, name, part.type);
    outcome.paths += part.paths;
    for (const [value, mass] of part.values) weigh(outcome, value, amountOf(mass));
    if (outcome.values.size > MOST_VALUES) {
      throw new RunError(`outcome ${quote(name)} has over 2,000,000 distinct values; round it, or leave out --exact`);
    }
  }
  for (const [name, breach] of later.violations) {
    const earlier = total.violations.get(name);
    if (!earlier) total.violations.set(name, { ...breach, firstPath: total.paths + breach.firstPath });
    else
      total.violations.set(name, {
        ...earlier,
        count: earlier.count + breach.count,
        mass: addMass(earlier.mass, amountOf(breach.mass)),
      });
  }
  for (const [name, steps] of later.curves) {
    for (const [slot, part] of steps.entries()) {
      const step = curveStepIn(total, name, slot);
      step.paths += part.paths;
      addMass(step.mass, amountOf(part.mass));
      addMass(step.total, amountOf(part.total));
    }
  }
  total.paths += later.paths;
  addMass(total.mass, amountOf(later.mass));
}
