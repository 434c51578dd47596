import type { PointResult, RunDocument } from '../../../core/documents/run.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { widener } from '../../../core/stats/estimate/intervals.ts';
import { UNBOUNDED } from '../../../core/stats/estimate/sample.ts';

export type Best = NonNullable<RunDocument['best']>;
export type Goal = Pick<Best, 'goal' | 'metric'>;

export function parseBest(text: string): Goal {
  const [, goal, metric] = /^\s*(max|min)\s*:\s*(.*\S)\s*$/i.exec(text) ?? [];
  if (!metric) throw new InputError(`best must be max:METRIC or min:METRIC, not ${quote(String(text))}`);
  return { goal: goal!.toLowerCase() as Goal['goal'], metric };
}

/**
 * Ranks the points that observed the metric; undefined if none did. A point is shown to be worse when its interval lies
 * below another's: either its own, or that of its difference from the first point, which lacks the luck that they share.
 * All of those are widened to hold together, so the true best is among `tied` with the stated confidence.
 */
export function findBest({ goal, metric }: Goal, results: PointResult[], confidence: number): Best | undefined {
  const own = <Value>(record: Record<string, Value> = {}) =>
    Object.hasOwn(record, metric) ? record[metric] : undefined;
  const sign = goal === 'max' ? 1 : -1;
  const means = results.map(({ metrics }) => own(metrics)?.mean ?? null);
  const ranking = [...means.keys()].filter((it) => means[it] !== null).sort((a, b) => sign * (means[b]! - means[a]!));
  if (ranking.length === 0) return undefined;

  // Of two points, the difference says all that their own intervals could.
  const widen = widener(results.length === 2 ? 1 : 2 * results.length - 1, confidence);
  const views = [
    results.map(({ metrics }) => own(metrics)),
    results.map(({ differences }, point) => (point === 0 ? { n: 1, mean: 0, low: 0, high: 0 } : own(differences))),
  ].map((estimates) => {
    const ends = estimates.map((it) => (it ? widen(it) : UNBOUNDED).map((end) => sign * end));
    const toBeat = ends.reduce((most, pair) => Math.max(most, Math.min(...pair)), -Infinity);
    return ends.map((pair) => Math.max(...pair) < toBeat);
  });
  const point = ranking[0]!;
  const tied = [...results.keys()].filter((it) => it === point || !views.some((isWorse) => isWorse[it]));
  return { goal, metric, point, tied, ranking };
}
