import { type Card, RANK_COUNT, rankOf, suitOf } from '../../cards/cards.ts';
import { choose } from '../../cards/combinations.ts';
import type { Classify } from '../../count-classes.ts';
import { evaluate } from '../../evaluate/evaluate.ts';
import { isWild, type Rules } from '../../variants/rules.ts';
import { HAND_SIZE } from './deals.ts';

const UNKNOWN = -1;
const WILD_RANK = RANK_COUNT;
const ANY_SUIT = 0b1111;

/**
 * Gives the row of the five cards at these rising places of `deck`. A row depends only on their ranks, with one more
 * rank for a wild card, and on whether one suit fits them all; so each such hand is evaluated once.
 */
export function handRowFinder(deck: readonly Card[], rules: Rules, findRow: Classify): (places: Uint8Array) => number {
  const ranks = deck.map((card) => (isWild(card, rules) ? WILD_RANK : rankOf(card)));
  const suits = Uint8Array.from(deck, (card) => (isWild(card, rules) ? ANY_SUIT : 1 << suitOf(card)));
  // The ranks never fall, so with their positions added they rise, and number like any set.
  const terms = new Int32Array(HAND_SIZE * deck.length).map((_, index) => {
    const position = Math.floor(index / deck.length);
    return choose(ranks[index % deck.length]! + position, position + 1);
  });
  const known = new Int8Array(2 * choose(WILD_RANK + HAND_SIZE, HAND_SIZE)).fill(UNKNOWN);
  const deckSize = deck.length;

  function evaluateRow(places: Uint8Array): number {
    const hand = Array.from(places, (place) => deck[place]!);
    const [strength, wilds] = [evaluate(hand, rules), hand.filter((card) => isWild(card, rules)).length];
    return findRow(strength, wilds === 0 ? strength : 0, wilds);
  }

  return (places) => {
    let holding = 0;
    let sharedSuits = ANY_SUIT;
    for (let position = 0; position < HAND_SIZE; position++) {
      holding += terms[position * deckSize + places[position]!]!;
      sharedSuits &= suits[places[position]!]!;
    }
    const key = 2 * holding + (sharedSuits === 0 ? 0 : 1);
    if (known[key] === UNKNOWN) known[key] = evaluateRow(places);
    return known[key]!;
  };
}
