import { RunError } from '../input/errors.ts';
import type { AnyModel, Outcome } from '../models/model.ts';
import type { Params } from '../models/parameters.ts';
import { Stream } from '../random/random.ts';
import { type StreamKey, streamKey } from '../random/stream-key.ts';
import type { Chunk, Job } from './job.ts';

/** A model made ready at one point of a sweep. */
export interface Point {
  model: AnyModel;
  params: Params;
  setup: unknown;
  key: StreamKey;
}

export function preparePoint(model: AnyModel, job: Job, index: number): Point {
  // Frozen, because a trial that changed them would make results depend on how trials were shared out.
  const params = deepFreeze(job.points[index]!);
  // The points of a batch model are compared as independent samples, so they must be.
  const key = model.batch && index > 0 ? streamKey(`point ${index}`, streamKey(job.seed)) : streamKey(job.seed);
  return { model, params, setup: model.prepare?.(params, job.files), key };
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The outcomes of a range of trials, one by one. */
export function* outcomesOf({ model, params, setup, key }: Point, { start, end }: Chunk): Generator<Outcome> {
  if (!model.batch) {
    for (let trial = start; trial < end; trial++)
      yield checkOutcome(model.trial(params, new Stream(key, trial), setup));
    return;
  }
  const { blockTrials } = model.batch;
  for (let block = Math.floor(start / blockTrials); block * blockTrials < end; block++) {
    let trial = block * blockTrials;
    for (const outcome of model.batch.outcomes(setup, new Stream(key, block), Math.min(blockTrials, end - trial))) {
      if (trial++ >= start) yield outcome;
    }
  }
}

export function checkOutcome(outcome: Outcome): Outcome {
  return (outcome?.constructor as unknown) === Object ? outcome : checkOtherOutcome(outcome);
}

function checkOtherOutcome(outcome: Outcome): Outcome {
  if (typeof outcome === 'object' && outcome !== null && !(outcome instanceof Promise) && !Array.isArray(outcome)) {
    return outcome;
  }
  if (outcome instanceof Promise) {
    outcome.catch(() => {});
    throw new RunError('trial() cannot be async; return the outcomes themselves');
  }
  throw new RunError(`trial() must return an object of outcomes, such as { score: 3 }, not ${JSON.stringify(outcome)}`);
}
