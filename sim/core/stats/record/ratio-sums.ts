import type { FlatOutcome } from '../../model/model.ts';
import type { RatioSummary } from '../summary/ratios.ts';
import { ExactSums } from './exact-sums.ts';

const termOf = (value: unknown): number => (typeof value === 'number' ? value : Number(value === true));

/** Gathers the products of one ratio over one chunk. */
export class RatioSums {
  readonly #outcomes: readonly [string, string];
  readonly #product = new ExactSums();
  readonly #withFirst: ExactSums[];

  constructor(outcomes: readonly [string, string], isPaired: boolean) {
    this.#outcomes = outcomes;
    this.#withFirst = Array.from({ length: isPaired ? 4 : 0 }, () => new ExactSums());
  }

  add(outcome: FlatOutcome, trial: number, first?: { valueAt(name: string, trial: number): unknown }): void {
    const [topName, bottomName] = this.#outcomes;
    const top = termOf(outcome[topName]);
    const bottom = termOf(outcome[bottomName]);
    this.#product.add(top * bottom);
    if (!first) return;
    const firstTop = termOf(first.valueAt(topName, trial));
    const firstBottom = termOf(first.valueAt(bottomName, trial));
    this.#withFirst[0]!.add(top * firstTop);
    this.#withFirst[1]!.add(top * firstBottom);
    this.#withFirst[2]!.add(bottom * firstTop);
    this.#withFirst[3]!.add(bottom * firstBottom);
  }

  summarise(): RatioSummary {
    const withFirst = this.#withFirst.map((sums) => sums.totals().sum);
    return { outcomes: this.#outcomes, product: this.#product.totals().sum, withFirst };
  }
}
