/** `4 * rank + suit`, with ranks from 0 (two) to 12 (ace) and suits in the order c, d, h, s. Jokers are 52 to 55. */
export type Card = number;

export const RANK_LETTERS = '23456789TJQKA';
export const SUIT_LETTERS = 'cdhs';
export const RANK_COUNT = 13;
export const ACE = 12;
export const FIRST_JOKER = 52;
export const MOST_JOKERS = 4;
export const CARD_COUNT: number = FIRST_JOKER + MOST_JOKERS;
export const SUITS: readonly number[] = [0, 1, 2, 3];

export function cardOf(rank: number, suit: number): Card {
  return 4 * rank + suit;
}

export function rankOf(card: Card): number {
  return card >> 2;
}

export function suitOf(card: Card): number {
  return card & 3;
}

export function isJoker(card: Card): boolean {
  return card >= FIRST_JOKER;
}

/** `Ah`, `Td`, or `X` for a joker. */
export function formatCard(card: Card): string {
  return isJoker(card) ? 'X' : RANK_LETTERS[rankOf(card)]! + SUIT_LETTERS[suitOf(card)]!;
}

/** Cards as text that `parseCards` reads back: `Ah Td X`. */
export function formatCards(cards: readonly Card[]): string {
  return cards.map(formatCard).join(' ');
}
