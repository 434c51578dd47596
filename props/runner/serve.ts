// Does one task, in whichever thread holds the user's code.

import { InputError, messageOf, RunError } from '../../sim/core/input/errors.ts';
import type { Perform } from '../../sim/host/thread.ts';
import type { Subject as GameSubject } from '../game/play/subject.ts';
import type { GameTask } from '../game/tasks.ts';
import { checkBatch, drawAgain, type Watch } from './check-batch.ts';
import { decodeInput, describeInput, numericSeed } from './inputs.ts';
import { type Loaded, loadFile, type Subject } from './load.ts';
import { traceLooseWork } from './loose-work.ts';
import {
  BATCH_RUNS,
  type Batches,
  batchSeed,
  Cursor,
  type Reply,
  type Source,
  type Task,
  type TaskContext,
} from './task.ts';

/** The service of a pool's threads. The command runs users' code only there, where it can be stopped. */
export default function serveFile({
  source,
  timeoutSeconds,
}: {
  source: Source;
  timeoutSeconds: number;
}): Perform<Task, Reply> {
  let loaded: Loaded | GameSubject | undefined;
  return async (task, { cursor: slots, report, tell }) => {
    const cursor = new Cursor(slots);
    cursor.enter('loading');
    if (!loaded) {
      loaded = await loadFile(source).catch((error) => {
        throw error instanceof InputError || error instanceof RunError ? error : new RunError(messageOf(error));
      });
      if (!('game' in loaded)) traceLooseWork();
    }
    return serve(loaded, task, { cursor, timeoutSeconds, onProgress: report, onLate: (...late) => tell(late) });
  };
}

export async function serve(loaded: Loaded | GameSubject, task: Task, service: TaskContext): Promise<Reply> {
  if ('game' in loaded) {
    if (task.type === 'list') return { game: loaded.listing };
    return (await import('../game/serve-game.ts')).serveGame(loaded, task as GameTask, service);
  }
  const { subjects, examples } = loaded;
  if (task.type === 'list') return { names: [...subjects.keys()], examples: examples.map(describeInput) };
  const subject = 'name' in task && subjects.get(task.name);
  if (!subject) throw new Error('the file gives other names each time it is loaded');
  const { cursor, timeoutSeconds, onProgress } = service;
  if (task.type === 'recall') {
    cursor.enter('generating');
    return drawAgain(subject, numericSeed(task.seed, task.name), task.draw);
  }
  const onLate = service.onLate?.bind(service, task.name);
  const watch = { cursor, stopMs: Infinity, shrinkSeconds: timeoutSeconds, onFinding: onProgress, onLate };
  if (task.type === 'batches') return checkBatches(subject, task, watch);
  if (task.type === 'example') return checkBatch(subject, { given: examples[task.index], shrink: true }, watch);
  // A stored input is as small as it gets.
  return checkBatch(subject, { given: decodeInput(task.encoded), shrink: false }, watch);
}

async function checkBatches(subject: Subject, task: Batches & { name: string }, watch: Watch) {
  const stopMs = performance.now() + 1000 * (task.sliceSeconds ?? Infinity);
  for (let batch = 0; batch * BATCH_RUNS < task.runs; batch++) {
    watch.cursor.set('batch', batch);
    const seed = numericSeed(batchSeed(task.seed, task.firstBatch + batch), task.name);
    const runs = Math.min(BATCH_RUNS, task.runs - batch * BATCH_RUNS);
    const finding = await checkBatch(subject, { seed, runs }, { ...watch, stopMs });
    if (finding || performance.now() > stopMs) return finding;
  }
  return undefined;
}
