import { InputError } from '../../../../core/input/errors.ts';
import { sum } from '../../cards/combinations.ts';
import { type CardSet, cardSet, keyWithin, listCards, overlap, union } from '../card-set.ts';

const MOST_TESTS = 20_000_000;

/** The cards that some hand of these ranges holds. */
export function cardsOfRanges(ranges: readonly CardSet[][]): CardSet {
  return ranges.flat().reduce(union, cardSet([]));
}

/** Searches for one way to give every range a hand, narrowest range first. */
export function checkRangesFit(given: CardSet[][]): void {
  const ranges = given.toSorted((a, b) => a.length - b.length);
  const wanted = ranges.map((_, seat) => cardsOfRanges(ranges.slice(seat)));
  const deadEnds = ranges.map(() => new Set<string>());
  let tests = 0;

  function fits(seat: number, used: CardSet): boolean {
    if (seat === ranges.length) return true;
    const key = keyWithin(used, wanted[seat]!);
    if (deadEnds[seat]!.has(key)) return false;
    tests += ranges[seat]!.length;
    if (tests > MOST_TESTS) {
      throw new InputError('these ranges cannot be dealt together, or so rarely that a long search found no way');
    }
    if (ranges[seat]!.some((hand) => !overlap(hand, used) && fits(seat + 1, union(used, hand)))) return true;
    deadEnds[seat]!.add(key);
    return false;
  }

  const needed = sum(ranges.map((hands) => listCards(hands[0]!).length));
  if (needed > listCards(cardsOfRanges(ranges)).length || !fits(0, cardSet([]))) {
    throw new InputError('these ranges cannot be dealt together: some card would always be in two hands');
  }
}
