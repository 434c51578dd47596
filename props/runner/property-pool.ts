// The pool as properties see it: a task that is lost is a finding, and no error.
import { onThreads, TaskLost } from '../../sim/host/pool.ts';
import { describeError } from './describe-error.ts';
import { Cursor, type Finding, type Replies, type Source, type Task } from './task.ts';

export interface Loss {
  reason: 'hung' | 'crashed';
  message: string;
  frames: string[];
}

const INTERRUPTION = { reason: 'interrupted', message: 'the run was interrupted' } as const;
export type Interruption = typeof INTERRUPTION;

/** `soFar` is what a lost thread had to say by then, such as the smallest failure that it had found. */
export type TaskEnding<Reply> = { cursor: Cursor } & (
  | { reply: Reply }
  | { loss: Loss | Interruption; soFar: Reply | undefined }
);

export interface Pool {
  /** By property, an error in work that a check left running, which came after its task had ended. */
  readonly late?: ReadonlyMap<string, Finding>;
  run<Given extends Task>(task: Given): Promise<TaskEnding<Replies[Given['type']]>>;
}

// Loading takes in compiling a file's imports, which a short timeout for one input should not cut off.
const LEAST_LOADING_SECONDS = 10;

/** Threads that check the properties of one file. One that shows no sign of life for the timeout is ended. */
export function filePool(
  source: Source,
  { workers: count, timeoutSeconds }: { workers: number; timeoutSeconds: number },
  signal: AbortSignal | undefined,
): Pool & { close(): Promise<void> } {
  const late = new Map<string, Finding>();
  const onNote = ([name, finding]: [string, Finding]) => late.has(name) || late.set(name, finding);
  const workers = onThreads<Task, never>('props/runner/serve.js', { source, timeoutSeconds }, count, { onNote });

  async function run(task: Task): Promise<TaskEnding<never>> {
    const cursor = new Cursor();
    const stillSeconds = () => {
      // Confirming a hang takes the whole timeout itself.
      if (cursor.phase === 'confirming') return timeoutSeconds + LEAST_LOADING_SECONDS;
      return Math.max(timeoutSeconds, ['waiting', 'loading'].includes(cursor.phase) ? LEAST_LOADING_SECONDS : 0);
    };
    // An interruption ends a search at once. A play that was found has yet to be turned into moves and told.
    const stop = { signal: task.type === 'tell' ? undefined : signal, hasGrace: task.type === 'shrink' };
    try {
      return { cursor, reply: await workers.run(task, { ...stop, cursor: cursor.slots, stillSeconds, attempts: 1 }) };
    } catch (error) {
      if (!(error instanceof TaskLost)) throw error;
      const { reason } = error;
      const ending = { cursor, soFar: error.soFar as undefined };
      if (reason === 'interrupted') return { ...ending, loss: INTERRUPTION };
      if (reason === 'hung')
        return {
          ...ending,
          loss: { reason, message: `no answer in ${stillSeconds()} s while ${cursor.phase}`, frames: [] },
        };
      const { message, frames } = describeError(error.cause);
      return { ...ending, loss: { reason, message: `its thread ended: ${message}`, frames } };
    }
  }
  return { late, run, close: workers.close };
}
