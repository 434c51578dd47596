import { type Card, RANK_COUNT, rankOf, suitOf } from '../../cards/cards.ts';
import { overlap } from '../card-set.ts';
import type { Hand } from '../situation.ts';

/** Two ranges as one pass of matchups.ts sees them. */
export interface Matchups {
  /** Pairs of card types: those that only the first player holds, then those of both, then those of the second. */
  hands: number[][];
  /** For each hand, the span of the hands that it can meet. */
  opponents: { from: number; to: number }[];
  /** For each hand of the first player, then each of the second: the weight of the deals in which they meet. */
  weights: Float64Array;
  /** The index of a hand's type, with this suit as the flush suit. */
  placeOf(hand: Hand, suit: number): number;
}

export const TYPE_COUNT: number = 2 * RANK_COUNT;

/** A card's rank, and whether it has the flush suit. */
export function typeOf(card: Card, flushSuit: number): number {
  return rankOf(card) + (suitOf(card) === flushSuit ? RANK_COUNT : 0);
}

function keyOf({ cards }: Hand, flushSuit: number): number {
  const types = cards.map((card) => typeOf(card, flushSuit));
  return TYPE_COUNT * Math.max(...types) + Math.min(...types);
}

/** Adds up the matchups with each of `suits` as the flush suit. */
export function weighMatchups(first: Hand[], second: Hand[], suits: number[]): Matchups {
  const keysOf = (hands: Hand[]) => new Set(suits.flatMap((suit) => hands.map((hand) => keyOf(hand, suit))));
  const [ofFirst, ofSecond] = [keysOf(first), keysOf(second)];
  const sideOf = (key: number) => Number(ofSecond.has(key)) - Number(ofFirst.has(key));
  const keys = [...new Set([...ofFirst, ...ofSecond])].sort((a, b) => sideOf(a) - sideOf(b));

  const placeOf = (hand: Hand, suit: number) => keys.indexOf(keyOf(hand, suit));
  const weights = new Float64Array(keys.length ** 2);
  for (const suit of suits) {
    const columns = second.map((hand) => placeOf(hand, suit));
    for (const hand of first) addRow(weights.subarray(placeOf(hand, suit) * keys.length), hand, second, columns);
  }
  return {
    hands: keys.map((key) => [Math.floor(key / TYPE_COUNT), key % TYPE_COUNT]),
    opponents: keys.map((key) => ({
      from: ofSecond.has(key) ? 0 : keys.length - ofSecond.size,
      to: ofFirst.has(key) ? keys.length : ofFirst.size,
    })),
    weights,
    placeOf,
  };
}

function addRow(row: Float64Array, hand: Hand, others: Hand[], columns: number[]): void {
  for (let index = 0; index < others.length; index++) {
    if (!overlap(hand, others[index]!)) row[columns[index]!]! += hand.weight * others[index]!.weight;
  }
}
