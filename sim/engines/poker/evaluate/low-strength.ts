// Ace-to-five lows: the ace is the lowest card, straights and flushes do not count, and the worst high hand wins.
// A strength is packed as in strength.ts. Its sets of ranks start at the ace, and are stored as their complements,
// which turns their order round so that the greater number still wins.

import { ACE, type Card, formatCard, RANK_COUNT, RANK_LETTERS, rankOf } from '../cards/cards.ts';
import { CATEGORIES } from './categories.ts';
import { describe, type HandValue, repeatRanks } from './hand-value.ts';
import { ALL_RANKS, highest, highestRank, listRanks, sizeOf } from './rank-sets.ts';
import { kickerRanks, madeRanks, pack, tierOf } from './strength.ts';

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

/** The best ace-to-five low in five to seven cards. Its category is `highCard` unless it has to play a pair. */
export function lowValue(cards: readonly Card[]): HandValue {
  const strength = lowOfCards(cards, aceToFive);
  const tier = LOW_TIERS[tierOf(strength)]!;
  const category = CATEGORIES.find((name) => name === tier) ?? 'highCard';
  const unpack = (stored: number) => listRanks(ALL_RANKS ^ stored).map((place) => (place || RANK_COUNT) - 1);
  const ranks = repeatRanks(category, unpack(madeRanks(strength)), unpack(kickerRanks(strength)));
  const unplayed = [...cards];
  const play = (rank: number) => unplayed.splice(unplayed.map(rankOf).indexOf(rank), 1)[0]!;
  const description =
    category === 'highCard'
      ? `${tier.replace('Low', ' low')} - ${ranks.map((rank) => RANK_LETTERS[rank]).join(' ')}`
      : describe(category, ranks, undefined);
  return { category, description, best: ranks.map(play).map(formatCard), strength };
}
