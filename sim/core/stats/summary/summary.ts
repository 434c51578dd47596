// What is kept of any number of trials. Merging is exact, so any split into chunks gives the same summary.

import { quote, RunError } from '../../input/errors.ts';
import { formatFixed } from '../../text/numbers.ts';
import { add, type Dyadic } from './dyadic.ts';
import { mergeRareChances, type RareChances } from './rare-chances.ts';
import { mergeRatio, type RatioSummary } from './ratios.ts';
import { RunSize } from './run-size.ts';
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
  rareChances?: RareChances | undefined;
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
  if (later.rareChances) total.rareChances = mergeRareChances(total.rareChances, later.rareChances);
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
