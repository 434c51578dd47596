import { parseShare } from '../../../core/input/amount.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { isBounded, ROUNDING_NOISE } from '../../../core/stats/estimate/sample.ts';
import { bucketsOf } from '../../../core/stats/summary/sketch.ts';
import type { NumberSummary } from '../../../core/stats/summary/summary.ts';
import { assessMetric, type Evidence, type MetricSource } from '../results/metrics.ts';

export interface Target {
  metric: string;
  halfWidth: number;
  /** `halfWidth` is a share of the estimate. */
  relative?: true;
  /** For a figure that is no metric: the half-width that it has now. */
  errorOf?(evidence: Evidence): number;
}

export interface TargetState {
  /** `hopeless`: so many trials have not helped that the run gives up on it. */
  verdict: 'reached' | 'open' | 'hopeless';
  /** A guess, for the progress bar. */
  trialsNeeded: number;
}

export const GIVE_UP_TRIALS = 10_000_000;
/** A run does not take it upon itself to settle a doubt that needs more. */
const MOST_TRIALS_FOR_A_DOUBT = 100_000_000;
// An interval that rests on a handful of unusual values is too narrow as often as not.
const LEAST_UNUSUAL_VALUES = 30;

export function parseTarget(metric: string, given: number | string): Target {
  const halfWidth = parseShare(String(given));
  if (halfWidth !== undefined && halfWidth > 0) return { metric, halfWidth };
  throw new InputError(`the target error of ${metric} must be a number above 0, not ${quote(String(given))}`);
}

export function parseRelativeTarget(metric: string, given: number | string): Target {
  const { halfWidth } = parseTarget(metric, given);
  if (halfWidth < 1) return { metric, halfWidth, relative: true };
  const hint = String(given).includes('%') ? '' : `. Did you mean ${given}%?`;
  throw new InputError(`the relative target error of ${metric} must be below 100%, not ${quote(String(given))}${hint}`);
}

/** `mostForADoubt` is how many trials the run may spend on settling one. */
export function judgeTarget(
  { halfWidth, relative }: Target,
  source: MetricSource,
  { trials, confidence }: Pick<Evidence, 'trials' | 'confidence'>,
  mostForADoubt = MOST_TRIALS_FOR_A_DOUBT,
): TargetState {
  const { mean, low, high, doubt, trialsToStop = 0, isStuck } = assessMetric(source, confidence);
  const unmet = (trialsNeeded: number, isFutile: boolean): TargetState =>
    isFutile
      ? { verdict: trials >= GIVE_UP_TRIALS ? 'hopeless' : 'open', trialsNeeded: GIVE_UP_TRIALS }
      : { verdict: 'open', trialsNeeded };
  if (doubt && isStuck) return { verdict: 'hopeless', trialsNeeded: trials };
  if (doubt) return unmet(doubt.trialsNeeded, doubt.trialsNeeded >= mostForADoubt);
  // A number that has never varied says nothing of the rare trial in which it will, unless its interval allows for that.
  const unusual = unusualValuesOf(source);
  if (mean === null || low === null || high === null || unusual === 0) return unmet(0, true);
  const error = Math.max(mean - low, high - mean);
  const ratio = error === 0 ? 0 : error / (relative ? halfWidth * Math.abs(mean) : halfWidth);
  const shortfall = Math.max(
    ratio * ratio,
    LEAST_UNUSUAL_VALUES / unusual,
    Math.min(trialsToStop, mostForADoubt) / trials,
  );
  if (shortfall <= 1) return { verdict: 'reached', trialsNeeded: trials * shortfall };
  // No share of zero can be reached.
  return unmet(trials * shortfall, isStuck === true || (relative === true && low <= 0 && high >= 0));
}

/** Infinite where the interval does not rest on them. */
function unusualValuesOf(source: MetricSource): number {
  if (source.kind === 'ratio' && source.sample)
    return Math.max(
      ...[source.sample.top, source.sample.bottom].map(
        ({ summary, trials }) => unusualValues(summary) + trials - summary.n,
      ),
    );
  if (source.kind === 'outcome' && source.sample && !isBounded(source.sample.bounds))
    return unusualValues(source.sample.summary);
  if (source.kind === 'statistic' && source.sample && source.statistic === 'sd')
    return unusualValues(source.sample.summary);
  return Number.POSITIVE_INFINITY;
}

/** How many trials did not give the commonest value. */
function unusualValues({ n, min, max, sketch }: NumberSummary): number {
  if (min === max) return 0;
  let [commonest, alike, first] = [0, 0, Number.NaN];
  for (const { value, count } of bucketsOf(sketch)) {
    if (!(value - first <= Math.abs(value) * ROUNDING_NOISE)) [first, alike] = [value, 0];
    alike += count;
    commonest = Math.max(commonest, alike);
  }
  // A spread too small to see cannot be told apart this way.
  return n - commonest || n;
}
