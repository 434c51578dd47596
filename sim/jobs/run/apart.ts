// Code in an endless loop holds its thread, where no timer or signal is then heard. So users' code that is not a trial
// also runs on a thread that can be ended. It is kept idle, since starting it costs more than most calls.
import { messageOf, RunError } from '../../core/input/errors.ts';
import { GRACE_SECONDS, onThreads, TaskLost, type Workers } from '../../host/pool.ts';

export interface Patience {
  signal?: AbortSignal | undefined;
  timeoutSeconds?: number | undefined;
}

/** A call that was ended by its timeout or its signal. */
class Stopped extends RunError {}

let workers: Workers<unknown, unknown> | undefined;
let started: Promise<unknown> | undefined;

/** Rejects with `Stopped`, which says `what` was running, or with the message of what the code threw. */
export async function callApart(what: string, task: unknown, { signal, timeoutSeconds }: Patience): Promise<unknown> {
  workers ??= onThreads('sim/jobs/run/errands.js', undefined, Infinity, { isLasting: true });
  // A call has its grace whatever the limits, so that work which was interrupted still has its report.
  const stillSeconds = () => Math.max(timeoutSeconds || Infinity, GRACE_SECONDS);
  try {
    return await workers.run(task, { signal, hasGrace: true, stillSeconds, attempts: 1 });
  } catch (error) {
    if (!(error instanceof TaskLost)) throw error;
    if (error.reason === 'crashed') throw new RunError(`${what} ended its thread: ${messageOf(error.cause)}`);
    const when = error.reason === 'hung' ? `at the timeout of ${timeoutSeconds} s` : 'when the work was interrupted';
    throw new Stopped(`${what} was still running ${when}`);
  }
}

/** Starts the thread, so that it does not have to start once a call is waiting. */
export function startApart(): Promise<unknown> {
  started ??= succeeds(callApart('the start of a thread', {}, {}));
  return started;
}

/** Whether a call ran to its end. What it throws is left for the caller to meet, by making the call itself. */
export function succeeds(call: Promise<unknown>): Promise<boolean> {
  return call.then(
    () => true,
    (error) => (error instanceof Stopped ? Promise.reject(error) : false),
  );
}
