// Where the next points are drawn from: a normal distribution that moves to the best points of each generation and takes
// the shape of the steps that led to them (the rank-μ update of CMA-ES). A sum of those steps with normal weights has
// just that shape, so no matrix is needed.

import type { Random } from '../../core/random/random.ts';
import type { Range } from '../vary/document.ts';
import { isOrdered, type Position, placeAt, tidyPlace } from '../vary/range.ts';

/** The part of the shape that each generation replaces. */
const LEARNING_RATE = 0.6;
const FIRST_SPREAD = 0.3;
// So that the neighbours of a whole number, and choices that lost early, are still tried.
const LEAST_WHOLE_SPREAD = 0.35;
const STRAY_CHOICES_PER_POINT = 0.2;
const SLACK_PER_SPREAD = 0.02;

export class Population {
  readonly #ranges: Range[];
  #centre: number[];
  #steps: { weight: number; step: number[] }[];
  #parents: Position[] = [];

  constructor(ranges: Range[]) {
    this.#ranges = ranges;
    this.#centre = ranges.map(({ from, to }) => (from + to) / 2);
    this.#steps = ranges.map((range) => ({
      weight: 1,
      step: ranges.map((other) => (other === range ? FIRST_SPREAD * (range.to - range.from) : 0)),
    }));
  }

  /** `parents` are the best points of a generation, the very best first. */
  learn(parents: Position[]): void {
    const count = parents.length;
    const weights = parents.map((_, rank) => (2 * (count - rank)) / (count * (count + 1)));
    const steps = parents.map((parent, rank) => ({
      weight: LEARNING_RATE * weights[rank]!,
      step: parent.map((place, axis) => place - this.#centre[axis]!),
    }));
    this.#steps = [...this.#steps.map((it) => ({ ...it, weight: it.weight * (1 - LEARNING_RATE) })), ...steps];
    this.#centre = this.#centre.map((_, axis) =>
      parents.reduce((sum, it, rank) => sum + weights[rank]! * it[axis]!, 0),
    );
    this.#parents = parents;
  }

  /** It averages out the luck of the parents, and so is usually better than any of them. */
  centre(): Position {
    return this.#ranges.map((range, axis) => (isOrdered(range) ? this.#tidy(axis, 0) : this.#parents[0]![axis]!));
  }

  draw(random: Random): Position {
    const amounts = this.#steps.map(({ weight }) => random.normal(0, Math.sqrt(weight)));
    const strayChance = STRAY_CHOICES_PER_POINT / this.#ranges.filter((range) => !isOrdered(range)).length;
    return this.#ranges.map((range, axis) => {
      if (!isOrdered(range))
        return random.chance(strayChance) ? placeAt(range, random.float()) : random.pick(this.#parents)[axis]!;
      const offset = this.#steps.reduce((sum, { step }, index) => sum + amounts[index]! * step[axis]!, 0);
      return this.#tidy(axis, offset + (range.whole ? random.normal(0, LEAST_WHOLE_SPREAD) : 0));
    });
  }

  #tidy(axis: number, offset: number): number {
    const spread = Math.sqrt(
      this.#steps.reduce((sum, { weight, step }) => sum + weight * step[axis]! * step[axis]!, 0),
    );
    return tidyPlace(this.#ranges[axis]!, this.#centre[axis]! + offset, SLACK_PER_SPREAD * spread);
  }
}
