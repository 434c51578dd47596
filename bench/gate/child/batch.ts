// Kept apart from all else, so that a process can load a fresh copy whose call sites no other case has been through.
import type { BenchCase } from '../define-bench.ts';

/** Makes a number of calls of a case in a row. */
export interface Batch {
  isAsync: boolean;
  run(calls: number): void | Promise<void>;
  /** Must come before each call, and is no part of its cost. */
  prepareCall: (() => unknown) | undefined;
}

/** Every result is stored here. Other modules could read it, so the compiler cannot drop the work behind it. */
export const sink: { result: unknown } = { result: undefined };

/** Calls the case once, to learn whether it returns a promise. */
export async function batchOf(benchCase: BenchCase, state: unknown): Promise<Batch> {
  await benchCase.beforeEach?.(state);
  const first = benchCase.run(state);
  const isAsync = typeof (first as PromiseLike<unknown> | undefined)?.then === 'function';
  sink.result = await first;

  function runPlain(calls: number): void {
    for (let call = 0; call < calls; call++) sink.result = benchCase.run(state);
  }
  async function runAwaiting(calls: number): Promise<void> {
    for (let call = 0; call < calls; call++) sink.result = await benchCase.run(state);
  }
  function prepareCall(): unknown {
    return benchCase.beforeEach!(state);
  }
  return { isAsync, run: isAsync ? runAwaiting : runPlain, prepareCall: benchCase.beforeEach && prepareCall };
}
