import { RunError } from '../../../core/input/errors.ts';
import { brokenInvariants } from '../../../core/model/invariant.ts';
import type { AnyModel, FlatOutcome, Outcome } from '../../../core/model/model.ts';
import { pointMaker } from '../../../core/parameters/resolve.ts';
import { Stream } from '../../../core/random/random.ts';
import { Columns } from '../../../core/stats/record/columns.ts';
import { flatOutcome } from '../../../core/stats/record/flat-outcome.ts';
import { type PointSummary, RunSize } from '../../../core/stats/summary/summary.ts';
import { Unsolved } from '../../../game/best.ts';
import { GameThrew } from '../../../game/play.ts';
import type { Perform } from '../../../host/thread.ts';
import { userFrames } from '../../../host/user-code/import-bundle.ts';
import { describeThrown } from '../../../host/user-code/thrown.ts';
import { importModel, type ModelSource } from '../plan/load-model.ts';
import { type Chunk, type ChunkResult, CURSOR, type Job, type Sample, type TrialFault, type Visit } from './job.ts';
import { batchOutcomes, drawingFrom, type Point, playEachTwice, playTrial, preparePoint } from './point.ts';
import { FirstPoint } from './trials/pairing.ts';
import { summarisePoint } from './trials/summarise-point.ts';
import { vetTrials } from './vet-game.ts';

/** The slot of a cursor that says which visit is running. */
export const VISIT_SLOT = CURSOR.length;

// A setup may hold large buffers, so a wide sweep keeps only its first few between chunks.
const MOST_KEPT_POINTS = 16;
// Nobody reads more curves than this, and they must not make a wide sweep too large to run.
const MOST_POINTS_WITH_CURVES = 250;

export interface ChunkWork {
  source: ModelSource;
  job: Job;
}

/** The service that computes chunks on a pool's threads. */
export default async function serveChunks({ source, job }: ChunkWork): Promise<Perform<Chunk, ChunkResult>> {
  return chunkPerformer(await importModel(source), job);
}

export function chunkPerformer(model: AnyModel, job: Job): Perform<Chunk, ChunkResult> {
  const compute = job.study ? visitComputer(model, job, job.study) : chunkComputer(model, job);
  return (chunk, { cursor }) => compute(chunk, cursor);
}

/** Computes the chunks of one job. What a chunk adds to those before it depends on nothing but the job and the chunk. */
export function chunkComputer(
  model: AnyModel,
  job: Job,
): (chunk: Chunk, cursor?: Float64Array) => Promise<ChunkResult> {
  const kept: Point[] = [];
  const hasCurves = job.points.length <= MOST_POINTS_WITH_CURVES;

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
        const parts = { cursor, outcomes, firstPoint, rows: rows[index], ratios: job.ratios, hasCurves };
        summaries.push(await summarisePoint(point, index, { start: chunk.start, end }, parts));
        if (model.game && !chunk.again) await vetTrials(point, index, { start: chunk.start, end }, cursor);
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
  if (error instanceof Unsolved) return { point, trial, message: error.message, frames: [], isRefusal: true };
  if (error instanceof GameThrew) {
    const message = `${error.message}: ${describeThrown(error.cause)}`;
    return { point, trial, message, frames: userFrames(error.cause) };
  }
  if (error instanceof RunError) return { point, trial, message: error.message, frames: [] };
  return { point, trial, message: describeThrown(error), frames: userFrames(error) };
}

// The chunks of a study. Only the varied values travel, and each worker makes the points from them, so the threads
// also share the cost of checking parameters and of `prepare`.
function visitComputer(model: AnyModel, job: Job, study: NonNullable<Job['study']>) {
  const makePoint = pointMaker(model, study, job.files);
  const jobAt = ({ values, seed }: Visit): Job => ({ ...job, seed, points: [makePoint(values)] });
  const computerAt = keepingLatest((visit) => chunkComputer(model, jobAt(visit)));
  const pointAt = keepingLatest((visit) => preparePoint(model, jobAt(visit), 0));

  return async ({ visits = [], sampled, again }: Chunk, cursor: Float64Array): Promise<ChunkResult> => {
    const startMs = performance.now();
    const summaries: PointSummary[] = [];
    const samples: Sample[] = [];
    for (const [index, visit] of visits.entries()) {
      cursor.set([0, visit.start]);
      cursor[VISIT_SLOT] = index;
      try {
        if (sampled === undefined) {
          const result = await computerAt(visit)({ ...visit, again }, cursor);
          if ('fault' in result) return { fault: { ...result.fault, point: index } };
          summaries.push(result.summaries[0]!);
        } else {
          if (again) await playEachTwice(await pointAt(visit), visit, cursor);
          samples.push(await sample(await pointAt(visit), visit, sampled, cursor));
        }
      } catch (error) {
        return { fault: describeFault(error, index, cursor[CURSOR.trial]!) };
      }
    }
    const seconds = (performance.now() - startMs) / 1000;
    return { summaries, rows: [], ...(sampled !== undefined && { samples }), seconds };
  };
}

function keepingLatest<Made>(make: (visit: Visit) => Made): (visit: Visit) => Made {
  const kept = new Map<string, Made>();
  return (visit) => {
    const key = JSON.stringify([visit.seed, visit.values]);
    if (!kept.has(key)) {
      if (kept.size === MOST_KEPT_POINTS) kept.delete(kept.keys().next().value!);
      kept.set(key, make(visit));
    }
    return kept.get(key)!;
  };
}

/** One metric, trial by trial. Summarising every outcome would cost more than a visit's few trials. */
async function sample(point: Point, visit: Visit, metric: string, cursor: Float64Array): Promise<Sample> {
  const { batch, invariants } = point.model;
  const result: Sample = { values: [] };
  const note = (outcome: Outcome): void => {
    const trial = visit.start + result.values.length;
    result.values.push(valueOfMetric(outcome, metric));
    const [broken] = brokenInvariants(invariants, outcome, point.params);
    if (broken) result.broken ??= { ...broken, trial };
    cursor[CURSOR.trial] = trial + 1;
  };
  if (batch) {
    await drawingFrom(new Stream(point.key, 0), () => {
      for (const outcome of batchOutcomes(point, batch, visit)) note(outcome);
    });
  } else {
    for (let trial = visit.start; trial < visit.end; trial++) note(await playTrial(point, trial));
  }
  return result;
}

function valueOfMetric(outcome: Outcome, metric: string): number | null {
  const flat = flatOutcome(outcome);
  const value = flat[metric];
  if (typeof value === 'number' || typeof value === 'boolean') return Number.isFinite(+value) ? +value : null;
  const labelled = Object.keys(flat).find((name) => typeof flat[name] === 'string' && metric.startsWith(`${name}.`));
  return labelled === undefined ? null : Number(metric === `${labelled}.${flat[labelled]}`);
}
