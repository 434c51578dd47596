import { InputError, RunError } from '../../../../core/input/errors.ts';
import { importUserFile } from '../../../../host/user-code/import-bundle.ts';
import type { WatchedTask } from '../../../../host/watched-pool.ts';
import { judgeTally } from '../../audit/judge.ts';
import type { AuditTest } from '../../documents.ts';
import { type Shuffle, type ShuffleJob, tallyShuffles } from './call-shuffle.ts';

export interface ModuleJob extends ShuffleJob {
  names: string[];
  confidence: number;
}

/** The cursor is the deal under way: 0 while the module loads, and one past the last while the counts are judged. */
export type ShuffleTask = ModuleJob & WatchedTask & { file: string; url: string };

/** An error loses its class and fields on the way from a thread. */
export type ShuffleReply = { tests: AuditTest[] } | { message: string; frames: readonly string[] | undefined };

export default async function auditModule(task: ShuffleTask): Promise<ShuffleReply> {
  const { cursor, file, url } = task;
  async function load(): Promise<Shuffle> {
    const shuffle = await importUserFile(url, file);
    if (typeof shuffle === 'function') return shuffle as Shuffle;
    throw new InputError(`${file} must have a default export that shuffles a list of numbers`);
  }
  try {
    cursor[0] = 0;
    const tally = await tallyShuffles(load, task, (deal) => cursor.fill(deal));
    cursor[0] = task.deals + 1;
    return { tests: judgeTally(tally, task.names, task.confidence) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    return { message: error.message, frames: error instanceof RunError ? error.frames : undefined };
  }
}
