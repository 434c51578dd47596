import { InputError, quote } from '../../sim/core/input/errors.ts';
import { unknownName } from '../../sim/core/input/unknown-name.ts';

/** A case with more to say than the function to time. */
export interface BenchCase<State = unknown> {
  /** Runs once in each process, outside the timing. The other functions receive what it returns. */
  setup?(): State | Promise<State>;
  /** Runs before each call, outside the timing, to put back in the state what a call uses up. */
  beforeEach?(state: State): unknown;
  /** The work to time. Return its result, so that it cannot be optimised away. A promise is awaited. */
  run(state: State): unknown;
  /** Runs once in each process, after the timing. */
  teardown?(state: State): unknown;
  /** Amounts of work that are the same on every machine, such as nodes expanded. Called once, and not timed. */
  counts?(state: State): Record<string, number> | Promise<Record<string, number>>;
  /** What the rate counts, in the plural. Default: `calls`. */
  unit?: string;
  /** How many units one call of `run` handles. Default: 1. */
  unitsPerCall?: number;
  /** The slowdown that a comparison tolerates, as a fraction: 0.1 is 10%. It overrides `--threshold`. */
  threshold?: number;
  /** How long each process runs the case before timing it. Default: 0.2. */
  warmupSeconds?: number;
}

export type BenchSuite<States = Record<string, unknown>> = {
  [Name in keyof States]: (() => unknown) | BenchCase<States[Name]>;
};

export const MOST_WARMUP_SECONDS = 60;
export const MOST_CASES = 1000;

type Rule = [expected: string, holds: (value: unknown) => boolean];
const FUNCTION: Rule = ['a function', (value) => typeof value === 'function'];
const upTo = (most: number) => (value: unknown) => typeof value === 'number' && value > 0 && value <= most;
const RULES = new Map<string, Rule>([
  ['setup', FUNCTION],
  ['beforeEach', FUNCTION],
  ['run', FUNCTION],
  ['teardown', FUNCTION],
  ['counts', FUNCTION],
  ['unit', ['a word', (value) => typeof value === 'string' && value.trim() !== '']],
  ['unitsPerCall', ['a number above 0', upTo(Number.MAX_SAFE_INTEGER)]],
  ['threshold', ['a fraction above 0 and at most 1, such as 0.1 for 10%', upTo(1)]],
  ['warmupSeconds', [`a number above 0 and at most ${MOST_WARMUP_SECONDS}`, upTo(MOST_WARMUP_SECONDS)]],
]);

/** Declares a suite: for each name, a function to time or a {@link BenchCase}. Export it as the file's default. */
export function defineBench<States>(suite: BenchSuite<States>): BenchSuite<States> {
  casesOf(suite);
  return suite;
}

// Checked by hand, because every measured process loads this file and zod would double its start-up.
export function casesOf(suite: unknown): Map<string, BenchCase> {
  if (typeof suite !== 'object' || suite === null || Array.isArray(suite)) {
    throw new InputError("expected a suite, as in: export default defineBench({ 'a name': () => work() })");
  }
  const entries = Object.entries(suite);
  if (entries.length === 0 || entries.length > MOST_CASES) {
    throw new InputError(`a suite needs from 1 to ${MOST_CASES} cases, and this has ${entries.length}`);
  }
  return new Map(entries.map(([name, given]) => [name, checkedCase(name, given)]));
}

function checkedCase(name: string, given: BenchCase | (() => unknown) | undefined): BenchCase {
  if (typeof given === 'function') return { run: given };
  const refuse = (problem: string) => new InputError(`case ${quote(name)} ${problem}`);
  if (typeof given?.run !== 'function') throw refuse('must be a function, or an object with a run function');
  for (const [key, value] of Object.entries(given)) {
    const rule = RULES.get(key);
    if (!rule) throw refuse(`has an ${unknownName('setting', key, [...RULES.keys()]).message}`);
    if (value !== undefined && !rule[1](value)) throw refuse(`needs ${key} to be ${rule[0]}`);
  }
  return given;
}
