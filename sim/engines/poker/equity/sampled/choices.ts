// How the sampler draws hands from ranges. Plainly, each range is one weighted choice, and the whole deal is thrown
// back on a clash. Where that would throw back nearly everything, ranges are joined into groups. Within a group each
// choice offers only the hands that fit the cards taken so far, weighted by all the ways to finish the group after
// them, so that a group never clashes and the deals keep exactly the same probabilities.
import { type CardSet, cardSet, overlap } from '../card-set.ts';
import { cardsOfRanges } from '../ranges/ranges-fit.ts';
import type { Hand } from '../situation.ts';
import { suitSorter } from './suit-turns.ts';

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
