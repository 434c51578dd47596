import { RunError } from '../../sim/core/input/errors.ts';
import type { Interruption, Loss, Pool } from '../runner/property-pool.ts';
import { Tracks } from './play/tracks.ts';
import { type Breach, type Find, type GameReplies, type GameTask, NEVER_THROWS } from './tasks.ts';

type Order = GameTask extends infer Task ? (Task extends GameTask ? Omit<Task, 'tracks'> : never) : never;
type Reply<Given extends Order> = Exclude<GameReplies[Given['type']], Breach>;

export type GameEnding<Answer> =
  { reply: Answer; loss?: undefined } | { reply: Answer | undefined; loss: Loss | Interruption };

/** Runs a task, and throws if the game broke its contract. After a loss, `reply` is as far as the thread had come. */
export async function runGameTask<Given extends Order>(
  pool: Pool,
  order: Given,
  tracks = new Tracks(),
): Promise<GameEnding<Reply<Given>>> {
  const ending = await pool.run({ ...order, tracks: tracks.slots } as GameTask);
  if ('loss' in ending) {
    const { loss, cursor } = ending;
    if (loss.reason !== 'interrupted' && cursor.phase === 'loading') throw new RunError(loss.message, loss.frames);
    return { loss, reply: ending.soFar as Reply<Given> | undefined };
  }
  if ('breach' in ending.reply) throw new RunError(ending.reply.breach, ending.reply.frames);
  return { reply: ending.reply as Reply<Given> };
}

/** The play in which a thread was lost. */
export function lostPlay({ reason, message, frames }: Loss, tracks: Tracks): Find {
  return { name: NEVER_THROWS, reason, message, frames, route: tracks.route(), play: tracks.plays };
}
