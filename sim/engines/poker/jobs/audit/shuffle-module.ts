import { InputError, messageOf, RunError } from '../../../../core/input/errors.ts';
import { formatSeconds } from '../../../../core/text/numbers.ts';
import { onThreads, sharedCursor, TaskLost } from '../../../../host/pool.ts';
import type { Control } from '../../../../host/progress.ts';
import type { Perform } from '../../../../host/thread.ts';
import { importUserFile } from '../../../../host/user-code/import-bundle.ts';
import { judgeTally } from '../../audit/judge.ts';
import type { AuditTest } from '../../documents.ts';
import { type Shuffle, type ShuffleJob, tallyShuffles } from './call-shuffle.ts';

interface ModuleJob extends ShuffleJob {
  names: string[];
  confidence: number;
}

const NOT_STARTED = -1;
const PROGRESS_GAP_MS = 100;

/** Runs a user's shuffle on a thread of its own, so that an endless loop can be ended and named. */
export async function auditModule(
  file: string,
  job: ModuleJob,
  timeoutSeconds: number,
  { signal, onProgress }: Control,
): Promise<AuditTest[]> {
  const { bundleUserFile } = await import('../../../../host/user-code/bundle.ts');
  const { url } = await bundleUserFile(file);
  const cursor = sharedCursor([NOT_STARTED]);
  const workers = onThreads<ModuleJob, AuditTest[]>('sim/engines/poker/jobs/audit/shuffle-module.js', { file, url }, 1);
  const ticker = setInterval(
    () => onProgress?.({ done: Math.max(0, cursor[0]! - 1), total: job.deals }),
    PROGRESS_GAP_MS,
  );
  try {
    const stillSeconds = () => (cursor[0]! > job.deals ? Infinity : timeoutSeconds);
    return await workers.run(job, { cursor, signal, stillSeconds, attempts: 1 });
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof TaskLost)) throw error;
    const place = cursor[0]! > 0 ? `deal ${cursor[0]} of seed ${job.seed}` : `loading ${file}`;
    if (error.reason === 'crashed') throw new RunError(`${place} ended its thread: ${messageOf(error.cause)}`);
    throw new RunError(`${place} did not end within the timeout of ${formatSeconds(timeoutSeconds)}`);
  } finally {
    clearInterval(ticker);
    await workers.close();
  }
}

/** The thread's side. The cursor is the deal under way: 0 while the module loads, and one past the last afterwards. */
export default function serveAudit({ file, url }: { file: string; url: string }): Perform<ModuleJob, AuditTest[]> {
  async function load(): Promise<Shuffle> {
    const shuffle = await importUserFile(url, file);
    if (typeof shuffle === 'function') return shuffle as Shuffle;
    throw new InputError(`${file} must have a default export that shuffles a list of numbers`);
  }
  return async (job, { cursor }) => {
    cursor[0] = 0;
    const tally = await tallyShuffles(load, job, (deal) => cursor.fill(deal));
    cursor[0] = job.deals + 1;
    return judgeTally(tally, job.names, job.confidence);
  };
}
