import { setImmediate as nextTurn } from 'node:timers/promises';
import type { LoadedModel } from '../plan/load-model.ts';
import { ChunkPool, shareJob } from './chunk-pool.ts';
import { jobComputer } from './compute-visits.ts';
import type { Executor, Job } from './job.ts';

const CHUNK_SECONDS = 0.05;

export async function startLocalExecutor({ model, source }: LoadedModel, job: Job, workers: number): Promise<Executor> {
  if (!source) {
    const compute = jobComputer(model, job);
    return {
      workers: () => 1,
      window: () => 1,
      chunkSeconds: CHUNK_SECONDS,
      // Pausing between chunks lets an abort or a timer through.
      execute: (chunk) => nextTurn().then(() => compute(chunk)),
      close: async () => {},
    };
  }
  const pool = await ChunkPool.start(workers);
  const shared = shareJob(source, job);
  return {
    workers: () => workers,
    window: () => 2 * workers,
    chunkSeconds: CHUNK_SECONDS,
    execute: (chunk) => pool.compute(shared, chunk),
    findStuckTrial: () => pool.findStuckTrial(),
    close: () => pool.close(),
  };
}
