// Ace-to-five lows: the ace is the lowest card, straights and flushes do not count, and the worst high hand wins.
// A strength is packed as in strength.ts. Its sets of ranks start at the ace, and are stored as their complements,
// which turns their order round so that the greater number still wins.
import { ACE, type Card, rankOf } from '../cards/cards.ts';
import { ALL_RANKS, highest, highestRank, sizeOf } from './rank-sets.ts';
import { pack } from './strength.ts';

/** From the ranks held at least once, twice and thrice, in five to seven cards. */
export type LowStrength = (once: number, twice: number, thrice: number) => number;

const UNPAIRED = 'king queen jack ten nine eight seven six five'.split(' ').map((top) => `${top}Low`);
/** From the worst up. A hand with no pair has a tier for each top card. */
export const LOW_TIERS: readonly string[] = [
  ...['noLow', 'fourOfAKind', 'fullHouse', 'threeOfAKind', 'twoPair', 'pair'],
  ...UNPAIRED,
];

const [FOUR_OF_A_KIND, FULL_HOUSE, THREE_OF_A_KIND, TWO_PAIR, PAIR, KING_LOW] = [1, 2, 3, 4, 5, 6];
const KING_PLACE = 12;
const WORST_EIGHT_LOW = pack(LOW_TIERS.indexOf('eightLow'), 0, 0);

const aceFirst = (ranks: number): number => ((ranks << 1) | (ranks >> ACE)) & ALL_RANKS;
const lowest = (ranks: number, count: number): number => ranks ^ highest(ranks, sizeOf(ranks) - count);

export function aceToFive(once: number, twice: number, thrice: number): number {
  const [held, pairs, trips] = [aceFirst(once), aceFirst(twice), aceFirst(thrice)];
  const packLow = (tier: number, made: number, kickers = held ^ made) =>
    pack(tier, ALL_RANKS ^ made, ALL_RANKS ^ kickers);
  if (sizeOf(held) >= 5) {
    const five = lowest(held, 5);
    return packLow(KING_LOW + KING_PLACE - highestRank(five), five, 0);
  }
  // Every rank plays, and the lowest that can are repeated to make up five cards.
  if (sizeOf(held) === 4) return packLow(PAIR, lowest(pairs, 1));
  if (sizeOf(held) === 3)
    return sizeOf(pairs) > 1 ? packLow(TWO_PAIR, lowest(pairs, 2)) : packLow(THREE_OF_A_KIND, trips);
  return packLow(pairs === held ? FULL_HOUSE : FOUR_OF_A_KIND, lowest(trips, 1));
}

/** 0 without five different ranks from the ace to the eight. */
export function eightOrBetter(once: number, twice: number, thrice: number): number {
  const strength = aceToFive(once, twice, thrice);
  return strength >= WORST_EIGHT_LOW ? strength : 0;
}

export function lowOfCards(cards: readonly Card[], strengthOf: LowStrength): number {
  let [once, twice, thrice] = [0, 0, 0];
  for (const card of cards) {
    const rank = 1 << rankOf(card);
    thrice |= twice & rank;
    twice |= once & rank;
    once |= rank;
  }
  return strengthOf(once, twice, thrice);
}
