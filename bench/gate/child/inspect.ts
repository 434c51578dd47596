// What is worth knowing of a warm case besides its cost. Both findings are set against a case that does nothing.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { median } from '../statistics/median.ts';
import type { Batch } from './batch.ts';
import { freshBatch, type Meter, metered } from './meter.ts';
import { secondsOf } from './timing.ts';

const ROUNDS = 5;
const ROUND_SECONDS = 0.005;
const MOST_PREPARED_CALLS = 200;
// No empty call takes this long, whatever the machine.
const SURELY_WORK_SECONDS = 1e-6;
const EMPTY = { warmUpRounds: 20, mostRatio: 1.25, slackSeconds: 0.5e-9 };

export interface Findings {
  bytesPerCall: number;
  /** It takes no longer than an empty function, so the compiler has probably dropped its work. */
  looksEmpty: boolean;
}

/** The growth of the heap and of buffers, plus whatever was collected meanwhile. */
const allocationMeter: Meter = () => {
  const bytesInUse = () => {
    const { used_heap_size, external_memory } = getHeapStatistics();
    return used_heap_size + external_memory;
  };
  const collections = new GCProfiler();
  collections.start();
  const before = bytesInUse();
  return () => {
    let bytes = bytesInUse() - before;
    for (const { beforeGC, afterGC } of collections.stop().statistics) {
      const [full, swept] = [beforeGC.heapStatistics, afterGC.heapStatistics];
      bytes += full.usedHeapSize + full.externalMemory - swept.usedHeapSize - swept.externalMemory;
    }
    return bytes;
  };
};

export async function inspect(batch: Batch, roughSecondsPerCall: number): Promise<Findings> {
  const nothing = () => {};
  const run = batch.isAsync ? async () => {} : nothing;
  const empty = await freshBatch(batch.prepareCall ? { run, beforeEach: nothing } : { run }, undefined);
  const calls = Math.min(
    Math.ceil(ROUND_SECONDS / roughSecondsPerCall),
    batch.prepareCall ? MOST_PREPARED_CALLS : Infinity,
  );
  for (let round = 0; round < EMPTY.warmUpRounds; round++) await secondsOf(empty, Math.ceil(calls / ROUNDS));

  const [extraBytes, seconds, emptySeconds]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < (roughSecondsPerCall < ROUND_SECONDS * ROUNDS ? ROUNDS : 1); round++) {
    extraBytes.push((await metered(batch, calls, allocationMeter)) - (await metered(empty, calls, allocationMeter)));
    if (!batch.prepareCall && roughSecondsPerCall > SURELY_WORK_SECONDS) continue;
    seconds.push((await secondsOf(batch, calls)) / calls);
    emptySeconds.push((await secondsOf(empty, calls)) / calls);
  }
  const mostSeconds = Math.min(...emptySeconds) * EMPTY.mostRatio + EMPTY.slackSeconds;
  return {
    bytesPerCall: Math.max(Math.round(median(extraBytes) / calls), 0),
    looksEmpty: Math.min(...seconds) < Math.min(mostSeconds, SURELY_WORK_SECONDS),
  };
}
