// The main thread's side of a proof: its budget, and its words.
import { quote } from '../../sim/core/input/errors.ts';
import { formatCount } from '../../sim/core/text/numbers.ts';
import type { PropsOptions, Settings } from '../options.ts';
import type { Pool } from '../runner/property-pool.ts';
import { runGameTask } from './game-pool.ts';
import { Tracks } from './play/tracks.ts';
import { noProof, type Proof } from './tasks.ts';

/** For each play of the search, the graph may take so much. Only a slow game meets the limit of time. */
const FOR_EACH_PLAY = { steps: 50, seconds: 250e-6 };
export const LEAST_BUDGET = { steps: 50_000, seconds: 5 };

export async function seekProof(
  pool: Pool,
  { seed, runs = Infinity, seconds = Infinity, states }: Settings,
  given: PropsOptions,
  wanted: string[],
): Promise<Proof & { isInterrupted?: boolean }> {
  if (states === 0) return noProof('--states 0 asked for none');
  const plays = states === undefined ? runs : Infinity;
  const budget = {
    states: states ?? Infinity,
    steps: Math.max(FOR_EACH_PLAY.steps * plays, LEAST_BUDGET.steps),
    busySeconds: Math.max(FOR_EACH_PLAY.seconds * plays, LEAST_BUDGET.seconds),
    seconds: given.seconds === undefined ? Infinity : seconds / 2,
  };
  const tracks = new Tracks();
  const order = { type: 'prove', seed, wanted, budget } as const;
  const { reply, loss } = await runGameTask(pool, order, tracks);
  if (!loss) return reply;
  // The same steps come in the same order, so a second try can stop just short of the one that was lost.
  const why = `the game ${loss.reason} as its states were visited: ${loss.message}`;
  const again =
    loss.reason === 'interrupted' ? { loss } : await runGameTask(pool, { ...order, loss: { step: tracks.plays, why } });
  if (again.loss?.reason === 'interrupted') return { ...noProof('the run was interrupted'), isInterrupted: true };
  return again.loss ? noProof(why) : { ...again.reply, noProof: why };
}

/** Why the graph proves nothing, given the properties that plays have failed and the goals that they have reached. */
export function whyNoProof(proof: Proof, found: readonly string[]): string | undefined {
  const unseen = found.find((name) => !proof.seen.includes(name));
  if (proof.noProof || unseen === undefined) return proof.noProof;
  return `a play settled ${quote(unseen)}, and no state of the graph did. Look for state that is kept outside the game's own, for the clock, or for a key() that leaves something out`;
}

export function unreachableMessage({ visited, within }: Proof): string {
  const reach = within === undefined ? '' : ` within maxSteps, ${within},`;
  return `No moves and no random draws lead to it: none of the ${formatCount(visited, 'state')} that can be reached${reach} meets it`;
}
