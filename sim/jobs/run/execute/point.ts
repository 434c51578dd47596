import { RunError } from '../../../core/input/errors.ts';
import type { AnyModel, Batch, Outcome } from '../../../core/model/model.ts';
import { slotOf, stepAfter, type Timeline } from '../../../core/model/timeline.ts';
import { earlierVersionIn } from '../../../core/model/versions.ts';
import type { Params } from '../../../core/parameters/resolve.ts';
import { apartFromHost, interceptMathRandom, seedMathRandom } from '../../../core/random/math-random.ts';
import { type Random, Stream } from '../../../core/random/random.ts';
import { type StreamKey, streamKey } from '../../../core/random/stream-key.ts';
import { isPromise } from '../../../core/soon.ts';
import { flatOutcome } from '../../../core/stats/record/flat-outcome.ts';
import { type Chunk, CURSOR, type Job } from './job.ts';

/** A model made ready at one point of a sweep. */
export interface Point {
  model: AnyModel;
  params: Params;
  setup: unknown;
  key: StreamKey;
}

/** For plays whose curves nobody reads. A model that counts on its timeline would throw without one. */
export const IDLE_TIMELINE: Timeline = { record: (step) => stepAfter(slotOf(step)) };

/** `random` is what `Math.random` follows in `prepare`. */
export async function preparePoint(
  model: AnyModel,
  job: Job,
  index: number,
  random: Random = new Stream(streamKey('prepare', streamKey(job.seed)), 0),
): Promise<Point> {
  // Frozen, because a trial that changed them would make results depend on how trials were shared out.
  const params = deepFreeze(job.points[index]!);
  // The points of a batch model are compared as independent samples, so they must be.
  const key = model.batch && index > 0 ? streamKey(`point ${index}`, streamKey(job.seed)) : streamKey(job.seed);
  const earlier = job.version === undefined ? undefined : earlierVersionIn(model, job.version);
  const setup = model.prepare && (await drawingFrom(random, () => model.prepare!(params, job.files, earlier)));
  const played = job.layer ? (await import('../../../game/layers.ts')).layered(model, job.layer, params) : model;
  return { model: played, params, setup, key };
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Runs a user's code with `Math.random` following `random`. */
export async function drawingFrom<T>(random: Random, work: () => T): Promise<Awaited<T>> {
  interceptMathRandom();
  seedMathRandom(random);
  try {
    const result = apartFromHost(work);
    // Without a pause for code that needs none, so that the caller's other tasks never draw from a trial's stream.
    return (isPromise(result) ? await result : result) as Awaited<T>;
  } finally {
    seedMathRandom(undefined);
  }
}

/** One trial's outcome. */
export function playTrial(point: Point, trial: number, timeline?: Timeline): Promise<Outcome> {
  const { model, params, setup, key } = point;
  const random = new Stream(key, trial);
  return drawingFrom(random, () =>
    model.batch
      ? [...batchOutcomes(point, model.batch, { start: trial, end: trial + 1 })][0]
      : model.trial(params, random, setup, timeline),
  ).then(checkOutcome);
}

/**
 * Throws if a trial gives two outcomes when it is played twice in a row. State that cycles is then one step further on,
 * whatever its period, where after a whole run it may have come round again.
 */
export async function playEachTwice(point: Point, { start, end }: Chunk, cursor: Float64Array): Promise<void> {
  const play = async (trial: number) => JSON.stringify(flatOutcome(await playTrial(point, trial, IDLE_TIMELINE)));
  // A batch model makes each trial from the start of its block.
  for (let trial = start; trial < (point.model.batch ? start + 1 : end); trial++) {
    cursor[CURSOR.trial] = trial;
    const first = await play(trial);
    if (first !== (await play(trial))) throw new RunError('it gave two outcomes when it was played twice');
  }
}

/** The outcomes of a range of a batch model's trials, one by one. */
export function* batchOutcomes(
  point: Point,
  batch: Batch<unknown, Outcome>,
  { start, end }: Chunk,
): Generator<Outcome> {
  const { blockTrials } = batch;
  for (let block = Math.floor(start / blockTrials); block * blockTrials < end; block++) {
    let trial = block * blockTrials;
    for (const outcome of batch.outcomes(point.setup, blockStream(point, block), Math.min(blockTrials, end - trial))) {
      if (trial++ >= start) yield outcome;
    }
  }
}

export function blockStream({ key }: Point, block: number): Stream {
  const random = new Stream(key, block);
  seedMathRandom(random);
  return random;
}

export function checkOutcome(outcome: unknown): Outcome {
  if (typeof outcome === 'object' && outcome !== null && !Array.isArray(outcome)) return outcome as Outcome;
  throw new RunError(`trial() must return an object of outcomes, such as { score: 3 }, not ${JSON.stringify(outcome)}`);
}
