// The gate's one rule. The exit status and every report follow from what it returns.
import { InputError, RunError } from '../../sim/core/input/errors.ts';
import { matchesFilter } from '../../sim/core/input/matches-filter.ts';
import type { ComparedCase, Outcome } from './documents.ts';

interface Evidence {
  cases: Pick<ComparedCase, 'name' | 'verdict'>[];
  /** What base has and was not compared. */
  missed: string[];
  accept: string[];
  strict: boolean;
}

const isAccepted = (name: string, accept: string[]) => accept.length > 0 && matchesFilter(name, accept);

export function decide({ cases, missed, accept, strict }: Evidence) {
  const namesOf = (wanted: string) => cases.filter(({ verdict }) => verdict === wanted).map(({ name }) => name);
  const unclear = namesOf('inconclusive');
  const faults = [...namesOf('regressed'), ...(strict ? unclear : []), ...missed];
  const failing = faults.filter((name) => !isAccepted(name, accept));
  const accepted = faults.filter((name) => isAccepted(name, accept));
  let outcome: Outcome = accepted.length > 0 ? 'accepted' : 'passed';
  if (unclear.length > 0) outcome = 'inconclusive';
  if (failing.length > 0 || cases.length === 0) outcome = 'failed';
  return { passed: outcome !== 'failed', outcome, failing, accepted };
}

/** A fault of the code that was run, and not an interruption or a fault of ours. */
export function isSuiteError(error: unknown): error is InputError | RunError {
  return error instanceof InputError || error instanceof RunError;
}

/** A change cannot mend its base, so there has to be a way past a file or a case that is broken there. */
export function throwUnlessAccepted(error: unknown, name: string, accept: string[]): void {
  if (!isSuiteError(error)) throw error;
  if (isAccepted(name, accept)) return;
  const message = `${error.message}\nTo go on without it, give --accept, or a commit message the line: Bench-Accept: ${name}`;
  throw error instanceof RunError ? new RunError(message, error.frames) : new InputError(message);
}
