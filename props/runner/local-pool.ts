import { setImmediate as nextTurn } from 'node:timers/promises';
import { interceptMathRandom } from '../../sim/core/random/math-random.ts';
import { guardOf, Hung } from '../game/play/time-limit.ts';
import { traceLooseWork } from './loose-work.ts';
import type { Ending, Pool } from './property-pool.ts';
import { type Reply, serve } from './serve.ts';
import { Cursor, type Task } from './task.ts';

/** Does tasks in this thread, for what is given as an object. Only a game's hang can be ended here. */
export function localPool(loaded: Parameters<typeof serve>[0], timeoutSeconds: number): Pool {
  interceptMathRandom();

  async function run(task: Task): Promise<Ending<Reply>> {
    // The pause lets whoever waited for the last task call this one off.
    await nextTurn();
    const cursor = new Cursor();
    let soFar: Reply;
    const onProgress = (reply: Reply) => {
      soFar = reply;
    };
    const stopTracing = 'game' in loaded ? undefined : traceLooseWork();
    try {
      const service = { cursor, timeoutSeconds, guard: guardOf(timeoutSeconds), onProgress };
      return { cursor, reply: await serve(loaded, task, service) };
    } catch (error) {
      if (!(error instanceof Hung)) throw error;
      return { cursor, soFar, loss: { reason: 'hung', message: error.message, frames: [] } };
    } finally {
      stopTracing?.();
    }
  }

  // One at a time, since tasks share `Math.random`.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    run(task) {
      const ending = queue.then(() => run(task));
      queue = ending.catch(() => {});
      return ending as never;
    },
  };
}
