// A thread takes about as long to start as a job's own modules take to load, so a command begins both at once.
// This file must therefore import little.
import { blaming } from '../../core/input/option-error.ts';
import { Pool, workerCount } from '../../host/pool.ts';
import { startApart } from './apart.ts';
import { MODEL_FILE, type RunOptions } from './options.ts';

export type Threading = Pick<RunOptions, 'model' | 'workers' | 'exact' | 'redis'>;

const started = new Map<number, Pool>();

/** Threads that compute the chunks of any job. */
export function chunkPool(count: number): Pool {
  const pool = started.get(count) ?? new Pool('sim/jobs/run/execute/compute-chunk.js', count);
  started.delete(count);
  return pool;
}

/** Starts the threads that a job will ask for. Those that it does not take stay idle until the process ends. */
export function giveHeadStart({ model, workers, exact, redis }: Threading): void {
  if (MODEL_FILE.test(String(model))) void startApart();
  const count = blaming('workers', () => workerCount(workers));
  if (!exact && !redis) started.set(count, chunkPool(count));
}
