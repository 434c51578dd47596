// The loop in which a run spends its time.

import type { Outcome } from '../../../../core/model/model.ts';
import type { ChanceWatcher } from '../../../../core/random/chance-watcher.ts';
import type { Stream } from '../../../../core/random/random.ts';
import type { Columns } from '../../../../core/stats/record/columns.ts';
import type { CurveSink, Curves } from '../../../../core/stats/record/curves.ts';
import { type Chunk, CURSOR } from '../job.ts';
import { checkOutcome, isPromise, type Point, playTrial } from '../point.ts';
import type { Violations } from './violations.ts';

export interface Recording {
  cursor: Float64Array;
  random: Stream;
  watcher: ChanceWatcher | undefined;
  outcomes: Columns;
  violations: Violations;
  curves: Curves<CurveSink> | undefined;
  /** Passes each outcome on to pairs, ratios and rows, if there are any. */
  relay: ((outcome: Outcome, trial: number) => void) | undefined;
}

/** Stays synchronous for as long as the model does. */
export function runTrials(point: Point, { start, end }: Chunk, recording: Recording): Promise<void> | undefined {
  const { model, params, setup } = point;
  const { cursor, random, outcomes, violations, curves, relay } = recording;
  for (let trial = start; trial < end; trial++) {
    cursor[CURSOR.trial] = trial;
    random.restart(trial);
    const outcome = model.trial!(params, random, setup, curves);
    if ((outcome?.constructor as unknown) !== Object) {
      if (isPromise(outcome)) return awaitTrials(point, { start: trial, end }, recording, outcome);
      checkOutcome(outcome);
    }
    curves?.endTrial();
    outcomes.addOutcome(outcome, trial);
    violations.check(outcome, trial);
    relay?.(outcome, trial);
  }
  return undefined;
}

/** `first` is the first trial, which is under way. */
async function awaitTrials(point: Point, { start, end }: Chunk, recording: Recording, first: unknown): Promise<void> {
  const { cursor, watcher, outcomes, violations, curves, relay } = recording;
  for (let trial = start; trial < end; trial++) {
    cursor[CURSOR.trial] = trial;
    const outcome = trial === start ? checkOutcome(await first) : await playTrial(point, trial, curves, watcher);
    curves?.endTrial();
    outcomes.addOutcome(outcome, trial);
    violations.check(outcome, trial);
    relay?.(outcome, trial);
  }
}
