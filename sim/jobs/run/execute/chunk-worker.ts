// The entry point of a pool thread.
import { Console } from 'node:console';
import { deserialize } from 'node:v8';
import { importModel, type ModelSource } from '../plan/load-model.ts';
import { jobComputer } from './compute-visits.ts';
import type { Chunk, ChunkResult, Job } from './job.ts';

export interface ChunkTask {
  jobId: number;
  /** A serialised `{ source, job }` in shared memory: a job may hold a large map, and is not copied for each chunk. */
  sharedJob: Uint8Array;
  chunk: Chunk;
  cursor: Float64Array;
}

const MOST_KEPT_JOBS = 4;
const computers = new Map<number, ReturnType<typeof jobComputer>>();

// Standard output is for results, so whatever a model logs goes to standard error.
globalThis.console = new Console(process.stderr);

export default async function computeTask({ jobId, sharedJob, chunk, cursor }: ChunkTask): Promise<ChunkResult> {
  if (!computers.has(jobId)) {
    const { source, job }: { source: ModelSource; job: Job } = deserialize(sharedJob);
    if (computers.size === MOST_KEPT_JOBS) computers.delete(computers.keys().next().value!);
    computers.set(jobId, jobComputer(await importModel(source), job));
  }
  return computers.get(jobId)!(chunk, cursor);
}
