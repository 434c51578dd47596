import type { Card } from '../cards/cards.ts';
import { categoriesOf, TIER_CATEGORIES } from '../evaluate/categories.ts';
import { evaluate } from '../evaluate/evaluate.ts';
import { type HandValue, handValue } from '../evaluate/hand-value.ts';
import {
  aceToFive,
  eightOrBetter,
  LOW_TIERS,
  type LowStrength,
  lowOfCards,
  lowValue,
} from '../evaluate/low-strength.ts';
import { rankStrength, suitStrength } from '../evaluate/strength.ts';
import type { Deck, Rules } from './rules.ts';

/** An order of hands. The greater strength always wins, and 0 is a hand that does not qualify. */
export interface Ranking {
  /** Of the best five in five to seven cards. */
  strength(cards: readonly Card[], rules: Rules): number;
  value(cards: readonly Card[], rules: Rules): HandValue;
  /** The two parts of a strength, from which the kernel's tables are filled. */
  ofRanks: typeof rankStrength;
  ofSuit: typeof suitStrength;
  /** The category of each tier, and those that can occur, from the best down. */
  tiers: readonly string[];
  categories(deck: Deck): string[];
}

export const HIGH: Ranking = {
  strength: evaluate,
  value: handValue,
  ofRanks: rankStrength,
  ofSuit: suitStrength,
  tiers: TIER_CATEGORIES,
  categories: categoriesOf,
};

const BEST_LOWS_FIRST = LOW_TIERS.toReversed();

export const ACE_TO_FIVE: Ranking = lowRanking(aceToFive, BEST_LOWS_FIRST.slice(0, -1));
export const EIGHT_OR_BETTER: Ranking = lowRanking(eightOrBetter, [...BEST_LOWS_FIRST.slice(0, 4), 'noLow']);

function lowRanking(ofRanks: LowStrength, categories: string[]): Ranking {
  return {
    strength: (cards) => lowOfCards(cards, ofRanks),
    value: lowValue,
    ofRanks,
    ofSuit: () => 0,
    tiers: LOW_TIERS,
    categories: () => categories,
  };
}
