import { type Card, formatCard, RANK_COUNT, RANK_LETTERS, rankOf } from '../cards/cards.ts';
import { CATEGORIES } from './categories.ts';
import { describe, type HandValue, repeatRanks } from './hand-value.ts';
import { aceToFive, LOW_TIERS, lowOfCards } from './low-strength.ts';
import { ALL_RANKS, listRanks } from './rank-sets.ts';
import { kickerRanks, madeRanks, tierOf } from './strength.ts';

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
