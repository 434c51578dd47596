// The entry point of a pool thread. Users' code runs only here, where it can be stopped.
import { parentPort } from 'node:worker_threads';
import { at, InputError, messageOf, RunError } from '../../sim/input/errors.ts';
import { importUserFile } from '../../sim/run/user-code.ts';
import { type Property, propertiesOf } from '../define-props.ts';
import { checkBatch, type Watch } from './check-batch.ts';
import { describeInput, drawAgain, encodeInput, numericSeed } from './inputs.ts';
import {
  BATCH_RUNS,
  type Batches,
  batchSeed,
  Cursor,
  type Finding,
  type Replies,
  type Source,
  type Task,
} from './task.ts';

export interface Request {
  id: number;
  source: Source;
  task: Task;
  slots: Float64Array;
  shrinkSeconds: number;
}

// Standard output is for results, so whatever a property prints goes to standard error.
process.stdout.write = process.stderr.write.bind(process.stderr);

let loaded: Map<string, Property> | undefined;

export default async function serve({
  id,
  source,
  task,
  slots,
  shrinkSeconds,
}: Request): Promise<Replies[Task['type']]> {
  const cursor = new Cursor(slots);
  cursor.enter('loading');
  if (task.type === 'list') return list(source);
  const property = (await load(source)).get(task.name);
  if (!property) throw new Error('the file gives other names each time it is loaded');
  if (task.type === 'recall') {
    cursor.enter('generating');
    const input = drawAgain(property, numericSeed(task.seed, task.name), task.draw);
    return describeInput(input, encodeInput(input));
  }
  const onFinding = (finding: Finding) => parentPort!.postMessage({ id, finding });
  const watch = { cursor, stopMs: Infinity, shrinkSeconds, onFinding };
  if (task.type === 'batches') return checkBatches(property, task, watch);
  return checkBatch(property, { seed: 0, runs: 1, stored: task.encoded }, watch);
}

async function checkBatches(property: Property, task: Batches & { name: string }, watch: Watch) {
  const stopMs = performance.now() + 1000 * (task.sliceSeconds ?? Infinity);
  for (let batch = 0; batch * BATCH_RUNS < task.runs; batch++) {
    watch.cursor.set('batch', batch);
    const seed = numericSeed(batchSeed(task.seed, task.firstBatch + batch), task.name);
    const runs = Math.min(BATCH_RUNS, task.runs - batch * BATCH_RUNS);
    const finding = await checkBatch(property, { seed, runs }, { ...watch, stopMs });
    if (finding || performance.now() > stopMs) return finding;
  }
  return undefined;
}

async function load({ url, path }: Source): Promise<Map<string, Property>> {
  if (!loaded) {
    const exported = await importUserFile(url, path);
    loaded = at(path, () => propertiesOf(exported));
  }
  return loaded;
}

// An error loses its class on the way out of a thread, so it travels as data.
async function list(source: Source): Promise<Replies['list']> {
  try {
    return { names: [...(await load(source)).keys()] };
  } catch (error) {
    const frames = error instanceof RunError ? error.frames : [];
    return { problem: messageOf(error), isInputError: error instanceof InputError, frames };
  }
}
