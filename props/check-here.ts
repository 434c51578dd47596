import { join } from 'node:path';
import { interceptMathRandom } from '../sim/core/random/math-random.ts';
import { checkWritable } from '../sim/host/files/files.ts';
import { onThisThread } from '../sim/host/pool.ts';
import { type Checked, checkListed } from './check-listed.ts';
import { isGame } from './define-props.ts';
import { Hung } from './game/play/work.ts';
import { type PropsOptions, readOptions } from './options.ts';
import { findInstalled } from './runner/fast-checks.ts';
import { loadGame, loadProperties } from './runner/load.ts';
import { traceLooseWork } from './runner/loose-work.ts';
import type { Pool, TaskEnding } from './runner/property-pool.ts';
import { serve } from './runner/serve.ts';
import { storeFile } from './runner/store.ts';
import { Cursor, type Listing, type Reply, type Task } from './runner/task.ts';

/** What `shufflekit props` does, in this thread. With `only`, for that one property. */
export async function checkHere(given: unknown, options: PropsOptions, only?: string): Promise<Checked> {
  const settings = { ...readOptions({ ...options, workers: 1 }), startMs: performance.now() };
  if (settings.store !== undefined) checkWritable(storeFile(settings.store, ''));
  const loaded = isGame(given)
    ? await loadGame(given, options.params)
    : await loadProperties(given, 'testProps', findInstalled(join(process.cwd(), 'package.json')), options.params);
  const pool = localPool(loaded, settings.timeoutSeconds);
  const { reply } = (await pool.run({ type: 'list' })) as { reply: Listing };
  return checkListed(pool, only === undefined ? reply : { ...reply, names: [only] }, settings, options);
}

/** Only a game's hang can be ended on the calling thread. */
function localPool(loaded: Parameters<typeof serve>[0], timeoutSeconds: number): Pool {
  interceptMathRandom();
  const { run } = onThisThread(async (task: Task): Promise<TaskEnding<Reply>> => {
    const cursor = new Cursor();
    let soFar: Reply;
    const onProgress = (reply: Reply) => {
      soFar = reply;
    };
    const stopTracing = 'game' in loaded ? undefined : traceLooseWork();
    try {
      const service = { cursor, timeoutSeconds, isUnwatched: true, onProgress };
      return { cursor, reply: await serve(loaded, task, service) };
    } catch (error) {
      if (!(error instanceof Hung)) throw error;
      return { cursor, soFar, loss: { reason: 'hung', message: error.message, frames: [] } };
    } finally {
      stopTracing?.();
    }
  });
  return { run } as Pool;
}
