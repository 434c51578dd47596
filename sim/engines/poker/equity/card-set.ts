import { type Card, cardOf, rankOf, suitOf } from '../cards/cards.ts';

/** Cards as two words of two suits each, with 16 bits for a suit: the halves of a mask in kernel/score.ts. */
export interface CardSet {
  minors: number;
  majors: number;
}

export function bitOf(card: Card): number {
  return 16 * suitOf(card) + rankOf(card);
}

export function cardSet(cards: readonly Card[]): CardSet {
  const set = { minors: 0, majors: 0 };
  for (const card of cards) set[bitOf(card) < 32 ? 'minors' : 'majors'] |= 1 << (bitOf(card) % 32);
  return set;
}

export function overlap(first: CardSet, second: CardSet): boolean {
  return ((first.minors & second.minors) | (first.majors & second.majors)) !== 0;
}

export function union(first: CardSet, second: CardSet): CardSet {
  return { minors: first.minors | second.minors, majors: first.majors | second.majors };
}

/** A map key for the cards of `set` that are also in `within`. */
export function keyWithin(set: CardSet, within: CardSet): string {
  return `${set.minors & within.minors} ${set.majors & within.majors}`;
}

/** From the highest card down. */
export function listCards({ minors, majors }: CardSet): Card[] {
  const cards: Card[] = [];
  for (const [half, word] of [minors, majors].entries()) {
    for (let rest = word; rest !== 0; rest &= rest - 1) {
      const bit = 31 - Math.clz32(rest & -rest);
      cards.push(cardOf(bit % 16, 2 * half + (bit >> 4)));
    }
  }
  return cards.sort((a, b) => b - a);
}
