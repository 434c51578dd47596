import { PreconditionFailure, type PropertyFailure, type RunDetails } from 'fast-check';
import { CountedStream } from '../../sim/core/random/counted-stream.ts';
import { seedMathRandom, withRealCrypto } from '../../sim/core/random/math-random.ts';
import { streamKey } from '../../sim/core/random/stream-key.ts';
import type { Property } from '../define-props.ts';
import { describeError } from './describe-error.ts';
import { check } from './fast-checks.ts';
import { describeInput } from './inputs.ts';
import { type Subject, UnawaitedCheck } from './load.ts';
import { type Origin, runFrom, settle } from './loose-work.ts';
import { snapshot } from './snapshot.ts';
import { type Cursor, cutShort, type Finding, type Input, type Mistake } from './task.ts';

type Verdict = PreconditionFailure | PropertyFailure | null;

const LOOSE_WORK = 'work that the check did not await';

/** New inputs from a seed, or one that is given. */
export type Batch = { seed: number; runs: number } | { given: unknown; shrink: boolean };

export interface Watch {
  cursor: Cursor;
  /** No new input is checked after this time, unless none has been. */
  stopMs: number;
  shrinkSeconds: number;
  /** Told of each smaller failure, so that the smallest so far outlives a thread that hangs while shrinking. */
  onFinding(finding: Finding): void;
  /** Told of an error in a check's loose work that comes after its batch was answered for. */
  onLate: ((finding: Finding) => void) | undefined;
}

/** How to go over a batch again. */
interface Retry {
  /** From this draw on, each check waits for the work that it left, and fails if that does. */
  waitsFrom: number;
  /** Check only this: the input of that draw, or the one given. It is neither counted nor shrunk. */
  only?: { draw: number; given?: unknown };
}

interface Pass {
  outcome: Finding | Mistake | undefined;
  /** The smallest input whose check failed, and the draw that it came from. */
  failed?: { input: unknown; draw: number } | undefined;
  /** The earliest draw whose loose work threw, when nothing waited for it. */
  stray?: { finding: Finding; draw: number } | undefined;
  /** Whether any check came to its end. */
  hasChecked: boolean;
}

/** Checks one batch and shrinks any failure, which must then fail a second time. */
export async function checkBatch(subject: Subject, batch: Batch, watch: Watch): Promise<Finding | Mistake | undefined> {
  const runsBefore = watch.cursor.get('runs');
  const unhurried = { ...watch, stopMs: Infinity };
  let pass = await goOver(subject, batch, watch);
  // Waiting after every check would be slow, so it is done only once there is an error to pin down.
  const stray = pass.failed ? undefined : pass.stray;
  const waitsFrom = stray?.draw ?? Infinity;
  if (stray) {
    watch.cursor.set('runs', runsBefore);
    pass = await goOver(subject, batch, unhurried, { waitsFrom });
    if (!pass.outcome) return flaky(stray.finding);
  }
  const { outcome, failed } = pass;
  if (!failed || !outcome || 'mistake' in outcome) return outcome;
  // Only plain data is sure to be as it was before its check. Anything else is made anew.
  const only = { draw: failed.draw, ...(outcome.input!.encoded !== undefined && { given: failed.input }) };
  const second = await goOver(subject, batch, unhurried, { waitsFrom, only });
  return second.hasChecked && !second.outcome && !second.stray ? flaky(outcome) : outcome;
}

function flaky(finding: Finding): Finding {
  const message = `${finding.message}\nIt passed on a second try, so the check depends on more than its input`;
  return { ...finding, reason: 'flaky', message };
}

/** Has fast-check run one batch and shrink any failure, while the cursor follows each step. */
async function goOver({ property, maker }: Subject, batch: Batch, watch: Watch, retry?: Retry): Promise<Pass> {
  const { cursor } = watch;
  const { waitsFrom = Infinity, only } = retry ?? {};
  const settings = settingsOf(batch);
  // What `Math.random` follows in a check. It stays the same while an input shrinks.
  const luck = new CountedStream(streamKey(String(settings.seed)), 0);
  const timers: Origin['timers'] = new Set();
  const pass: Pass = { outcome: undefined, hasChecked: false };
  let finding: Finding | undefined;
  let mistake: Mistake | undefined;
  let isOver = false;
  let { stopMs } = watch;
  const enterCheck = () => cursor.enter(finding || only ? 'shrinking' : 'checking');
  const settled = () => settle(timers, () => cursor.beat());

  function run(input: unknown, context: unknown = {}): Verdict | Promise<Verdict> {
    if (mistake || (cursor.get('runs') > 0 && performance.now() > stopMs)) return new PreconditionFailure(true);
    enterCheck();
    const draw = only?.draw ?? cursor.get('draw');
    const generated = snapshot(input);
    luck.begin(draw + 1);
    seedMathRandom(withRealCrypto(luck));
    let isRecorded = false;
    let loose: PropertyFailure | undefined;

    function onError(error: unknown): boolean {
      if (isOver && !watch.onLate) return false;
      if (!isRecorded && draw >= waitsFrom) loose ??= { error };
      else if (isOver) watch.onLate?.(looseFinding(error, input));
      else if (!finding && draw < (pass.stray?.draw ?? Infinity)) {
        pass.stray = { finding: looseFinding(error, input), draw };
        if (!only) watch.onFinding(pass.stray.finding);
      }
      return true;
    }

    function record(own: Verdict): Verdict {
      const verdict = loose ?? own;
      isRecorded = pass.hasChecked = true;
      seedMathRandom(undefined);
      const isRefused = PreconditionFailure.isFailure(verdict);
      if (finding || 'given' in batch || (verdict && !isRefused)) generated.restore();
      else generated.discard();
      if (isRefused) return verdict;
      if (!finding && !only) cursor.set('runs', cursor.get('runs') + 1);
      if (verdict) recordFailure({ input, draw }, verdict.error, loose !== undefined);
      return verdict;
    }

    // `true` tells version 3 that its hooks have been run. Version 5 has none, and takes a context.
    const verdict: Verdict | Promise<Verdict> = runFrom({ timers, onError }, () =>
      Reflect.apply(property.run, property, [input, 'isAsync' in property || context]),
    );
    if (draw >= waitsFrom) return Promise.resolve(verdict).finally(settled).then(record);
    return verdict instanceof Promise ? verdict.then(record) : record(verdict);
  }

  function recordFailure(failed: NonNullable<Pass['failed']>, error: unknown, isLoose: boolean): void {
    if (error instanceof UnawaitedCheck) {
      mistake = { mistake: 'has an async check, which fc.property does not wait for: use fc.asyncProperty' };
      return;
    }
    if (!finding) stopMs = performance.now() + 1000 * watch.shrinkSeconds;
    const shrinks = finding ? finding.shrinks + 1 : 0;
    const input = { ...describeInput(failed.input), needsSeed: luck.draws > 0 };
    finding = {
      ...(isLoose ? crash(LOOSE_WORK, error) : { reason: 'falsified', ...describeError(error) }),
      shrinks,
      input,
    };
    pass.failed = failed;
    if (!only) watch.onFinding(finding);
  }

  const watched: Property = {
    isAsync: () => waitsFrom < Infinity || (property.isAsync?.() ?? true),
    generate(random, runId) {
      cursor.enter('generating');
      cursor.set('draw', cursor.get('draw') + 1);
      return property.generate(random, runId);
    },
    shrink: (value) => property.shrink(value),
    runBeforeEach() {
      enterCheck();
      return property.runBeforeEach?.();
    },
    run,
    runAfterEach: () => property.runAfterEach?.(),
  };

  cursor.set('draw', -1);
  try {
    const details = await check(maker, watched, only ? settingsForOne(batch, only) : settings);
    await settled();
    if (finding && details.interrupted) finding = cutShort(finding, `shrinking stopped after ${watch.shrinkSeconds} s`);
    pass.outcome = mistake ?? finding ?? (only ? undefined : failureAround(details, batch));
  } catch (error) {
    pass.outcome = mistake ?? finding ?? crash(cursor.phase === 'generating' ? 'its arbitrary' : 'a hook', error);
  }
  isOver = true;
  return pass;
}

function looseFinding(error: unknown, input: unknown): Finding {
  return { ...crash(LOOSE_WORK, error), input: describeInput(input) };
}

/** Makes an input of a batch again, without checking it. */
export async function drawAgain({ property, maker }: Subject, seed: number, draw: number): Promise<Input> {
  let input: unknown;
  const drawing: Property = {
    isAsync: () => true,
    generate(random, runId) {
      const value = property.generate(random, runId);
      input = value.value_;
      return value;
    },
    shrink: (value) => property.shrink(value),
    runBeforeEach() {},
    run: () => null,
    runAfterEach() {},
  };
  await check(maker, drawing, settingsForOne({ seed, runs: 1 }, { draw }));
  return describeInput(input);
}

function settingsOf(batch: Batch) {
  if ('seed' in batch) return { seed: batch.seed, path: '', numRuns: batch.runs, examples: [] };
  // When `fc.pre` refuses the given input, no other takes its place.
  return { seed: 0, path: '', numRuns: 1, examples: [batch.given], maxSkipsPerRun: 0, endOnFailure: !batch.shrink };
}

function settingsForOne(batch: Batch, only: NonNullable<Retry['only']>) {
  const one = { numRuns: 1, maxSkipsPerRun: 0, endOnFailure: true };
  if ('given' in only) return settingsOf({ given: only.given, shrink: false });
  return { ...settingsOf(batch), ...one, ...('seed' in batch && { path: String(only.draw) }) };
}

/** Why a batch failed in which no check did, if it has. */
function failureAround(details: RunDetails<unknown>, batch: Batch): Finding | undefined {
  const { counterexample, errorInstance, numShrinks: shrinks } = details;
  if (!details.failed) return undefined;
  if (counterexample !== null) {
    // Something around the property failed it, such as fast-check's own `timeout` setting.
    return { reason: 'falsified', ...describeError(errorInstance), shrinks, input: describeInput(counterexample) };
  }
  if (errorInstance) return crash('a hook', errorInstance);
  if (details.interrupted || 'given' in batch) return undefined;
  const message = `fc.pre refused ${details.numSkips} inputs and let ${details.numRuns} through`;
  return { reason: 'skipped', message, frames: [], shrinks: 0 };
}

function crash(culprit: string, error: unknown): Finding {
  const { message, frames } = describeError(error);
  return { reason: 'crashed', message: `${culprit} threw: ${message}`, frames, shrinks: 0 };
}
