import type { FlatOutcome, OutcomeValue } from '../../../../core/model/model.ts';
import { Columns } from '../../../../core/stats/record/columns.ts';
import { ExactSums } from '../../../../core/stats/record/exact-sums.ts';
import type { PointSummary, RatioSummary } from '../../../../core/stats/summary/summary.ts';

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

const UNCHANGED: readonly string[] = [];

const isNumeric = (value: OutcomeValue): boolean => typeof value === 'number' || typeof value === 'boolean';
const isObserved = (value: OutcomeValue): boolean => isNumeric(value) || typeof value === 'string';

/** Remembers the first point's outcomes over one chunk, for the other points to be set against. */
export class FirstPoint {
  readonly #values = new Map<string, OutcomeValue[]>();
  readonly #observed: number[] = [];
  readonly #start: number;

  constructor(start: number) {
    this.#start = start;
  }

  remember(outcome: FlatOutcome, trial: number): void {
    let observed = 0;
    for (const name in outcome) {
      if (!this.#values.has(name)) this.#values.set(name, []);
      this.#values.get(name)![trial - this.#start] = outcome[name];
      if (isObserved(outcome[name])) observed++;
    }
    this.#observed[trial - this.#start] = observed;
  }

  names(): Iterable<string> {
    return this.#values.keys();
  }

  valueAt(name: string, trial: number): OutcomeValue {
    return this.#values.get(name)?.[trial - this.#start];
  }

  /** How many outcomes the trial had. */
  observedAt(trial: number): number {
    return this.#observed[trial - this.#start]!;
  }
}

/** Sets one point against the first, trial by trial. */
export class Pairing {
  readonly #first: FirstPoint;
  readonly #differences = new Columns();
  readonly #onlyHere = new Columns();
  readonly #onlyFirst = new Columns();

  constructor(first: FirstPoint) {
    this.#first = first;
  }

  compare(outcome: FlatOutcome, trial: number): void {
    let shared = 0;
    for (const name in outcome) {
      const before = this.#first.valueAt(name, trial);
      const after = outcome[name];
      if (isNumeric(after) && isNumeric(before)) {
        this.#differences.named(name).add(Number(after) - Number(before), trial);
        shared++;
      } else if (typeof after === 'string' && typeof before === 'string') {
        this.#differences.named(name).add(after === before ? UNCHANGED : [`+${after}`, `-${before}`], trial);
        shared++;
      } else if (isObserved(after) && !isObserved(before)) {
        this.#onlyHere.named(name).add(after, trial);
      }
    }
    if (shared === this.#first.observedAt(trial)) return;
    for (const name of this.#first.names()) {
      const before = this.#first.valueAt(name, trial);
      if (isObserved(before) && !isObserved(outcome[name])) this.#onlyFirst.named(name).add(before, trial);
    }
  }

  summarise(): Pick<PointSummary, 'differences' | 'onlyHere' | 'onlyFirst'> {
    const [onlyHere, onlyFirst] = [this.#onlyHere.summarise(), this.#onlyFirst.summarise()];
    return {
      differences: this.#differences.summarise(),
      ...(onlyHere.size > 0 && { onlyHere }),
      ...(onlyFirst.size > 0 && { onlyFirst }),
    };
  }
}
