// Joins all the ranges into one group, and writes it as kernel/sample/whole-table.ts lays it out.

import { cardOf, isJoker, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { combinations, sum } from '../../cards/combinations.ts';
import { ALL_RANKS } from '../../evaluate/rank-sets.ts';
import { type CardSet, cardSet } from '../card-set.ts';
import { copiesOf } from '../exact/boards.ts';
import type { ShowdownKernel } from '../showdown-kernel.ts';
import type { Hand } from '../situation.ts';
import {
  aliasTable,
  type Choice,
  GROUP_LIMITS,
  type Group,
  isWeighted,
  joinRanges,
  type Limits,
} from './alias-tables.ts';

// What a seed deals hangs on these.
const TABLE_LIMITS: Limits = { options: 1_500_000, tests: 20_000_000 };

// A turn is an order of the four suits: `turn[suit]` is where that suit goes. Jokers stay as they are.

function ordersOf(suits: readonly number[]): number[][] {
  if (suits.length === 0) return [[]];
  return suits.flatMap((first, index) => ordersOf(suits.toSpliced(index, 1)).map((rest) => [first, ...rest]));
}

/** The first changes nothing. */
const TURNS: readonly number[][] = ordersOf(SUITS);

const JOKERS = ~(ALL_RANKS | (ALL_RANKS << 16));
const codeOf = (turn: ArrayLike<number>): number => 64 * turn[0]! + 16 * turn[1]! + 4 * turn[2]! + turn[3]!;
const TURN_OF_CODE = new Uint8Array(256);
for (const [index, turn] of TURNS.entries()) TURN_OF_CODE[codeOf(turn)] = index;

function turnHand({ cards }: Hand, turn: number[]): CardSet {
  return cardSet(cards.map((card) => (isJoker(card) ? card : cardOf(rankOf(card), turn[suitOf(card)]!))));
}

/** The index of the turn that does `inner` and then `outer`. */
function joinTurns(outer: number[], inner: number[]): number {
  return TURN_OF_CODE[codeOf(inner.map((suit) => outer[suit]!))]!;
}

/**
 * Makes a function that sorts the ranks of alike suits within a set, so that all the sets which differ only by those suits
 * become one. It returns the index of the turn that leads back.
 */
function suitSorter(classes: number[][]): (set: CardSet) => number {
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

/**
 * All the ranges as one `group` if that is within the limits. Otherwise as a `table`, which is up to 24 times smaller
 * for keeping one choice where alike suits are swapped.
 */
export function joinAll(ranges: Hand[][], suitClasses: number[][]): { group?: Group; table?: Group } {
  const makeTable = () => joinRanges(ranges, TABLE_LIMITS, suitSorter(suitClasses));
  if (suitClasses.length > 1) {
    const group = joinRanges(ranges);
    return group ? { group } : { table: makeTable() };
  }
  // With all suits alike the table is quick to make, and can show that the group would be made in vain.
  const table = makeTable();
  const group = table && optionsBehind(table, suitClasses) <= GROUP_LIMITS.options ? joinRanges(ranges) : undefined;
  return group ? { group } : { table };
}

/** How many options the table stands for, in every order of its suits. */
function optionsBehind({ first }: Group, suitClasses: number[][]): number {
  const choices = new Set([first]);
  let count = 0;
  for (const { used, options } of choices) {
    const ranks = Int32Array.of(used.minors, used.minors >> 16, used.majors, used.majors >> 16);
    count += options.length * copiesOf(ranks, suitClasses);
    for (const { next } of options) if (next) choices.add(next);
  }
  return count;
}

export function putWholeTable(kernel: ShowdownKernel, { ranges, first }: Group): void {
  const { TURN_SLOTS } = kernel.wasm;
  const turnTable = kernel.allocate(TURNS.length * TURN_SLOTS);
  TURNS.forEach((outer, index) => {
    const row = TURNS.map((inner) => joinTurns(outer, inner));
    new Uint8Array(kernel.wasm.memory.buffer).set(row, turnTable + index * TURN_SLOTS);
  });
  kernel.wasm.setWholeTable(ranges.length, turnTable);

  // Ranges of the same hands share their records.
  const records = new Map<string, number>();
  const spareSlots = Array<CardSet>(TURN_SLOTS - TURNS.length).fill(cardSet([]));
  const slotsOf = (hand: Hand) => [...TURNS.map((turn) => turnHand(hand, turn)), ...spareSlots];
  let choices = [first];
  ranges.forEach((hands, seat) => {
    const key = hands.map(({ cards }) => cards).join(' ');
    if (!records.has(key)) records.set(key, kernel.putRecords(hands.flatMap(slotsOf)));
    const places = new Map<Choice, number>();
    // An outcome fits 32 bits: the next range is no narrower, and its hands times its choices are within the tests.
    const shift = Math.ceil(Math.log2(hands.length * TURN_SLOTS));
    const weighted = choices.some(isWeighted);
    const address = putSeat(kernel, choices, weighted, ({ hand, turn, next }) => {
      if (next && !places.has(next)) places.set(next, places.size);
      return ((next ? places.get(next)! : 0) << shift) + hand * TURN_SLOTS + turn;
    });
    kernel.wasm.setTableSeat(seat, address, records.get(key)!, shift, weighted);
    choices = [...places.keys()];
  });
}

/** Writes one seat's choices and then their entries, and returns the address. */
function putSeat(
  kernel: ShowdownKernel,
  choices: Choice[],
  weighted: boolean,
  outcomeOf: (option: Choice['options'][number]) => number,
): number {
  const size = 2 * choices.length + (weighted ? 3 : 1) * sum(choices.map(({ options }) => options.length));
  const address = kernel.allocate(4 * size);
  const words = kernel.words(address, size);
  let at = 2 * choices.length;
  choices.forEach((choice, place) => {
    const outcomes = choice.options.map(outcomeOf);
    const table = weighted && aliasTable(choice);
    words[2 * place] = address + 4 * at;
    words[2 * place + 1] = outcomes.length;
    outcomes.forEach((outcome, index) => {
      if (table) words[at++] = table.thresholds[index]!;
      words[at++] = outcome;
      if (table) words[at++] = outcomes[table.aliases[index]!]!;
    });
  });
  return address;
}
