import { inspect } from 'node:util';
import { InputError, RunError } from '../../../../core/input/errors.ts';
import { interceptMathRandom, seedMathRandom } from '../../../../core/random/math-random.ts';
import { createRandom } from '../../../../core/random/random.ts';
import { userFrames } from '../../../../host/user-code/import-bundle.ts';
import { describeThrown } from '../../../../host/user-code/thrown.ts';
import { type DealShape, Tally } from '../../audit/tally.ts';

/** Takes the numbers from 0, in order. It shuffles them in place, or returns them shuffled, or a promise of either. */
export type Shuffle = (deck: number[]) => unknown;

export interface ShuffleJob {
  shape: DealShape;
  deals: number;
  seed: string;
}

/**
 * Calls a shuffle once for each deal, in order and on one thread: it may keep a generator of its own, whose copies on
 * other threads would deal the same decks again. `Math.random` follows the seed from before it is loaded.
 */
export async function tallyShuffles(
  load: () => Promise<Shuffle>,
  { shape, deals, seed }: ShuffleJob,
  beforeDeal: (deal: number) => void,
): Promise<Tally> {
  const tally = new Tally(shape);
  const fresh = [...tally.deck.keys()];
  const order = new Uint8Array(fresh.length);
  const dealt = order.subarray(0, shape.cards);
  const seen = new Uint8Array(fresh.length);
  interceptMathRandom();
  seedMathRandom(createRandom(seed));
  try {
    const shuffle = await load();
    for (let deal = 1; deal <= deals; deal++) {
      beforeDeal(deal);
      const deck = fresh.slice();
      let result: unknown;
      try {
        result = await shuffle(deck);
      } catch (error) {
        throw new RunError(`deal ${deal}: the shuffle threw ${describeThrown(error)}`, userFrames(error));
      }
      const fault = copyDeck(result ?? deck, order, seen.fill(0));
      if (fault) throw new InputError(`deal ${deal} of seed ${seed}: ${fault}`);
      tally.add(dealt);
    }
  } finally {
    seedMathRandom(undefined);
  }
  return tally;
}

/** Says what is wrong, unless `result` holds each card once. */
function copyDeck(result: unknown, order: Uint8Array, seen: Uint8Array): string | undefined {
  const show = (value: unknown): string => inspect(value, { depth: 0, maxStringLength: 60, breakLength: Infinity });
  if (!Array.isArray(result) && !ArrayBuffer.isView(result)) {
    return `the shuffle returned ${show(result)}; it must return the list, or nothing`;
  }
  const cards = result as number[];
  if (cards.length !== order.length) return `the shuffle left ${cards.length} cards of ${order.length}`;
  for (let position = 0; position < order.length; position++) {
    const card = cards[position]!;
    if (!Number.isInteger(card) || card < 0 || card >= order.length) {
      return `position ${position + 1} holds ${show(card)}, which was not in the deck`;
    }
    if (seen[card]) return `card ${card} is repeated in position ${position + 1}`;
    seen[card] = 1;
    order[position] = card;
  }
  return undefined;
}
