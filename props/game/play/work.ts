// The search is written once, as generators that yield only when the game gives a promise. Async functions would do for
// that, but `vm` can stop an endless loop only in code that it calls synchronously.
import { runInNewContext } from 'node:vm';
import { divertMathRandom } from '../../../sim/core/random/math-random.ts';
import { isPromise, type Soon } from '../../../sim/core/soon.ts';
import { GameThrew } from '../../../sim/game/play.ts';
import type { Cursor } from '../../runner/task.ts';

/** It yields a promise to wait for, or pauses with the seconds that it means to go on for. */
export type Work<Result = void> = Generator<Promise<unknown> | number, Result, unknown>;

export const STRETCH_SECONDS = 0.1;

export function* waitFor<Value>(value: Soon<Value>): Work<Value> {
  return isPromise(value) ? ((yield value) as Value) : value;
}

/** What the game threw in `work`, if anything. Other errors are passed on. */
export function* thrownIn(work: Work<unknown>): Work<GameThrew | undefined> {
  try {
    return void (yield* work);
  } catch (error) {
    if (error instanceof GameThrew) return error;
    throw error;
  }
}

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

export class Hung extends Error {
  constructor(seconds: number) {
    super(`no answer in ${seconds} s`);
  }
}

/** With `timeoutSeconds` it ends a hang itself, for a thread that no pool watches. */
export async function perform<Result>(work: Work<Result>, cursor: Cursor, timeoutSeconds?: number): Promise<Result> {
  let step!: ReturnType<typeof work.next>;
  let [resume, busySeconds] = [() => work.next(), STRETCH_SECONDS];
  for (;;) {
    const goOn = () => (step = resume());
    if (timeoutSeconds === undefined) goOn();
    else if (outlasts(busySeconds + timeoutSeconds, goOn)) throw new Hung(timeoutSeconds);
    if (step.done) return step.value;
    if (typeof step.value === 'number') [resume, busySeconds] = [() => work.next(), step.value];
    else {
      const resumption = Promise.resolve(step.value).then(
        (value) => () => work.next(value),
        (error) => () => work.throw(error),
      );
      resume = await (timeoutSeconds === undefined ? resumption : whileAlive(resumption, cursor, timeoutSeconds));
    }
  }
}

function whileAlive<Value>(promise: Promise<Value>, cursor: Cursor, seconds: number): Promise<Value> {
  return new Promise((resolve, reject) => {
    let { beats } = cursor;
    const timer = setInterval(() => {
      if (beats === cursor.beats) {
        clearInterval(timer);
        reject(new Hung(seconds));
      }
      beats = cursor.beats;
    }, 1000 * seconds);
    promise.then(resolve).finally(() => clearInterval(timer));
  });
}
