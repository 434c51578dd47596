// Before the flop, and without wild cards, most of what tells cards apart does not matter. A first pass pretends that
// there are no flushes, so that a card's type is its rank. Five cards can give only one suit a flush, so further passes
// correct the first one suit at a time, and a type is then a rank and whether the card has that suit. Boards of the
// same types form a class, and the number of them that a deal leaves possible is a product of binomials.

import { type Card, RANK_COUNT, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { choose, sum } from '../../cards/combinations.ts';
import { BOARD_CARDS, VARIANTS } from '../../variants/games.ts';
import { deckCards, hasWilds } from '../../variants/rules.ts';
import type { Hand, Situation } from '../situation.ts';

export const TYPE_COUNT: number = 2 * RANK_COUNT;
export const NO_SUIT = -1;
const FLUSH_BOARD_CARDS = 3;

export function fitsTypes({ variant, rules, board, by }: Situation): boolean {
  return variant === VARIANTS.holdem && board.length === 0 && !hasWilds(rules) && by !== 'card';
}

/** The flush suits of each pass. Those with the same dead cards share one. */
export function passesOf({ dead }: Situation): number[][] {
  const deadRanks = SUITS.map((suit) => sum(dead.map((card) => (suitOf(card) === suit ? 1 << rankOf(card) : 0))));
  return [[NO_SUIT], ...[...new Set(deadRanks)].map((ranks) => SUITS.filter((suit) => deadRanks[suit] === ranks))];
}

function typeOf(card: Card, flushSuit: number): number {
  return rankOf(card) + (suitOf(card) === flushSuit ? RANK_COUNT : 0);
}

/** The types of a hand's two cards, as one number. */
export function keyOf({ cards }: Hand, flushSuit: number): number {
  const types = cards.map((card) => typeOf(card, flushSuit));
  return TYPE_COUNT * Math.max(...types) + Math.min(...types);
}

export function typesOfKey(key: number): number[] {
  return [Math.floor(key / TYPE_COUNT), key % TYPE_COUNT];
}

/** How many cards of each type are not dead. */
export function supplyOf({ rules, dead }: Situation, flushSuit: number): number[] {
  const supply = Array<number>(TYPE_COUNT).fill(0);
  for (const card of deckCards(rules)) if (!dead.includes(card)) supply[typeOf(card, flushSuit)]!++;
  return supply;
}

/**
 * Visits each class of boards; `withSuit`, only those that allow a flush. A class is five groups, each of them
 * `8 * type + copies`, or 0. `boards` is how many it has while no cards are held.
 */
export function forEachBoardClass(
  supply: number[],
  withSuit: boolean,
  visit: (groups: number[], suitedRanks: number, boards: number) => void,
): void {
  const groups = Array<number>(BOARD_CARDS).fill(0);
  // Types go from the highest down, so the cards of the flush suit come first.
  function extend(below: number, groupCount: number, cards: number, boards: number, suitedRanks: number): void {
    if (cards === BOARD_CARDS) {
      visit(groups, suitedRanks, boards);
      return;
    }
    for (let type = below - 1; type >= (withSuit && cards < FLUSH_BOARD_CARDS ? RANK_COUNT : 0); type--) {
      for (let copies = 1; copies <= Math.min(supply[type]!, BOARD_CARDS - cards); copies++) {
        groups[groupCount] = 8 * type + copies;
        const suited = suitedRanks | ((1 << type) >> RANK_COUNT);
        extend(type, groupCount + 1, cards + copies, boards * choose(supply[type]!, copies), suited);
      }
    }
    groups[groupCount] = 0;
  }
  extend(TYPE_COUNT, 0, 0, 1, 0);
}
