// Writes choices into the kernel, as kernel/sample/draw-ranges.ts lays them out.

import { type CardSet, cardSet, overlap } from '../card-set.ts';
import { cardsOfRanges } from '../ranges/range.ts';
import { RECORD_BYTES, type ShowdownKernel } from '../showdown-kernel.ts';
import type { Hand } from '../situation.ts';

// How the sampler draws hands from ranges. Plainly, each range is one weighted choice, and the whole deal is thrown
// back on a clash. Where that would throw back nearly everything, ranges are joined into groups. Within a group each
// choice offers only the hands that fit the cards taken so far, weighted by all the ways to finish the group after
// them, so that a group never clashes and the deals keep exactly the same probabilities.

export interface Choice {
  /** Counted from the first seat of the group. */
  seat: number;
  /** The cards taken before it, of those that it or a later choice wants. */
  used: CardSet;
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

export interface Limits {
  options: number;
  tests: number;
}

// What a seed deals hangs on these.
export const GROUP_LIMITS: Limits = { options: 500_000, tests: 10_000_000 };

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
    const choice: Choice = { seat, used, total: 0, options: [] };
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
    return putChoices(kernel, group.first, records, nextGroup);
  }, 0);
  const isEven = groups.every(({ ranges, first }) => ranges.length === 1 && !isWeighted(first));
  kernel.wasm.setRanges(first, groups.flatMap(({ ranges }) => ranges).length, isEven);
}

function putChoices(kernel: ShowdownKernel, first: Choice, records: number[], nextGroup: number): number {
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
    const { thresholds, aliases } = aliasTable(choice);
    function putOutcome(at: number, { hand, next }: Choice['options'][number]): void {
      words[at] = records[seat]! + hand * RECORD_BYTES;
      words[at + 1] = next ? address + 4 * offsets.get(next)! : nextGroup;
    }
    words[offset] = options.length;
    words[offset + 1] = Number(isWeighted(choice));
    options.forEach((option, index) => {
      const at = offset + HEADER_WORDS + ENTRY_WORDS * index;
      words[at] = thresholds[index]!;
      putOutcome(at + 1, option);
      putOutcome(at + 3, options[aliases[index]!]!);
    });
  }
  return address;
}

export function isWeighted({ options }: Choice): boolean {
  return options.some(({ weight }) => weight !== options[0]!.weight);
}

/** Vose's alias method: each entry is filled up to the mean weight from one heavier entry. */
export function aliasTable({ options, total }: Choice): { thresholds: number[]; aliases: number[] } {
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
  return { thresholds: fills.map((fill) => Math.min(fill * 2 ** 32, 2 ** 32 - 1)), aliases };
}
