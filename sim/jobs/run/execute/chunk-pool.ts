import { serialize } from 'node:v8';
import { messageOf } from '../../../core/input/errors.ts';
import { sharedCursor, WatchedPool } from '../../../host/watched-pool.ts';
import type { ModelSource } from '../plan/load-model.ts';
import type { ChunkTask } from './chunk-worker.ts';
import { VISIT_SLOT } from './compute-visits.ts';
import { type Chunk, type ChunkResult, CURSOR, type Job, type Place } from './job.ts';

export type SharedJob = Pick<ChunkTask, 'jobId' | 'sharedJob'>;

const MOST_ATTEMPTS = 3;
const STUCK_AFTER_SECONDS = 0.25;
const NOT_STARTED = -1;

let lastJobId = 0;

export function shareJob(source: ModelSource, job: Job): SharedJob {
  const bytes = serialize({ source, job });
  const sharedJob = new Uint8Array(new SharedArrayBuffer(bytes.length));
  sharedJob.set(bytes);
  return { jobId: ++lastJobId, sharedJob };
}

/** Threads that compute the chunks of any job. */
export class ChunkPool {
  readonly #pool: WatchedPool<ChunkTask, ChunkResult>;

  static async start(workers: number): Promise<ChunkPool> {
    return new ChunkPool(await WatchedPool.start('sim/jobs/run/execute/chunk-worker.js', workers));
  }

  private constructor(pool: WatchedPool<ChunkTask, ChunkResult>) {
    this.#pool = pool;
  }

  /** Runs a chunk again when its thread dies. `signal` abandons it, even inside an endless loop. */
  async compute(job: SharedJob, chunk: Chunk, signal?: AbortSignal): Promise<ChunkResult> {
    for (let attempt = 1; ; attempt++) {
      const cursor = sharedCursor([NOT_STARTED, (chunk.visits?.[0] ?? chunk).start, 0]);
      const ending = await this.#pool.run({ ...job, chunk, cursor }, { signal });
      if ('reply' in ending) return ending.reply;
      if (attempt < MOST_ATTEMPTS) continue;
      const message = `its worker died ${MOST_ATTEMPTS} times (${messageOf(ending.error)})`;
      return { fault: { ...placeOf(cursor), message, frames: [] } };
    }
  }

  async findStuckTrial(): Promise<Place | undefined> {
    const stuck = await this.#pool.findStuck(STUCK_AFTER_SECONDS);
    return stuck && placeOf(stuck);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}

function placeOf(cursor: Float64Array): Place {
  return { point: Math.max(cursor[CURSOR.point]!, cursor[VISIT_SLOT]!), trial: cursor[CURSOR.trial]! };
}
