import { type Invariant, readBroken } from '../../../../core/model/invariant.ts';
import type { Outcome } from '../../../../core/model/model.ts';
import type { Params } from '../../../../core/parameters/resolve.ts';
import type { Violation } from '../../../../core/stats/summary/summary.ts';
import { brokenAt } from '../../../../game/trial.ts';
import type { Point } from '../point.ts';

/** Checks the invariants of one point over one chunk. */
export class Violations {
  readonly found = new Map<string, Violation>();
  readonly names: string[];
  readonly #checks: Invariant<Outcome, Params>[];
  readonly #params: Params;

  constructor({ model, params }: Point) {
    this.names = Object.keys(model.invariants ?? {});
    this.#checks = Object.values(model.invariants ?? {});
    this.#params = params;
  }

  check(outcome: Outcome, trial: number): void {
    const checks = this.#checks;
    for (let index = 0; index < checks.length; index++) {
      const value = checks[index]!(outcome, this.#params);
      if (value !== true) this.#note(this.names[index]!, value, outcome, trial);
    }
  }

  #note(name: string, value: unknown, outcome: Outcome, trial: number): void {
    const broken = readBroken(name, value);
    const earlier = this.found.get(name);
    if (earlier) earlier.count++;
    else this.found.set(name, { count: 1, firstTrial: trial, ...(brokenAt(outcome, name) ?? broken) });
  }
}
