import { choose } from '../../cards/combinations.ts';
import { HAND_SIZE } from './deals.ts';

/**
 * For every set of up to four cards, how many five-card hands that contain it fall in each row, and what they pay in
 * all. Sets are numbered by size, and within a size in colexicographic order; the empty set is 0.
 */
export class SubsetTable {
  /** By set, then row. */
  readonly counts: Int32Array;
  readonly paid: Float64Array;
  /** `steps[size * deckSize + place]`: how a set's number grows when a place above all of its `size` is added. */
  readonly steps: Int32Array;
  readonly #deckSize: number;
  readonly #pays: readonly number[];

  constructor(deckSize: number, pays: readonly number[], rowOf: (places: Uint8Array) => number) {
    this.#deckSize = deckSize;
    this.#pays = pays;
    this.paid = new Float64Array(this.#firstSet(HAND_SIZE));
    this.counts = new Int32Array(this.paid.length * pays.length);
    this.steps = new Int32Array(HAND_SIZE * deckSize).map((_, index) => {
      const size = Math.floor(index / deckSize);
      return choose(deckSize, size) + choose(index % deckSize, size + 1);
    });
    this.#forEachRun(HAND_SIZE, (places, _, lesserSets, length) => this.#addHands(places, lesserSets, length, rowOf));
    for (let size = HAND_SIZE - 1; size >= 0; size--) {
      this.#forEachRun(size, (_, first, lesserSets, length) => this.#passDown(first, lesserSets, length));
    }
  }

  #addHands(places: Uint8Array, lesserSets: Int32Array, length: number, rowOf: (places: Uint8Array) => number): void {
    const [counts, rows] = [this.counts, this.#pays.length];
    for (let lowest = 0; lowest < length; lowest++) {
      places[0] = lowest;
      const row = rowOf(places);
      counts[lesserSets[0]! * rows + row]!++;
      for (let left = 1; left < HAND_SIZE; left++) counts[(lesserSets[left]! + lowest) * rows + row]!++;
    }
  }

  /** Settles the counts of a run's sets, and adds them to those of the sets that lack one of their cards. */
  #passDown(firstSet: number, lesserSets: Int32Array, length: number): void {
    const [counts, paid, pays] = [this.counts, this.paid, this.#pays];
    const [rows, size] = [pays.length, lesserSets.length];
    for (let lowest = 0; lowest < length; lowest++) {
      const set = firstSet + lowest;
      for (let row = 0; row < rows; row++) {
        if (counts[set * rows + row] === 0) continue;
        // Each hand has come once through each of its other cards.
        const hands = (counts[set * rows + row]! / (HAND_SIZE - size)) | 0;
        counts[set * rows + row] = hands;
        paid[set]! += hands * pays[row]!;
        for (let left = 0; left < size; left++) counts[(lesserSets[left]! + (left && lowest)) * rows + row]! += hands;
      }
    }
  }

  /**
   * Visits the sets of one size in runs that differ only in the lowest card, which starts at place 0. `lesserSets` are
   * the numbers of the run's first set without each of its cards; along the run, all but the first count up.
   */
  #forEachRun(
    size: number,
    visit: (places: Uint8Array, first: number, lesserSets: Int32Array, length: number) => void,
  ) {
    const [deckSize, steps] = [this.#deckSize, this.steps];
    const places = new Uint8Array(size).map((_, place) => place);
    const lesserSets = new Int32Array(size);
    for (let set = this.#firstSet(size), end = this.#firstSet(size + 1); set < end; ) {
      places[0] = 0;
      for (let left = 0; left < size; left++) {
        let lesser = 0;
        for (let kept = 0; kept < size - 1; kept++)
          lesser += steps[kept * deckSize + places[kept < left ? kept : kept + 1]!]!;
        lesserSets[left] = lesser;
      }
      const length = size > 1 ? places[1]! : end - set;
      visit(places, set, lesserSets, length);
      set += length;
      let moved = 1;
      for (; moved < size - 1 && places[moved]! + 1 === places[moved + 1]; moved++) places[moved] = moved;
      if (moved < size) places[moved]!++;
    }
  }

  #firstSet(size: number): number {
    return size === 0 ? 0 : this.#firstSet(size - 1) + choose(this.#deckSize, size - 1);
  }
}
