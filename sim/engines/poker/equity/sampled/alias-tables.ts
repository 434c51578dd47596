// Writes choices into the kernel, as kernel/sample/draw-ranges.ts lays them out.

import { cardOf, isJoker, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { combinations } from '../../cards/combinations.ts';
import { ALL_RANKS } from '../../evaluate/rank-sets.ts';
import { type CardSet, cardSet, overlap } from '../card-set.ts';
import { cardsOfRanges } from '../ranges/range.ts';
import { RECORD_BYTES, type ShowdownKernel } from '../showdown-kernel.ts';
import type { Hand } from '../situation.ts';

// How the sampler draws hands from ranges. Plainly, each range is one weighted choice, and the whole deal is thrown
// back on a clash. Where that would throw back nearly everything, ranges are joined into groups. Within a group each
// choice offers only the hands that fit the cards taken so far, weighted by all the ways to finish the group after
// them, so that a group never clashes and the deals keep exactly the same probabilities.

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

export interface Choice {
  /** Counted from the first seat of the group. */
  seat: number;
  total: number;
  /**
   * `hand` is an index into the seat's range. The last seat of a group has no `next`. `turn` leads from the suits in
   * which `next` is kept to those of this choice.
   */
  options: { hand: number; weight: number; next: Choice | undefined; turn: number }[];
}

export interface Group {
  ranges: Hand[][];
  first: Choice;
}

interface Limits {
  options: number;
  tests: number;
}

// What a seed deals hangs on these.
const GROUP_LIMITS: Limits = { options: 500_000, tests: 10_000_000 };
const TABLE_LIMITS: Limits = { options: 1_500_000, tests: 20_000_000 };

export function separateGroups(ranges: Hand[][]): Group[] {
  return ranges.map((hands) => joinRanges([hands])!);
}

/** Groups of neighbouring ranges, each as large as the limits allow. */
export function joinedGroups(ranges: Hand[][]): Group[] {
  const groups: Group[] = [];
  for (const hands of ranges) {
    const larger = groups.length > 0 && joinRanges([...groups.at(-1)!.ranges, hands]);
    if (larger) groups.splice(-1, 1, larger);
    else groups.push(...separateGroups([hands]));
  }
  return groups;
}

/** All the ranges as one group, which is up to 24 times smaller for keeping one choice where alike suits are swapped. */
export function wholeTable(ranges: Hand[][], suitClasses: number[][]): Group | undefined {
  return joinRanges(ranges, TABLE_LIMITS, suitSorter(suitClasses));
}

/** Undefined when it would take too many options or too long. */
export function joinRanges(ranges: Hand[][], limits = GROUP_LIMITS, sortSuits = (_: CardSet) => 0): Group | undefined {
  const wanted = ranges.map((_, seat) => cardsOfRanges(ranges.slice(seat + 1)));
  // For each seat, by the two words of the cards taken before it.
  const made = ranges.map(() => new Map<number, Map<number, Choice>>());
  let options = 0;
  let tests = 0;
  const withinLimits = () => options <= limits.options && tests <= limits.tests;

  function choiceAfter(seat: number, used: CardSet): Choice {
    const alike = made[seat]!.get(used.minors) ?? made[seat]!.set(used.minors, new Map()).get(used.minors)!;
    return alike.get(used.majors) ?? alike.set(used.majors, makeChoice(seat, used)).get(used.majors)!;
  }

  function makeChoice(seat: number, used: CardSet): Choice {
    const choice: Choice = { seat, total: 0, options: [] };
    const [hands, { minors, majors }] = [ranges[seat]!, wanted[seat]!];
    tests += hands.length;
    for (let hand = 0; hand < hands.length && withinLimits(); hand++) {
      const cards = hands[hand]!;
      if (overlap(cards, used)) continue;
      options++;
      // Only the cards that a later range wants can change what follows.
      const taken = { minors: (used.minors | cards.minors) & minors, majors: (used.majors | cards.majors) & majors };
      const turn = sortSuits(taken);
      const next = seat + 1 < ranges.length ? choiceAfter(seat + 1, taken) : undefined;
      const weight = cards.weight * (next?.total ?? 1);
      if (weight > 0) choice.options.push({ hand, weight, next, turn });
      choice.total += weight;
    }
    return choice;
  }

  const first = makeChoice(0, cardSet([]));
  return withinLimits() ? { ranges, first } : undefined;
}

const HEADER_WORDS = 2;
const ENTRY_WORDS = 5;

export function putGroups(kernel: ShowdownKernel, groups: Group[]): void {
  const first = groups.reduceRight((nextGroup, group) => {
    const records = group.ranges.map((hands) => kernel.putRecords(hands));
    return putChoices(kernel, group.first, (seat, hand) => records[seat]! + hand * RECORD_BYTES, nextGroup);
  }, 0);
  const isEven = groups.every(({ ranges, first }) => ranges.length === 1 && !isWeighted(first));
  kernel.wasm.setRanges(first, groups.flatMap(({ ranges }) => ranges).length, isEven, 0);
}

/** For kernel/sample/draw-ranges.ts. */
export function putWholeTable(kernel: ShowdownKernel, { ranges, first }: Group): void {
  const { TURN_SLOTS } = kernel.wasm;
  const turnTable = kernel.allocate(TURNS.length * TURN_SLOTS);
  TURNS.forEach((outer, index) => {
    const row = TURNS.map((inner) => joinTurns(outer, inner));
    new Uint8Array(kernel.wasm.memory.buffer).set(row, turnTable + index * TURN_SLOTS);
  });
  const records = ranges.map((hands) =>
    kernel.putRecords(hands.flatMap((hand) => TURNS.map((turn) => turnHand(hand, turn)))),
  );
  const addressOf = (seat: number, hand: number) => records[seat]! + hand * TURNS.length * RECORD_BYTES;
  kernel.wasm.setRanges(putChoices(kernel, first, addressOf, 0), ranges.length, false, turnTable);
}

function putChoices(
  kernel: ShowdownKernel,
  first: Choice,
  addressOf: (seat: number, hand: number) => number,
  nextGroup: number,
): number {
  // Seat by seat, so that the choices of one seat lie together.
  const offsets = new Map([[first, 0]]);
  const wordsOf = ({ options }: Choice) => HEADER_WORDS + ENTRY_WORDS * options.length;
  let size = wordsOf(first);
  for (const { options } of offsets.keys()) {
    for (const { next } of options) {
      if (!next || offsets.has(next)) continue;
      offsets.set(next, size);
      size += wordsOf(next);
    }
  }
  const address = kernel.allocate(4 * size);
  const words = kernel.words(address, size);
  for (const [choice, offset] of offsets) {
    const { seat, options } = choice;
    const { fills, aliases } = aliasTable(choice);
    function putOutcome(at: number, { hand, turn, next }: Choice['options'][number]): void {
      words[at] = addressOf(seat, hand) + turn;
      words[at + 1] = next ? address + 4 * offsets.get(next)! : nextGroup;
    }
    words[offset] = options.length;
    words[offset + 1] = Number(isWeighted(choice));
    options.forEach((option, index) => {
      const at = offset + HEADER_WORDS + ENTRY_WORDS * index;
      words[at] = Math.min(fills[index]! * 2 ** 32, 2 ** 32 - 1);
      putOutcome(at + 1, option);
      putOutcome(at + 3, options[aliases[index]!]!);
    });
  }
  return address;
}

function isWeighted({ options }: Choice): boolean {
  return options.some(({ weight }) => weight !== options[0]!.weight);
}

/** Vose's alias method: each entry is filled up to the mean weight from one heavier entry. */
function aliasTable({ options, total }: Choice): { fills: number[]; aliases: number[] } {
  const fills = options.map(({ weight }) => (weight * options.length) / total);
  const aliases = fills.map((_, index) => index);
  const light = aliases.filter((index) => fills[index]! < 1);
  const heavy = aliases.filter((index) => fills[index]! >= 1);
  while (light.length > 0 && heavy.length > 0) {
    const [filled, donor] = [light.pop()!, heavy.at(-1)!];
    aliases[filled] = donor;
    fills[donor]! -= 1 - fills[filled]!;
    if (fills[donor]! < 1) light.push(heavy.pop()!);
  }
  return { fills, aliases };
}
