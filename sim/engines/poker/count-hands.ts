import { parseAmount } from '../../core/input/amount.ts';
import { checkSchema } from '../../core/input/check-options.ts';
import type { OptionsOf } from '../../core/input/options.ts';
import { choose } from './cards/combinations.ts';
import { countClasses } from './count-classes.ts';
import { byCategory, type Category, TIER_COUNT } from './evaluate/categories.ts';
import { FEWEST_CARDS, MOST_CARDS } from './evaluate/evaluate.ts';
import { tierOf } from './evaluate/strength.ts';
import { COUNT_OPTIONS } from './options.ts';
import { deckCards, parseRules } from './variants/rules.ts';

export type CountOptions = OptionsOf<typeof COUNT_OPTIONS>;

export interface HandCounts {
  total: number;
  /** Strongest first. */
  counts: Record<Category, number>;
}

export function parseHandSize(cards: CountOptions['cards']): number {
  return parseAmount('cards', cards ?? MOST_CARDS, FEWEST_CARDS, MOST_CARDS);
}

/** Exactly how many hands of the deck fall in each category. */
export function countHands(options: CountOptions = {}): HandCounts {
  checkSchema('countHands', options, COUNT_OPTIONS);
  const cards = parseHandSize(options.cards);
  const rules = parseRules(options);
  const tiers = countClasses(cards, rules, TIER_COUNT, tierOf);
  return { total: choose(deckCards(rules).length, cards), counts: byCategory(tiers, rules.deck) };
}
