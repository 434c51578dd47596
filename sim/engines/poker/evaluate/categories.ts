import type { Deck } from '../variants/rules.ts';

/** From the strongest down, as a standard deck ranks them. */
export const CATEGORIES = [
  'fiveOfAKind',
  'royalFlush',
  'straightFlush',
  'fourOfAKind',
  'fullHouse',
  'flush',
  'straight',
  'threeOfAKind',
  'twoPair',
  'pair',
  'highCard',
] as const;
export type Category = (typeof CATEGORIES)[number];

// A tier is a category's place in the order of hands. A flush has two, because the short deck puts it above a full
// house; so tiers compare as numbers under either deck, and a tier names its category without knowing the deck.
export const HIGH_CARD = 0;
export const PAIR = 1;
export const TWO_PAIR = 2;
export const THREE_OF_A_KIND = 3;
export const STRAIGHT = 4;
export const FLUSH = 5;
export const FULL_HOUSE = 6;
export const SHORT_DECK_FLUSH = 7;
export const FOUR_OF_A_KIND = 8;
export const STRAIGHT_FLUSH = 9;
export const ROYAL_FLUSH = 10;
export const FIVE_OF_A_KIND = 11;

export const TIER_CATEGORIES: readonly Category[] = [
  'highCard',
  'pair',
  'twoPair',
  'threeOfAKind',
  'straight',
  'flush',
  'fullHouse',
  'flush',
  'fourOfAKind',
  'straightFlush',
  'royalFlush',
  'fiveOfAKind',
];
export const TIER_COUNT: number = TIER_CATEGORIES.length;

/** The categories from the strongest down under this deck. */
export function categoriesOf(deck: Deck): Category[] {
  const unused = deck === 'short' ? FLUSH : SHORT_DECK_FLUSH;
  return TIER_CATEGORIES.filter((_, tier) => tier !== unused).reverse();
}

/** Amounts for each tier as amounts for each category, strongest first. */
export function byCategory(byTier: ArrayLike<number>, deck: Deck): Record<Category, number> {
  const amounts = Object.fromEntries(categoriesOf(deck).map((category) => [category, 0])) as Record<Category, number>;
  TIER_CATEGORIES.forEach((category, tier) => {
    amounts[category] += byTier[tier]!;
  });
  return amounts;
}
