import { messageOf } from '../../../core/input/errors.ts';
import { onThisThread, sharedCursor, type Workers } from '../../../host/pool.ts';
import { chunkPool } from '../head-start.ts';
import type { Plan } from '../plan/plan.ts';
import { type ChunkWork, chunkPerformer, VISIT_SLOT } from './compute-chunk.ts';
import { type Chunk, type ChunkResult, CURSOR, type Executor, type Job, type Place } from './job.ts';

export type ChunkWorkers = Workers<Chunk, ChunkResult>;

const CHUNK_SECONDS = 0.05;
const NOT_STARTED = -1;

export function jobOf(plan: Plan, seed: string, rows: boolean): Job {
  return {
    seed,
    version: plan.version,
    points: plan.points,
    files: plan.files,
    rows,
    ratios: plan.ratios,
    layer: plan.layer,
  };
}

export async function startExecutor(plan: Plan, job: Job, notice = (_message: string) => {}): Promise<Executor> {
  if (!plan.redis) return localExecutor(plan, job);
  const { startRedisExecutor } = await import('../distribute/coordinator.ts');
  return startRedisExecutor(plan.redis, plan, job, notice);
}

function localExecutor({ model, source, workers: count }: Plan, job: Job): Executor {
  const workers: ChunkWorkers = source
    ? chunkPool(count).workersFor({ source, job } satisfies ChunkWork)
    : onThisThread(chunkPerformer(model, job));
  return {
    workers: () => workers.count,
    window: () => (source ? 2 * count : 1),
    chunkSeconds: CHUNK_SECONDS,
    execute: (chunk) => computeOn(workers, chunk),
    findStuckTrial: () => workers.findStuck().then((cursor) => cursor && placeOf(cursor)),
    close: () => workers.close(),
  };
}

/** A chunk that cannot be computed is a fault of the trial that it had reached. Rejects only once `signal` aborts. */
export async function computeOn(workers: ChunkWorkers, chunk: Chunk, signal?: AbortSignal): Promise<ChunkResult> {
  const cursor = sharedCursor([NOT_STARTED, (chunk.visits?.[0] ?? chunk).start, 0]);
  try {
    return await workers.run(chunk, { cursor, signal });
  } catch (error) {
    signal?.throwIfAborted();
    return { fault: { ...placeOf(cursor), message: messageOf(error), frames: [] } };
  }
}

function placeOf(cursor: Float64Array): Place {
  return { point: Math.max(cursor[CURSOR.point]!, cursor[VISIT_SLOT]!), trial: cursor[CURSOR.trial]! };
}
