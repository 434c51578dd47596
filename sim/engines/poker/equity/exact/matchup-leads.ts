import { credit, PART_FIELDS } from '../breakdown.ts';
import { overlap } from '../card-set.ts';
import type { Hand } from '../situation.ts';
import type { Matchups } from './hand-types.ts';

/** Breaks one pass of matchups.ts down by hand. The pots of a hand are half of its boards and half of its lead. */
export class MatchupLeads {
  readonly #matchups: Matchups;
  /** For each type of hand, then each other: the boards on which the first gains a win or blocks one of the second. */
  readonly #swings: Float64Array;

  constructor(matchups: Matchups) {
    this.#matchups = matchups;
    this.#swings = new Float64Array(matchups.hands.length ** 2);
  }

  addRow(hand: number, boards: Int16Array): void {
    const { hands, opponents } = this.#matchups;
    const { from, to } = opponents[hand]!;
    for (let other = from; other < to; other++) this.#swings[hand * hands.length + other]! += boards[other]!;
  }

  /** The parts of both players. `boards` is how many each deal has, or 0 in a pass that only corrects the first. */
  parts(first: Hand[], second: Hand[], suits: number[], boards: number): Float64Array[] {
    const { hands, placeOf } = this.#matchups;
    const [ofFirst, ofSecond] = [first, second].map(({ length }) => new Float64Array(PART_FIELDS * length));
    for (const suit of suits) {
      const columns = second.map((hand) => placeOf(hand, suit));
      first.forEach((hand, index) => {
        const row = placeOf(hand, suit);
        second.forEach((other, otherIndex) => {
          if (overlap(hand, other)) return;
          const [column, weight] = [columns[otherIndex]!, hand.weight * other.weight];
          const lead = this.#swings[row * hands.length + column]! - this.#swings[column * hands.length + row]!;
          credit(ofFirst!, index, weight * boards, (weight * (boards + lead)) / 2);
          credit(ofSecond!, otherIndex, weight * boards, (weight * (boards - lead)) / 2);
        });
      });
    }
    return [ofFirst!, ofSecond!];
  }
}
