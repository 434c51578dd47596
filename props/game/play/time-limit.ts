// Ends a play that hangs without ending its thread: `vm` can stop even an endless loop.
import { runInNewContext } from 'node:vm';
import { divertMathRandom } from '../../../sim/core/random/math-random.ts';

const timed = { work: () => {} };

export function outlasts(seconds: number, work: () => void): boolean {
  try {
    timed.work = work;
    runInNewContext('work()', timed, { timeout: Math.ceil(1000 * seconds) });
    return false;
  } catch (error) {
    if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    // Being ended like this skips every `finally`.
    divertMathRandom(undefined);
    return true;
  }
}

export class Hung extends Error {}

/** Does work that should take no more than `busySeconds`. */
export type Guard = <Result>(busySeconds: number, work: () => Result) => Result;

/** For a thread that the pool watches. */
export const unguarded: Guard = (_, work) => work();

export function guardOf(timeoutSeconds: number): Guard {
  return (busySeconds, work) => {
    const results: ReturnType<typeof work>[] = [];
    if (!outlasts(busySeconds + timeoutSeconds, () => results.push(work()))) return results[0]!;
    throw new Hung(`no answer in ${timeoutSeconds} s`);
  };
}
