import { RunError } from '../../input/errors.ts';
import { formatFixed } from '../../text/numbers.ts';
import type { PointSummary } from './summary.ts';

const MOST_METRICS = 500_000;
const MOST_LIST_ITEMS = 2_000_000;
const MOST_CURVE_STEPS = 1_000_000;

/** Adds up what the result of a run will hold. An outcome or a label seen at any point counts at all of them. */
export class RunSize {
  readonly #points: number;
  readonly #weights = new Map<string, number>();
  #metrics = 0;
  #listItems = 0;
  #curveSteps = 0;

  constructor(points: number) {
    this.#points = points;
  }

  add({ outcomes, series }: PointSummary): this {
    for (const { slots } of series?.values() ?? []) this.#curveSteps += slots.length;
    for (const [name, summary] of outcomes) {
      // A number has a histogram besides.
      this.#note(name, summary?.type === 'number' ? 2 : 1);
      if (summary?.type === 'string') for (const label of summary.labels.keys()) this.#note(`${name}.${label}`, 1);
      if (summary?.type === 'list') this.#listItems += summary.labels.size;
    }
    return this;
  }

  /** The labels that a model declares are metrics at that point, whether or not they come up. */
  addDeclared(categories: Record<string, readonly string[]>): this {
    for (const labels of Object.values(categories)) this.#metrics += labels.length;
    return this;
  }

  /** Why the run is too large, if it is. */
  excess(): string | undefined {
    if (this.#listItems > MOST_LIST_ITEMS) return this.#over(MOST_LIST_ITEMS, 'list items (points × distinct items)');
    if (this.#curveSteps > MOST_CURVE_STEPS)
      return this.#over(MOST_CURVE_STEPS, 'curve values (points × curves × steps)');
    if (this.#metrics <= MOST_METRICS) return undefined;
    return this.#over(MOST_METRICS, 'metrics (points × outcomes and labels, a number counting twice)');
  }

  check(): void {
    const excess = this.excess();
    if (excess) throw new RunError(excess);
  }

  #over(most: number, what: string): string {
    const run = this.#points === 1 ? 'this run' : `a sweep of ${formatFixed(this.#points)} points`;
    return `${run} would have over ${formatFixed(most)} ${what}; use fewer points, outcomes or distinct strings`;
  }

  #note(metric: string, weight: number): void {
    const before = this.#weights.get(metric) ?? 0;
    if (weight <= before) return;
    this.#weights.set(metric, weight);
    this.#metrics += (weight - before) * this.#points;
  }
}
