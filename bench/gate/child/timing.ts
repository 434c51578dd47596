import type { CaseTiming } from '../documents.ts';
import { median } from '../statistics/median.ts';
import type { Batch } from './batch.ts';
import { type Meter, metered } from './meter.ts';
import { queuedSeconds } from './process-meters.ts';

const WARMUP_BATCH_SECONDS = 0.002;
const CLOCK_TICK_SECONDS = 1e-9;
// tinybench reads the clock around each sample, so a sample must be long beside the clock's own cost.
const SAMPLE_SECONDS = 0.0002;

/** Leaves out the time for which other programs kept this thread off the processor. */
const stopwatch: Meter = () => {
  const queuedBefore = queuedSeconds();
  const startMs = performance.now();
  return () => {
    const seconds = (performance.now() - startMs) / 1000;
    const queued = queuedSeconds() - queuedBefore;
    // A wait longer than the whole stretch began outside it.
    return Math.max(queued < seconds ? seconds - queued : seconds, CLOCK_TICK_SECONDS);
  };
};

export function secondsOf(batch: Batch, calls: number): Promise<number> {
  return metered(batch, calls, stopwatch);
}

/**
 * Runs many short batches, because V8 switches to optimised code best between calls. Resolves to the median time of
 * a call in the later half of them, with its preparation: it serves to size batches.
 */
export async function warmUp(batch: Batch, seconds: number): Promise<number> {
  const secondsPerCall: number[] = [];
  for (let calls = 1, spent = 0; spent < seconds; ) {
    const stop = batch.prepareCall && stopwatch();
    const timed = await secondsOf(batch, calls);
    const batchSeconds = stop ? stop() : timed;
    spent += batchSeconds;
    secondsPerCall.push(batchSeconds / calls);
    calls = Math.ceil(calls * Math.min(WARMUP_BATCH_SECONDS / batchSeconds, 2));
  }
  return median(secondsPerCall.slice(secondsPerCall.length >> 1));
}

export async function sample(
  batch: Batch,
  roughSecondsPerCall: number,
  seconds: number,
): Promise<CaseTiming['processes'][number]> {
  const { Bench } = await import('tinybench');
  const calls = Math.ceil(SAMPLE_SECONDS / roughSecondsPerCall);
  const bench = new Bench({ time: seconds * 1000, iterations: 1, warmup: false, throws: true });
  async function timeWithoutPreparation() {
    const startMs = performance.now();
    const overriddenDuration = 1000 * (await secondsOf(batch, calls));
    return { overriddenDuration, overriddenIterationCost: performance.now() - startMs };
  }
  if (batch.prepareCall) bench.add('case', timeWithoutPreparation, { async: true });
  else bench.add('case', () => batch.run(calls), { async: batch.isAsync });
  const { result } = (await bench.run())[0]!;
  if (result.state !== 'completed') throw new Error(`tinybench ended as ${result.state}`);
  const perCall = (ms: number) => ms / 1000 / calls;
  return {
    secondsPerCall: perCall(result.latency.mean),
    callsPerSample: calls,
    samples: result.latency.samplesCount,
    p50Seconds: perCall(result.latency.p50),
    p99Seconds: perCall(result.latency.p99),
  };
}
