import { RunError } from '../../../core/input/errors.ts';
import type { AnyModel, FlatOutcome } from '../../../core/model/model.ts';
import { Columns } from '../../../core/stats/record/columns.ts';
import { type PointSummary, RunSize } from '../../../core/stats/summary/summary.ts';
import { GameThrew } from '../../../game/play.ts';
import { userFrames } from '../../../host/user-code/import-bundle.ts';
import { describeThrown } from '../../../host/user-code/thrown.ts';
import { type Chunk, type ChunkResult, CURSOR, type Job, type TrialFault } from './job.ts';
import { type Point, playEachTwice, preparePoint } from './point.ts';
import { ChanceScout } from './trials/chance-scout.ts';
import { FirstPoint } from './trials/pairing.ts';
import { summarisePoint } from './trials/summarise-point.ts';

// A setup may hold large buffers, so a wide sweep keeps only its first few between chunks.
const MOST_KEPT_POINTS = 16;
// Nobody reads more curves than this, and they must not make a wide sweep too large to run.
const MOST_POINTS_WITH_CURVES = 250;

/** Computes the chunks of one job. What a chunk adds to those before it depends on nothing but the job and the chunk. */
export function chunkComputer(
  model: AnyModel,
  job: Job,
): (chunk: Chunk, cursor?: Float64Array) => Promise<ChunkResult> {
  const kept: Point[] = [];
  const hasCurves = job.points.length <= MOST_POINTS_WITH_CURVES;
  const scouts: ChanceScout[] = [];

  return async (chunk, cursor = new Float64Array(CURSOR.length)) => {
    const startMs = performance.now();
    const firstPoint = job.points.length > 1 && !model.batch ? new FirstPoint(chunk.start) : undefined;
    const rows: FlatOutcome[][] = job.rows ? job.points.map(() => []) : [];
    const summaries: PointSummary[] = [];
    const size = new RunSize(job.points.length);
    let fault: TrialFault | undefined;
    // After a fault, later points still run the trials before it, so that the earliest is reported for any split.
    for (let index = 0, end = chunk.end; index < job.points.length && end > chunk.start; index++) {
      cursor.set([index, chunk.start]);
      try {
        const point = kept[index] ?? (await preparePoint(model, job, index));
        if (index < MOST_KEPT_POINTS) kept[index] = point;
        if (chunk.again) await playEachTwice(point, { start: chunk.start, end }, cursor);
        const outcomes = new Columns(job.points.length);
        scouts[index] ??= new ChanceScout(job.points.length);
        const parts = {
          cursor,
          outcomes,
          firstPoint,
          rows: rows[index],
          ratios: job.ratios,
          // What a scout remembers must come from trials that count.
          scout: chunk.again ? new ChanceScout(job.points.length) : scouts[index]!,
          hasCurves,
        };
        summaries.push(await summarisePoint(point, index, { start: chunk.start, end }, parts));
        // Merging these will refuse the run, so the other points need not fill the memory first.
        if (size.add(summaries.at(-1)!).excess()) break;
      } catch (error) {
        end = cursor[CURSOR.trial]!;
        fault = describeFault(error, index, end);
      }
    }
    return fault ? { fault } : { summaries, rows, seconds: (performance.now() - startMs) / 1000 };
  };
}

export function describeFault(error: unknown, point: number, trial: number): TrialFault {
  if (error instanceof GameThrew) {
    const message = `${error.message}: ${describeThrown(error.cause)}`;
    return { point, trial, message, frames: userFrames(error.cause) };
  }
  if (error instanceof RunError) return { point, trial, message: error.message, frames: [] };
  return { point, trial, message: describeThrown(error), frames: userFrames(error) };
}
