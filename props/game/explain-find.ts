import { RunError } from '../../sim/core/input/errors.ts';
import type { PropertyFailure } from '../document.ts';
import type { Pool } from '../runner/property-pool.ts';
import { cutShort } from '../runner/task.ts';
import { runGameTask } from './game-pool.ts';
import type { Find } from './tasks.ts';

/** Shrinks a find, and tells the story of what is left. One from the store is as short as it gets. */
export async function explainFind(pool: Pool, seed: string, find: Find, fromStore: boolean): Promise<PropertyFailure> {
  const { reason } = find;
  const { reply, loss } = await runGameTask(pool, { type: 'shrink', seed, find, asItIs: fromStore });
  if (!reply) throw new RunError(`the game does not replay: with the same seed and moves, ${loss!.message}`);
  const { trial, moves, ...shrunk } = loss ? cutShort(reply, loss.message) : reply;
  const told = await runGameTask(pool, { type: 'tell', seed, trial, moves, reason });
  const { usesLuck, ...telling } = told.reply ?? { usesLuck: true };
  return { reason, ...shrunk, fromStore, moves, luck: { seed, trial, matters: usesLuck }, ...telling };
}
