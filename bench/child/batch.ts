import type { BenchCase } from '../define-bench.ts';
import { queuedSeconds } from './process-meters.ts';

const WARMUP_BATCH_SECONDS = 0.002;
const CLOCK_TICK_SECONDS = 1e-7;

/** Makes a number of calls of a case in a row. */
export interface Batch {
  isAsync: boolean;
  run(calls: number): void | Promise<void>;
}

/** Every result is stored here. Other modules could read it, so the compiler cannot drop the work behind it. */
export const sink: { result: unknown } = { result: undefined };

/** Calls the case once, to learn whether it returns a promise. */
export async function batchOf(benchCase: BenchCase, state: unknown): Promise<Batch> {
  const first = benchCase.run(state);
  const isAsync = typeof (first as PromiseLike<unknown> | undefined)?.then === 'function';
  sink.result = await first;

  function runPlain(calls: number): void {
    for (let call = 0; call < calls; call++) sink.result = benchCase.run(state);
  }
  async function runAwaiting(calls: number): Promise<void> {
    for (let call = 0; call < calls; call++) sink.result = await benchCase.run(state);
  }
  return { isAsync, run: isAsync ? runAwaiting : runPlain };
}

/** The time that some calls take, less the time for which other programs kept this thread off the processor. */
export async function secondsOf(batch: Batch, calls: number): Promise<number> {
  const queuedBefore = queuedSeconds();
  const startMs = performance.now();
  if (batch.isAsync) await batch.run(calls);
  else batch.run(calls);
  const seconds = (performance.now() - startMs) / 1000;
  const queued = queuedSeconds() - queuedBefore;
  // A wait longer than the whole batch began outside it.
  return Math.max(queued < seconds ? seconds - queued : seconds, CLOCK_TICK_SECONDS);
}

/**
 * Runs many short batches, because V8 switches to optimised code best between calls. Resolves to the median time of
 * a call in the later half of them.
 */
export async function warmUp(batch: Batch, seconds: number): Promise<number> {
  const secondsPerCall: number[] = [];
  for (let calls = 1, spent = 0; spent < seconds; ) {
    const batchSeconds = await secondsOf(batch, calls);
    spent += batchSeconds;
    secondsPerCall.push(batchSeconds / calls);
    calls = Math.ceil(calls * Math.min(WARMUP_BATCH_SECONDS / batchSeconds, 2));
  }
  const later = secondsPerCall.slice(secondsPerCall.length >> 1).sort((a, b) => a - b);
  return later[later.length >> 1]!;
}
