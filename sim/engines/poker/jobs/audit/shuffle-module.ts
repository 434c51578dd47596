import { InputError, messageOf, RunError } from '../../../../core/input/errors.ts';
import { formatSeconds } from '../../../../core/text/numbers.ts';
import type { Control } from '../../../../host/progress.ts';
import { bundleUserFile } from '../../../../host/user-code/bundle.ts';
import { sharedCursor, WatchedPool } from '../../../../host/watched-pool.ts';
import type { AuditTest } from '../../documents.ts';
import type { ModuleJob, ShuffleReply, ShuffleTask } from './shuffle-worker.ts';

const NOT_STARTED = -1;
const PROGRESS_GAP_MS = 100;

/** Runs a user's shuffle on a thread of its own, so that an endless loop can be ended and named. */
export async function auditModule(
  file: string,
  job: ModuleJob,
  timeoutSeconds: number,
  { signal, onProgress }: Control,
): Promise<AuditTest[]> {
  const { url } = await bundleUserFile(file);
  const cursor = sharedCursor([NOT_STARTED]);
  const pool = await WatchedPool.start<ShuffleTask, ShuffleReply>('sim/engines/poker/jobs/audit/shuffle-worker.js', 1);
  const ticker = setInterval(
    () => onProgress?.({ done: Math.max(0, cursor[0]! - 1), total: job.deals }),
    PROGRESS_GAP_MS,
  );
  try {
    const stillSeconds = () => (cursor[0]! > job.deals ? Infinity : timeoutSeconds);
    const ending = await pool.run({ ...job, file, url, cursor }, { signal, stillSeconds });
    if ('lost' in ending) {
      const place = cursor[0]! > 0 ? `deal ${cursor[0]} of seed ${job.seed}` : `loading ${file}`;
      if (ending.lost === 'crashed') throw new RunError(`${place} ended its thread: ${messageOf(ending.error)}`);
      throw new RunError(`${place} did not end within the timeout of ${formatSeconds(timeoutSeconds)}`);
    }
    const { reply } = ending;
    if ('tests' in reply) return reply.tests;
    throw reply.frames ? new RunError(reply.message, reply.frames) : new InputError(reply.message);
  } finally {
    clearInterval(ticker);
    await pool.close();
  }
}
