// Code in an endless loop holds its thread, where no timer or signal is then heard. So users' code that is not a trial
// also runs on a thread that can be ended. One is kept idle, since starting it costs more than most calls.
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { SHARE_ENV, Worker } from 'node:worker_threads';
import { RunError } from '../core/input/errors.ts';
import { builtFile } from './installation.ts';
import { threadFlags } from './pool.ts';

/** A call gets this long whatever the limits, so that work which was interrupted still has its report. */
const GRACE_SECONDS = 2;

export interface Patience {
  signal?: AbortSignal | undefined;
  timeoutSeconds?: number | undefined;
}

/** What the thread posts: first that it has the task, then how that ended. */
export type Word = 'begun' | { reply: unknown } | { failure: string };

/** A call that was ended by its timeout or its signal. */
export class Stopped extends RunError {}

let idle: Worker | undefined;

/** Rejects with `Stopped`, which says `what` was running, or with the message of what the code threw. */
export async function callApart(what: string, task: unknown, { signal, timeoutSeconds }: Patience): Promise<unknown> {
  const thread = idle ?? startThread();
  idle = undefined;
  thread.ref();
  const timers: NodeJS.Timeout[] = [];
  const over = new AbortController();
  try {
    const word = await new Promise<Exclude<Word, 'begun'>>((resolve, reject) => {
      const stopIn = (seconds: number, when: string) =>
        timers.push(setTimeout(() => reject(new Stopped(`${what} was still running ${when}`)), 1000 * seconds));
      const interrupt = () => stopIn(GRACE_SECONDS, 'when the work was interrupted');
      once(thread, 'exit', { signal: over.signal }).then(
        () => reject(new RunError(`${what} ended its thread`)),
        reject,
      );
      thread.on('message', (word: Word) => {
        if (word !== 'begun') return resolve(word);
        if (timeoutSeconds) stopIn(Math.max(timeoutSeconds, GRACE_SECONDS), `at the timeout of ${timeoutSeconds} s`);
        if (signal?.aborted) interrupt();
        else signal?.addEventListener('abort', interrupt, { signal: over.signal });
      });
      thread.postMessage(task);
    });
    idle ??= thread;
    if ('failure' in word) throw new RunError(word.failure);
    return word.reply;
  } finally {
    over.abort();
    timers.forEach(clearTimeout);
    thread.removeAllListeners('message').unref();
    if (idle !== thread) void thread.terminate();
  }
}

/** Whether a call ran to its end. What it throws is left for the caller to meet, by making the call itself. */
export function succeeds(call: Promise<unknown>): Promise<boolean> {
  return call.then(
    () => true,
    (error) => (error instanceof Stopped ? Promise.reject(error) : false),
  );
}

function startThread(): Worker {
  const url = pathToFileURL(builtFile('sim/jobs/run/errand-worker.js'));
  const thread = new Worker(url, { env: SHARE_ENV, ...threadFlags() });
  // An error that no call awaits, such as one from a timer, ends the thread.
  thread.on('error', () => {});
  thread.on('exit', () => {
    if (idle === thread) idle = undefined;
  });
  return thread;
}
