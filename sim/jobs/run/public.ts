// Every worker imports `shufflekit` along with a user's model, so the runner itself is loaded only when it is called.

import type { ReplayDocument, RunDocument } from '../../core/documents/run.ts';
import { checkOptions } from '../../core/input/check-options.ts';
import { asJob } from '../../host/files/job.ts';
import type { RunOptions } from './options.ts';
import type { ReplayOptions } from './replay.ts';

export type { ReplayOptions };

/**
 * Runs a model and resolves to its result document. `results` depends only on the model, the parameters, the seed and
 * the number of trials. After an abort it resolves to what was finished, marked `partial`.
 *
 * Rejects with an `InputError` for bad options, and with a `RunError` when the run cannot finish.
 */
export async function run(options: RunOptions): Promise<RunDocument> {
  return asJob(async () => (await import('./run.ts')).run(options), [options?.rows, options?.checkpoint]);
}

/** Runs one trial of a result again, on the calling thread. */
export async function replay(result: RunDocument, options: ReplayOptions): Promise<ReplayDocument> {
  checkOptions('replay', options, 'trial point model timeout');
  return asJob(async () => (await import('./replay.ts')).replay(result, options));
}
