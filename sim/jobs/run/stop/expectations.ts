import type { Metric, PointResult, RunDocument } from '../../../core/documents/run.ts';
import { parseShare } from '../../../core/input/amount.ts';
import { InputError, quote } from '../../../core/input/errors.ts';

const FIT = 'fit.';

const COMPARISONS = {
  '>=': (a: number, b: number) => a >= b,
  '<=': (a: number, b: number) => a <= b,
  '>': (a: number, b: number) => a > b,
  '<': (a: number, b: number) => a < b,
};

export interface Expectation {
  text: string;
  metric: string;
  bound: number;
  holds(value: number): boolean;
}

type Judged = Pick<PointResult, 'metrics' | 'fit'>;

export function parseExpectation(text: string): Expectation {
  const match = /^(.+?)(>=|<=|>|<)([^<>=]+)$/.exec(text);
  const bound = parseShare(match?.[3] ?? '');
  if (!match || bound === undefined) {
    throw new InputError(
      `cannot read the expectation ${quote(text)}; write it as 'METRIC>=VALUE', with >=, <=, > or <`,
    );
  }
  const compare = COMPARISONS[match[2] as keyof typeof COMPARISONS];
  return { text: text.trim(), metric: match[1]!.trim(), bound, holds: (value) => compare(value, bound) };
}

/** The outcome whose fit to its exact odds `fit.NAME` asks about. */
export function fittedOutcome(metric: string): string | undefined {
  return metric.startsWith(FIT) ? metric.slice(FIT.length) : undefined;
}

/**
 * An expectation passes only when the whole interval meets it, and fails when none of it does. An interval that is in
 * doubt does neither.
 */
export function judgeExpectations(expectations: Expectation[], results: Judged[]): RunDocument['expectations'] {
  return expectations.flatMap(({ text, metric, holds }) =>
    results.map((result, point) => {
      const { mean = null, low = null, high = null, constant, doubt, isExact } = estimateOf(metric, result);
      const ends = low === null || high === null || doubt ? 1 : Number(holds(low)) + Number(holds(high));
      const verdict = (['failed', 'inconclusive', 'passed'] as const)[ends]!;
      const caveats = { ...(constant && { constant }), ...(doubt && { doubt }), ...(isExact && { isExact }) };
      return { expectation: text, metric, point, verdict, mean, low, high, ...caveats };
    }),
  );
}

/** A fit stands for its p-value. */
function estimateOf(metric: string, { metrics, fit = {} }: Judged): Partial<Metric> {
  if (Object.hasOwn(metrics, metric)) return metrics[metric]!;
  const pValue = new Map(Object.entries(fit)).get(fittedOutcome(metric) ?? '')?.pValue ?? null;
  return { mean: pValue, low: pValue, high: pValue };
}
