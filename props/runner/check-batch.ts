import { setImmediate as nextTurn } from 'node:timers/promises';
import { check, PreconditionFailure, type PropertyFailure, stringify } from 'fast-check';
import { userFrames } from '../../sim/run/user-code.ts';
import type { Property } from '../define-props.ts';
import { decodeInput, describeInput, drawAgain, encodeInput } from './inputs.ts';
import { type Cursor, cutShort, type Finding } from './task.ts';

type Verdict = PreconditionFailure | PropertyFailure | null;

export interface Batch {
  seed: number;
  runs: number;
  /** An encoded input to check in place of new ones. */
  stored?: string;
}

export interface Watch {
  cursor: Cursor;
  /** No new input is checked after this time, unless none has been. */
  stopMs: number;
  shrinkSeconds: number;
  /** Told of each smaller failure, so that the smallest so far outlives a thread that hangs while shrinking. */
  onFinding(finding: Finding): void;
}

const MOST_MESSAGE_CHARACTERS = 4000;

/** Has fast-check run one batch and shrink any failure, while the cursor follows each step. */
export async function checkBatch(property: Property, batch: Batch, watch: Watch): Promise<Finding | undefined> {
  const { cursor } = watch;
  let finding: Finding | undefined;
  let { stopMs } = watch;

  function run(input: unknown): Verdict | Promise<Verdict> {
    if (cursor.get('runs') > 0 && performance.now() > stopMs) return new PreconditionFailure(true);
    // Encoding every input would slow the search; the first to fail is drawn again instead.
    const encoded = finding ? encodeInput(input) : batch.stored;
    const verdict = property.run(input);
    const record = (settled: Verdict) => {
      if (PreconditionFailure.isFailure(settled)) return settled;
      if (!finding) cursor.set('runs', cursor.get('runs') + 1);
      if (settled) recordFailure(input, encoded, settled.error);
      return settled;
    };
    return verdict instanceof Promise ? verdict.then(record) : record(verdict);
  }

  function recordFailure(input: unknown, encoded: string | undefined, error: unknown): void {
    if (!finding) stopMs = performance.now() + 1000 * watch.shrinkSeconds;
    const original = finding ? encoded : (encoded ?? encodeInput(drawAgain(property, batch.seed, cursor.get('draw'))));
    const shrinks = finding ? finding.shrinks + 1 : 0;
    finding = { reason: 'falsified', ...describeError(error), shrinks, input: describeInput(input, original) };
    watch.onFinding(finding);
  }

  const watched: Property = {
    isAsync: () => property.isAsync(),
    generate(random, draw) {
      cursor.enter('generating');
      return property.generate(random, draw);
    },
    shrink: (value) => property.shrink(value),
    runBeforeEach() {
      if (!finding) cursor.set('draw', cursor.get('draw') + 1);
      cursor.enter(finding ? 'shrinking' : 'checking');
      return property.runBeforeEach();
    },
    run,
    runAfterEach: () => property.runAfterEach(),
  };

  cursor.set('draw', -1);
  try {
    const examples = batch.stored === undefined ? [] : [decodeInput(batch.stored)];
    const fixed = { seed: batch.seed, path: '', numRuns: batch.runs, examples };
    // A stored input is as small as it gets, and when `fc.pre` refuses it no other takes its place.
    const details = await check(
      watched,
      examples.length > 0 ? { ...fixed, endOnFailure: true, maxSkipsPerRun: 0 } : fixed,
    );
    // A rejection that nothing handles then ends the thread now, and is not blamed on a later batch.
    await nextTurn();
    if (finding && details.interrupted) return cutShort(finding, `shrinking stopped after ${watch.shrinkSeconds} s`);
    if (finding || !details.failed || examples.length > 0) return finding;
    if (details.counterexample !== null) {
      // Something around the property failed it, such as fast-check's own `timeout` setting.
      const input = describeInput(details.counterexample, encodeInput(details.counterexample));
      return { reason: 'falsified', ...describeError(details.errorInstance), shrinks: details.numShrinks, input };
    }
    if (details.interrupted) return undefined;
    const message = `fc.pre refused ${details.numSkips} inputs and let ${details.numRuns} through`;
    return { reason: 'skipped', message, frames: [], shrinks: 0 };
  } catch (error) {
    const { message, frames } = describeError(error);
    const culprit = cursor.phase === 'generating' ? 'its arbitrary' : 'a hook';
    return finding ?? { reason: 'crashed', message: `${culprit} threw: ${message}`, frames, shrinks: 0 };
  }
}

function describeError(error: unknown): Pick<Finding, 'message' | 'frames'> {
  const text = error instanceof Error ? error.message || error.name : `threw ${stringify(error)}`;
  const message = text.length > MOST_MESSAGE_CHARACTERS ? `${text.slice(0, MOST_MESSAGE_CHARACTERS)}…` : text;
  return { message: message.trimEnd(), frames: userFrames(error) };
}
