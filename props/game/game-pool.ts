import { quote, RunError } from '../../sim/core/input/errors.ts';
import { inOrder } from '../../sim/host/in-order.ts';
import type { Interruption, Loss, Pool } from '../runner/property-pool.ts';
import { batchSeed } from '../runner/task.ts';
import { Tracks } from './play/tracks.ts';
import {
  type Breach,
  type Explored,
  type Find,
  type GameReplies,
  type GameTask,
  NEVER_THROWS,
  nowMs,
} from './tasks.ts';

type Order = GameTask extends infer Task ? (Task extends GameTask ? Omit<Task, 'tracks'> : never) : never;
type Reply<Given extends Order> = Exclude<GameReplies[Given['type']], Breach>;

type GameEnding<Answer> =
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

// How a search is cut into expeditions. A long one goes deeper, and several short ones use more workers and escape a
// bad start. Luby's sequence, 1 1 2 1 1 2 4 …, gives each length an equal share of the plays.

const UNIT_PLAYS = 10_000;
const MOST_UNITS = 64;

/** `SEED/6` is the seed of an expedition of `SEED`, and as a search's seed it means beginning with that one. */
export function* expeditionsOf(seed: string, plays: number): Generator<{ seed: string; plays: number }, undefined> {
  const [, root = seed, first = 0] = /^(.*)\/([1-9]\d{0,8})$/s.exec(seed) ?? [];
  for (let index = Number(first), left = plays; left > 0; index++) {
    const length = Math.min(left, UNIT_PLAYS * Math.min(luby(index + 1), MOST_UNITS));
    left -= length;
    yield { seed: batchSeed(root, index), plays: length };
  }
}

function luby(term: number): number {
  const half = 2 ** (31 - Math.clz32(term));
  return term === 2 * half - 1 ? half : luby(term - half + 1);
}

const PROGRESS_MS = 200;

interface SearchPlan {
  seed: string;
  plays: number;
  workers: number;
  /** On the clock of `nowMs`. */
  stopMs: number;
  bots: readonly string[];
  /** The properties that have not failed so far. */
  wanted(): string[];
  onPlays(plays: number): void;
}

export interface Outing extends Explored {
  seed: string;
  plays: number;
  /** It was interrupted, and holds what it had found by then. */
  isCut?: boolean;
}

/** Runs expeditions on every worker, and gives them in their order. Leaving the loop calls off those under way. */
export async function* exploreInOrder(pool: Pool, plan: SearchPlan): AsyncGenerator<Outing> {
  const expeditions = expeditionsOf(plan.seed, plan.plays);
  const underWay = new Set<Tracks>();
  let endedPlays = 0;
  let isLost = false;

  function next() {
    // However short the time, there is one play. What follows a loss is never looked at.
    return !isLost && (nowMs() < plan.stopMs || endedPlays + underWay.size === 0)
      ? expeditions.next().value
      : undefined;
  }

  async function run(expedition: { seed: string; plays: number }): Promise<Outing> {
    const tracks = new Tracks();
    underWay.add(tracks);
    const outing = await explore(
      pool,
      { ...expedition, stopMs: plan.stopMs, wanted: plan.wanted() },
      tracks,
      plan.bots,
    );
    underWay.delete(tracks);
    endedPlays += tracks.plays;
    isLost ||= !outing.coverage;
    return outing;
  }

  const timer = setInterval(
    () => plan.onPlays([...underWay].reduce((sum, { plays }) => sum + plays, endedPlays)),
    PROGRESS_MS,
  );
  try {
    const flow = { next, run, window: () => plan.workers, mostAhead: () => Infinity };
    for await (const [, outing] of inOrder(flow)) yield outing;
  } finally {
    clearInterval(timer);
    for (const tracks of underWay) tracks.callOff();
  }
}

async function explore(
  pool: Pool,
  orders: { seed: string; plays: number; stopMs: number; wanted: string[]; withoutCopies?: boolean },
  tracks: Tracks,
  bots: readonly string[],
): Promise<Outing> {
  const { reply, loss } = await runGameTask(pool, { type: 'explore', ...orders }, tracks);
  const outing = { finds: [], ...reply, seed: orders.seed, plays: tracks.plays };
  if (!loss) return outing;
  if (loss.reason === 'interrupted') return { ...outing, isCut: true };
  // The copy may be to blame.
  if (tracks.copiedSteps > 0) {
    tracks.plays = 0;
    return explore(pool, { ...orders, stopMs: Infinity, plays: outing.plays, withoutCopies: true }, tracks, bots);
  }
  const lost = lostPlay(loss, tracks);
  if (tracks.bot === 0) return { ...outing, finds: [...outing.finds, lost] };
  const step = lost.route.picks.length + 1;
  throw new RunError(
    `the bot ${quote(bots[tracks.bot]!)} ${loss.reason} at step ${step}: ${loss.message}`,
    loss.frames,
  );
}
