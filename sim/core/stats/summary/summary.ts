// What is kept of any number of trials. Merging is exact, so any split into chunks gives the same summary.

import { quote, RunError } from '../../input/errors.ts';
import { formatFixed } from '../../text/numbers.ts';
import { add, type Dyadic } from './dyadic.ts';
import { mergeSeries, type Series } from './series.ts';
import { fitSketch, mergeSketches, roomFor, type Sketch } from './sketch.ts';

export const MOST_DISTINCT = { string: 10_000, list: 250_000 };
const MOST_OUTCOMES = 1_000;

export interface Occurrences {
  count: number;
  firstTrial: number;
}

export interface Violation extends Occurrences {
  /** In a game, the step of `firstTrial` that broke it. */
  step?: number | undefined;
  /** What the invariant said of `firstTrial`. */
  message?: string | undefined;
}

export interface NumberSummary {
  type: 'number' | 'boolean';
  n: number;
  sum: Dyadic;
  sumOfSquares: Dyadic;
  min: number;
  max: number;
  minTrial: number;
  maxTrial: number;
  /** Empty in a difference. */
  sketch: Sketch;
}

export interface LabelSummary {
  type: 'string' | 'list';
  n: number;
  labels: Map<string, Occurrences>;
}

/** `null` while every trial gave null. */
export type OutcomeSummary = NumberSummary | LabelSummary | null;

export interface PointSummary {
  outcomes: Map<string, OutcomeSummary>;
  /** Trial by trial against the first point. A string that changed is a list of `+new` and `-old`. */
  differences: Map<string, OutcomeSummary>;
  /** The values of the trials in which only this point observed an outcome, or only the first. Absent if there are none. */
  onlyHere?: Map<string, OutcomeSummary> | undefined;
  onlyFirst?: Map<string, OutcomeSummary> | undefined;
  violations: Map<string, Violation>;
  ratios?: Map<string, RatioSummary> | undefined;
  /** Only for a model that records curves. */
  series?: Series | undefined;
}

export function emptySummary(): PointSummary {
  return { outcomes: new Map(), differences: new Map(), violations: new Map() };
}

/** Adds each point's summary of later trials to its total, which takes over the parts. */
export function mergeSummaries(totals: PointSummary[], later: PointSummary[]): void {
  const size = new RunSize(totals.length);
  for (const [point, summary] of later.entries()) {
    const total = totals[point]!;
    mergePoint(total, summary);
    const numbers = [...total.outcomes.values()].filter((it): it is NumberSummary => it?.type === 'number');
    for (const outcome of numbers) outcome.sketch = fitSketch(outcome.sketch, roomFor(totals.length, numbers.length));
    size.add(total).check();
  }
}

function mergePoint(total: PointSummary, later: PointSummary): void {
  for (const part of ['outcomes', 'differences', 'onlyHere', 'onlyFirst'] as const) {
    for (const [name, summary] of later[part] ?? []) {
      total[part] ??= new Map();
      total[part].set(name, mergeOutcome(name, total[part].get(name) ?? null, summary));
      checkOutcomeCount(name, total[part].size);
    }
  }
  for (const [name, violation] of later.violations) {
    const earlier = total.violations.get(name);
    total.violations.set(name, earlier ? { ...earlier, count: earlier.count + violation.count } : violation);
  }
  for (const [name, ratio] of later.ratios ?? []) {
    total.ratios ??= new Map();
    total.ratios.set(name, mergeRatio(total.ratios.get(name), ratio));
  }
  if (later.series) total.series = mergeSeries(total.series ?? new Map(), later.series);
}

function mergeOutcome(name: string, total: OutcomeSummary, later: OutcomeSummary): OutcomeSummary {
  if (!total || !later) return total ?? later;
  if (total.type !== later.type) throw changedType(name, total.type, later.type);
  total.n += later.n;
  if ('labels' in total) mergeLabels(name, total, later as LabelSummary);
  else mergeNumbers(total, later as NumberSummary);
  return total;
}

function mergeLabels(name: string, total: LabelSummary, later: LabelSummary): void {
  for (const [label, { count, firstTrial }] of later.labels) noteOccurrence(total.labels, label, count, firstTrial);
  checkDistinct(name, total.type, total.labels.size);
}

function mergeNumbers(total: NumberSummary, later: NumberSummary): void {
  total.sum = add(total.sum, later.sum);
  total.sumOfSquares = add(total.sumOfSquares, later.sumOfSquares);
  if (later.min < total.min) [total.min, total.minTrial] = [later.min, later.minTrial];
  if (later.max > total.max) [total.max, total.maxTrial] = [later.max, later.maxTrial];
  total.sketch = mergeSketches(total.sketch, later.sketch);
}

export function noteOccurrence(seen: Map<string, Occurrences>, label: string, count: number, trial: number): void {
  const earlier = seen.get(label);
  if (earlier) earlier.count += count;
  else seen.set(label, { count, firstTrial: trial });
}

export function changedType(name: string, before: string, after: string): RunError {
  return new RunError(`outcome ${quote(name)} changed type, from a ${before} to a ${after}`);
}

export function checkDistinct(name: string, type: LabelSummary['type'], distinct: number): void {
  if (distinct <= MOST_DISTINCT[type]) return;
  const most = formatFixed(MOST_DISTINCT[type]);
  throw new RunError(`outcome ${quote(name)} has over ${most} distinct strings; return a number or a coarser label`);
}

export function checkOutcomeCount(name: string, count: number): void {
  if (count > MOST_OUTCOMES) throw new RunError(`outcome ${quote(name)} is one more than the limit of 1,000 outcomes`);
}

/** For each ratio, the outcomes above and below its line. */
export type Ratios = Readonly<Record<string, readonly [string, string]>>;

/** What a ratio needs besides the summaries of its two outcomes: sums of products, in which null counts as 0. */
export interface RatioSummary {
  outcomes: readonly [string, string];
  product: Dyadic;
  /** Top, then bottom, each times the top and the bottom of the first point. Empty where points are not paired. */
  withFirst: Dyadic[];
}

function mergeRatio(total: RatioSummary | undefined, later: RatioSummary): RatioSummary {
  if (!total) return later;
  const withFirst = total.withFirst.map((sum, index) => add(sum, later.withFirst[index]!));
  return { ...total, product: add(total.product, later.product), withFirst };
}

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
