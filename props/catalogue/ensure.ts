import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'fast-check';
import { InputError } from '../../sim/core/input/errors.ts';

// node:assert would do, but its messages are diffs of many lines, where a counterexample wants one.

/** `describe` is called only on failure, which keeps a check inside a hot loop cheap. */
export function ensure(holds: boolean, describe: () => string): asserts holds {
  if (!holds) throw new Error(describe());
}

export function ensureEqual(what: string, actual: unknown, expected: unknown): void {
  ensure(isDeepStrictEqual(actual, expected), () => `${what}: ${firstDifference(actual, expected)}`);
}

export function ensureClose(what: string, actual: number, expected: number, tolerance = 1e-9): void {
  ensure(Math.abs(actual - expected) <= tolerance, () => `${what}: got ${actual}, expected ${expected}`);
}

/**
 * That `total`, a sum of `trials` independent amounts from 0 to 1, fits their `mean`. By Bernstein's inequality a fair
 * sum fails this less than once in 10¹³ times, so no soak raises a false alarm.
 */
export function ensureLikely(what: string, total: number, trials: number, mean: number): void {
  const third = Math.log(2e13) / 3;
  const margin = third + Math.sqrt(third * third + 6 * third * trials * mean * (1 - mean));
  ensureClose(`${what} in ${trials} trials`, total, trials * mean, margin);
}

function firstDifference(actual: unknown, expected: unknown): string {
  if (isObject(actual) && isObject(expected)) {
    const keys = Object.keys({ ...actual, ...expected });
    const key = keys.find((key) => !isDeepStrictEqual(actual[key], expected[key]));
    if (key !== undefined) return `${key}: ${firstDifference(actual[key], expected[key])}`;
  }
  return `got ${stringify(actual)}, expected ${stringify(expected)}`;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Whether `attempt` raises our own input error. Any other error is a bug, and passes through. */
export function isRefused(attempt: () => unknown): boolean {
  try {
    attempt();
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}
