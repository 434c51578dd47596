import { checkOptions } from '../../../core/input/check-options.ts';
import { ACE, type Card, cardOf, formatCard, rankOf, SUITS, suitOf } from '../cards/cards.ts';
import { type CardsText, parseCards } from '../cards/parse-cards.ts';
import { checkInDeck, type Deck, isWild, parseRules, type Rules, type WildText } from '../variants/rules.ts';
import type { Category } from './categories.ts';
import { evaluate } from './evaluate.ts';
import { listRanks } from './rank-sets.ts';
import { categoryOf, kickerRanks, madeRanks, suitStrength } from './strength.ts';

export interface HandValue {
  category: Category;
  /** Such as `full house - fours over sixes`. */
  description: string;
  /** The five cards that play, the most telling first. A wild card shows what it stands for: `2s=8h`. */
  best: string[];
  /** The greater number wins, and equal numbers tie. */
  strength: number;
}

const RANK_NAMES = 'two three four five six seven eight nine ten jack queen king ace'.split(' ');
const SUIT_NAMES = ['clubs', 'diamonds', 'hearts', 'spades'];
const MADE_COPIES: Partial<Record<Category, number>> = {
  fiveOfAKind: 5,
  fourOfAKind: 4,
  fullHouse: 3,
  threeOfAKind: 3,
  twoPair: 2,
  pair: 2,
};

export function handValue(cards: readonly Card[], rules: Rules): HandValue {
  const strength = evaluate(cards, rules);
  const category = categoryOf(strength);
  const naturals = cards.filter((card) => !isWild(card, rules));
  const wilds = cards.filter((card) => isWild(card, rules));
  const flushSuit = SUITS.find((suit) => {
    const ranks = naturals.reduce((set, card) => (suitOf(card) === suit ? set | (1 << rankOf(card)) : set), 0);
    return suitStrength(ranks, wilds.length, rules.lowestRank) === strength;
  });
  const ranks = playingRanks(strength, rules);
  const best = castCards(ranks, flushSuit, naturals, wilds);
  return { category, description: describe(category, ranks, flushSuit), best, strength };
}

/** The ranks of the five cards that play. */
function playingRanks(strength: number, rules: Rules): number[] {
  const category = categoryOf(strength);
  const made = listRanks(madeRanks(strength));
  if (category === 'straight' || category === 'straightFlush' || category === 'royalFlush') {
    return [0, 1, 2, 3, 4].map((step) => (made[0]! - step < rules.lowestRank ? ACE : made[0]! - step));
  }
  return repeatRanks(category, made, listRanks(kickerRanks(strength)));
}

/** Five ranks, from those that make a hand of this category and those that break its ties. */
export function repeatRanks(category: Category, made: number[], kickers: number[]): number[] {
  const repeat = (ranks: number[], copies: number) => ranks.flatMap((rank) => Array<number>(copies).fill(rank));
  return [...repeat(made, MADE_COPIES[category] ?? 1), ...repeat(kickers, category === 'fullHouse' ? 2 : 1)];
}

/** Gives each rank to a natural card if one is held, and otherwise to a wild card. */
function castCards(ranks: number[], flushSuit: number | undefined, naturals: Card[], wilds: Card[]): string[] {
  const suits = flushSuit === undefined ? SUITS.toReversed() : [flushSuit];
  const spareWilds = [...wilds];
  const played: Card[] = [];
  return ranks.map((rank) => {
    const unplayed = suits.map((suit) => cardOf(rank, suit)).filter((card) => !played.includes(card));
    const natural = naturals.find((card) => unplayed.includes(card));
    if (natural !== undefined) {
      played.push(natural);
      return formatCard(natural);
    }
    const asItself = spareWilds.findIndex((card) => unplayed.includes(card));
    const wild = spareWilds.splice(Math.max(asItself, 0), 1)[0]!;
    // Only the fifth of a kind finds no card unplayed.
    const part = asItself >= 0 ? wild : (unplayed[0] ?? cardOf(rank, suits[0]!));
    played.push(part);
    return `${formatCard(wild)}=${formatCard(part)}`;
  });
}

export function describe(category: Category, ranks: number[], flushSuit: number | undefined): string {
  const top = RANK_NAMES[ranks[0]!]!;
  const plural = (place: number) => `${RANK_NAMES[ranks[place]!]}s`.replace('sixs', 'sixes');
  const suit = SUIT_NAMES[flushSuit ?? 0];
  const descriptions: Record<Category, string> = {
    fiveOfAKind: `five ${plural(0)}`,
    royalFlush: `royal flush - ${suit}`,
    straightFlush: `${top}-high straight flush - ${suit}`,
    fourOfAKind: `four ${plural(0)}`,
    fullHouse: `full house - ${plural(0)} over ${plural(3)}`,
    flush: `${top}-high flush - ${suit}`,
    straight: `${top}-high straight`,
    threeOfAKind: `three ${plural(0)}`,
    twoPair: `two pair - ${plural(0)} and ${plural(2)}`,
    pair: `pair of ${plural(0)}`,
    highCard: `nothing - ${top} high`,
  };
  return descriptions[category];
}

/**
 * Names the best hand in five to seven cards. `wild` says which ranks or cards are wild; jokers always are.
 * @example pokerValue('h4 s4 c6 s6 c4').description // 'full house - fours over sixes'
 * @example pokerValue('5c 6h 7d 9c 4d 2s Tc', '2').description // 'ten-high straight'
 */
export function pokerValue(cards: CardsText, wild?: WildText, options: { deck?: Deck } = {}): HandValue {
  // A hand from `anyHand` serves as its own options.
  if (!Object.hasOwn(options, 'cards')) checkOptions('pokerValue', options, 'deck');
  const rules = parseRules({ wild, deck: options.deck });
  const held = parseCards(cards);
  checkInDeck(held, rules);
  return handValue(held, rules);
}
