// A turn is an order of the four suits: `turn[suit]` is where that suit goes. Jokers stay as they are.
import { cardOf, isJoker, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { combinations } from '../../cards/combinations.ts';
import { ALL_RANKS } from '../../evaluate/rank-sets.ts';
import { type CardSet, cardSet } from '../card-set.ts';
import type { Hand } from '../situation.ts';

function ordersOf(suits: readonly number[]): number[][] {
  if (suits.length === 0) return [[]];
  return suits.flatMap((first, index) => ordersOf(suits.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

/** The first changes nothing. */
export const TURNS: readonly number[][] = ordersOf(SUITS);

const JOKERS = ~(ALL_RANKS | (ALL_RANKS << 16));
const codeOf = (turn: ArrayLike<number>): number => 64 * turn[0]! + 16 * turn[1]! + 4 * turn[2]! + turn[3]!;
const TURN_OF_CODE = new Uint8Array(256);
for (const [index, turn] of TURNS.entries()) TURN_OF_CODE[codeOf(turn)] = index;

export function turnHand({ cards }: Hand, turn: number[]): CardSet {
  return cardSet(cards.map((card) => (isJoker(card) ? card : cardOf(rankOf(card), turn[suitOf(card)]!))));
}

/** The index of the turn that does `inner` and then `outer`. */
export function joinTurns(outer: number[], inner: number[]): number {
  return TURN_OF_CODE[codeOf(inner.map((suit) => outer[suit]!))]!;
}

/**
 * Makes a function that sorts the ranks of alike suits within a set, so that all the sets which differ only by those suits
 * become one. It returns the index of the turn that leads back.
 */
export function suitSorter(classes: number[][]): (set: CardSet) => number {
  const pairs = classes.flatMap((suits) => combinations(suits, 2)).flat();
  const [ranks, turn] = [new Int32Array(SUITS.length), new Int32Array(SUITS.length)];
  function swap(values: Int32Array, first: number, second: number): void {
    const kept = values[first]!;
    values[first] = values[second]!;
    values[second] = kept;
  }
  return (set) => {
    for (let suit = 0; suit < SUITS.length; suit++) {
      ranks[suit] = ((suit < 2 ? set.minors : set.majors) >> (16 * (suit & 1))) & ALL_RANKS;
      turn[suit] = suit;
    }
    for (let at = 0; at < pairs.length; at += 2) {
      if (ranks[pairs[at]!]! >= ranks[pairs[at + 1]!]!) continue;
      swap(ranks, pairs[at]!, pairs[at + 1]!);
      swap(turn, pairs[at]!, pairs[at + 1]!);
    }
    set.minors = (set.minors & JOKERS) | ranks[0]! | (ranks[1]! << 16);
    set.majors = (set.majors & JOKERS) | ranks[2]! | (ranks[3]! << 16);
    return TURN_OF_CODE[codeOf(turn)]!;
  };
}
