// The entry point of every pool thread. Other files import only its types.
import { parentPort, workerData } from 'node:worker_threads';
import { holds } from '../core/holds.ts';
import { InputError, messageOf, RunError } from '../core/input/errors.ts';
import { ownThisThread } from '../core/random/math-random.ts';

/** The default export of a service file. It is called once for each job on each thread. */
export type Service<Data, Task, Reply> = (data: Data) => Perform<Task, Reply> | Promise<Perform<Task, Reply>>;
export type Perform<Task, Reply> = (task: Task, line: Line) => Reply | Promise<Reply>;

/** How a task shows the pool what it is doing. */
export interface Line {
  /** Every change to it is a sign of life. */
  cursor: Float64Array;
  /** Sends the reply so far, so that it outlives a thread that is lost. */
  report(soFar: unknown): void;
  /** Sends a note, even after the task has ended. */
  tell(note: unknown): void;
}

/** `data` comes with the first task of a job, which is then known by its slot. */
export interface Order {
  slot: number;
  data?: unknown;
  task: unknown;
  cursor: Float64Array;
}

/** An error loses its class and fields on the way out of a thread, so ours travel as data. A `RunError` has `frames`. */
export type Word =
  | { reply: unknown }
  | { message: string; frames: readonly string[] | undefined }
  | { crash: unknown }
  | { soFar: unknown }
  | { note: unknown }
  | { holds: true };

// Standard output is for results, so whatever users' code prints goes to standard error.
process.stdout.write = process.stderr.write.bind(process.stderr);
ownThisThread();

const service: Promise<{ default: Service<unknown, unknown, unknown> }> = import(workerData);
const performers: Promise<Perform<unknown, unknown>>[] = [];
const post = (word: Word): void => parentPort!.postMessage({ toPool: word });

// From its first hold on, the pool asks this thread to end before it forces it.
holds.onHold = () => {
  post({ holds: true });
  holds.onHold = () => {};
};

async function closeAndEnd(): Promise<void> {
  holds.onHold = () => {
    throw new RunError('the work was stopped');
  };
  await Promise.allSettled([...holds.closers].map(async (close) => close()));
  process.exit();
}

parentPort!.on('message', async (order: Order | 'end') => {
  if (order === 'end') return closeAndEnd();
  const { slot, task, cursor } = order;
  if ('data' in order) performers[slot] = service.then((file) => file.default(order.data));
  let isOver = false;
  const line: Line = { cursor, report: (soFar) => isOver || post({ soFar }), tell: (note) => post({ note }) };
  const word = await performers[slot]!.then((perform) => perform(task, line)).then((reply) => ({ reply }), wordOf);
  isOver = true;
  // The thread may be ended as soon as it answers, and what it had printed would be lost.
  if (process.stderr.writableLength > 0) await new Promise((resolve) => process.stderr.write('', resolve));
  try {
    post(word);
  } catch (error) {
    post({ crash: new Error(messageOf('crash' in word ? word.crash : error)) });
  }
});

function wordOf(error: unknown): Word {
  if (error instanceof RunError) return { message: error.message, frames: error.frames };
  return error instanceof InputError ? { message: error.message, frames: undefined } : { crash: error };
}
