// The loop in which a run spends its time.

import { compile, readFields } from '../../../../core/compile.ts';
import { type Invariant, readBroken } from '../../../../core/model/invariant.ts';
import type { Batch, Outcome, Tally } from '../../../../core/model/model.ts';
import type { Params } from '../../../../core/parameters/resolve.ts';
import type { Stream } from '../../../../core/random/random.ts';
import { isPromise } from '../../../../core/soon.ts';
import type { Columns } from '../../../../core/stats/record/columns.ts';
import type { CurveSink, Curves } from '../../../../core/stats/record/curves.ts';
import { flatOutcome } from '../../../../core/stats/record/flat-outcome.ts';
import type { Violation } from '../../../../core/stats/summary/summary.ts';
import { brokenAt } from '../../../../game/trial.ts';
import { type Chunk, CURSOR } from '../job.ts';
import { blockStream, checkOutcome, type Point, playTrial } from '../point.ts';

const TRIALS_BEFORE_SHAPING = 200;
/** After an outcome of another shape, the shaped loop is entered again at a multiple of this. */
const RETRY_SHAPE = 32;
const MOST_SHAPED_LINES = 24;

export interface Recording {
  cursor: Float64Array;
  random: Stream;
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
  let runShaped: ShapedLoop | undefined;
  for (let trial = start; trial < end; trial++) {
    let outcome: Outcome;
    if (runShaped && trial % RETRY_SHAPE === 0) [trial, outcome] = runShaped(trial, end - 1);
    else {
      cursor[CURSOR.trial] = trial;
      random.restart(trial);
      outcome = model.trial!(params, random, setup, curves);
    }
    if ((outcome?.constructor as unknown) !== Object) {
      if (isPromise(outcome)) return awaitTrials(point, { start: trial, end }, recording, outcome);
      checkOutcome(outcome);
    }
    curves?.endTrial();
    outcomes.addOutcome(outcome, trial);
    relay?.(outcome, trial);
    // Last, here and wherever a trial is recorded, since an invariant may change the outcome by mistake.
    violations.check(outcome, trial);
    if (trial === start + TRIALS_BEFORE_SHAPING) runShaped = shapedLoop(point, recording, outcome);
  }
  return undefined;
}

/** Records trials up to `last`, or to one whose outcome has another shape. That one it only plays, and gives back. */
type ShapedLoop = (first: number, last: number) => [trial: number, outcome: Outcome];

/** The loop of `runTrials`, with a line for each field of outcomes like this one, and for each invariant. */
function shapedLoop(point: Point, recording: Recording, outcome: Outcome): ShapedLoop | undefined {
  const names = Object.keys(outcome);
  const { checks } = recording.violations;
  if (names.length + checks.length > MOST_SHAPED_LINES || flatOutcome(outcome) !== outcome) return undefined;
  if (names.some((name) => name in Object.prototype)) return undefined;
  const columns = names.map((name) => recording.outcomes.named(name));
  const lines = <Item>(items: Item[], write: (place: number, item: Item) => string) =>
    items.map((item, place) => write(place, item)).join('\n');
  const giveBack = 'return [trial, outcome]';
  const loop = compile<(...parts: unknown[]) => ReturnType<ShapedLoop>>(
    'point, recording, columns, first, last',
    `const { model, params, setup } = point;
    const { cursor, random, violations, curves, relay } = recording;
    ${lines(columns, (at) => `const column${at} = columns[${at}];`)}
    ${lines(checks, (at) => `const check${at} = violations.checks[${at}];`)}
    for (let trial = first, verdict; ; trial++) {
      random.restart((cursor[${CURSOR.trial}] = trial));
      const outcome = model.trial(params, random, setup, curves);
      if (trial === last || outcome?.constructor !== Object) ${giveBack};
      ${readFields('outcome', names, giveBack)}
      ${lines(names, (at) => `if (typeof value${at} === 'object' && value${at} && !Array.isArray(value${at})) ${giveBack};`)}
      curves?.endTrial();
      ${lines(columns, (at, column) => column.sourceToAdd(`column${at}`, `value${at}`))}
      relay?.(outcome, trial);
      ${lines(checks, (at) => `if ((verdict = check${at}(outcome, params)) !== true) violations.note(${at}, verdict, outcome, trial);`)}
    }`,
  );
  return loop && ((first, last) => loop(point, recording, columns, first, last));
}

/** `first` is the first trial, which is under way. */
async function awaitTrials(point: Point, { start, end }: Chunk, recording: Recording, first: unknown): Promise<void> {
  const { cursor, outcomes, violations, curves, relay } = recording;
  for (let trial = start; trial < end; trial++) {
    cursor[CURSOR.trial] = trial;
    const outcome = trial === start ? checkOutcome(await first) : await playTrial(point, trial, curves);
    curves?.endTrial();
    outcomes.addOutcome(outcome, trial);
    relay?.(outcome, trial);
    violations.check(outcome, trial);
  }
}

/** Each value is credited to the first trial of its block; `locateTrials` finds the very trial once the run is over. */
export function tallyBlocks(
  point: Point,
  batch: Batch<unknown, Outcome>,
  chunk: Chunk,
  cursor: Float64Array,
  outcomes: Columns,
): void {
  const { blockTrials } = batch;
  for (let block = Math.floor(chunk.start / blockTrials); block * blockTrials < chunk.end; block++) {
    const first = block * blockTrials;
    cursor[CURSOR.trial] = Math.max(first, chunk.start);
    const tallyFirst = (count: number, tally: Tally) =>
      batch.tally(point.setup, blockStream(point, block), count, tally);
    // A chunk may begin inside a block. Its share is the block up to its end, less the block up to its start.
    const surplus = new Map<string, number>();
    const keyOf = (name: string, value: unknown) => JSON.stringify([name, value]);
    if (chunk.start > first) {
      tallyFirst(chunk.start - first, (name, value, times) => {
        surplus.set(keyOf(name, value), (surplus.get(keyOf(name, value)) ?? 0) + times);
      });
    }
    tallyFirst(Math.min(blockTrials, chunk.end - first), (name, value, times) => {
      const earlier = surplus.size > 0 ? Math.min(times, surplus.get(keyOf(name, value)) ?? 0) : 0;
      if (earlier > 0) surplus.set(keyOf(name, value), surplus.get(keyOf(name, value))! - earlier);
      const column = outcomes.named(name);
      if (times > earlier) column.addRepeated(value, times - earlier, first);
    });
  }
}

/** Checks the invariants of one point over one chunk. */
export class Violations {
  readonly found = new Map<string, Violation>();
  readonly names: string[];
  readonly checks: Invariant<Outcome, Params>[];
  readonly #params: Params;

  constructor({ model, params }: Point) {
    this.names = Object.keys(model.invariants ?? {});
    this.checks = Object.values(model.invariants ?? {});
    this.#params = params;
  }

  check(outcome: Outcome, trial: number): void {
    const checks = this.checks;
    for (let index = 0; index < checks.length; index++) {
      const value = checks[index]!(outcome, this.#params);
      if (value !== true) this.note(index, value, outcome, trial);
    }
  }

  note(index: number, value: unknown, outcome: Outcome, trial: number): void {
    const name = this.names[index]!;
    const broken = readBroken(name, value);
    const earlier = this.found.get(name);
    if (earlier) earlier.count++;
    else this.found.set(name, { count: 1, firstTrial: trial, ...(brokenAt(outcome, name) ?? broken) });
  }
}
