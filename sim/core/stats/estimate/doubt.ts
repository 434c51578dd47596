// Student's interval takes an average to be nearly normal. It is not while a few rare, large terms decide it, and then
// the interval is too narrow just when they are missing. These are the signs of that.
import type { Metric } from '../../documents/run.ts';
import { formatCompact, formatCount, formatNumber } from '../../text/numbers.ts';
import { toNumber } from '../summary/dyadic.ts';
import type { NumberSummary } from '../summary/summary.ts';
import { type Estimate, variance } from './intervals.ts';
import { isBounded, type Sample, type Spread, spreadOf, type Terms, type Unseen, VALUES } from './sample.ts';
import { extentOf, farValues, harmlessShift } from './tail.ts';

export interface Doubt {
  sentence: string;
  /** A guess at how many trials would settle it. */
  trialsNeeded: number;
  /** Of a mean that values beyond the sample would move. */
  tail?: Metric['tail'];
}

/** An estimate, and how far it can be trusted. */
export interface Assessment extends Estimate {
  doubt?: Doubt | undefined;
  /** A run that stops sooner would favour the samples that lack their tail. */
  trialsToStop?: number;
  /** No number of trials may narrow the interval. */
  isStuck?: boolean;
}

/** For an outcome that is 0 but for a rare event, skewness² is 1 / its probability: these count such events. */
const TRIALS_PER_SQUARED_SKEWNESS = { toTrust: 40, toStop: 150 };
/** A small sample of a mild shape, such as the exponential, stays below this skewness, and its values within so many deviations. */
const MILD = 4;
/** A sample's skewness is below √n. At this share of it, one value outweighs all the others. */
const LONE_VALUE = 0.7;

/** A sample of differences has no sketch. One value so many deviations out is suspect, if it holds this share of their variance. */
const OUTLIER = { deviations: 8, shareOfVariance: 1 / 25 };

export interface Average {
  /** Starts a sentence. */
  subject?: string;
  terms?: Terms;
  /** The standard error of the sum of the terms, where other noise makes it more than their own. */
  leastError?: number;
  /** What would settle a doubt besides more trials. */
  remedy?: string;
}

export function trustIn(sample: Sample, average: Average): Pick<Assessment, 'doubt' | 'trialsToStop'> {
  const { subject = 'it', terms = VALUES, leastError = 0, remedy } = average;
  const spread = spreadOf(sample, terms);
  const error = Math.max(spread.deviation * Math.sqrt(spread.n), leastError);
  const beyond = beyondSample(sample, terms, spread, error, subject);
  const cause = beyond ?? skew(sample, spread, subject) ?? unseenExtreme(sample, terms, spread, error, subject);
  const trialsToStop = trialsFor(TRIALS_PER_SQUARED_SKEWNESS.toStop, sample, spread);
  const doubt = cause && doubtOf(cause.sentence, Math.max(cause.trialsNeeded, sample.trials), remedy);
  return { trialsToStop, doubt: doubt && terms === VALUES ? { ...doubt, tail: beyond?.tail } : doubt };
}

/** Ends the cause with what would settle it. */
export function doubtOf(cause: string, trialsNeeded: number, remedy?: string): Doubt {
  const amount = Number.isFinite(trialsNeeded)
    ? `${formatCompact(Number(trialsNeeded.toPrecision(2)))} trials or more`
    : 'more trials';
  return { sentence: `${cause}. To settle it, run ${amount}${remedy ? `, or ${remedy}` : ''}.`, trialsNeeded };
}

/** Two means may be sound while their paired difference rests on the few trials in which the points part ways. */
export function doubtOfChanges(changes: NumberSummary, trials: number): Doubt | undefined {
  const { n, min, max, sum } = changes;
  const mean = toNumber(sum, BigInt(n));
  const reach = Math.max(max - mean, mean - min);
  const squaredDeviations = (reach * reach) / variance(changes);
  if (squaredDeviations <= Math.max(OUTLIER.deviations * OUTLIER.deviations, n * OUTLIER.shareOfVariance))
    return undefined;
  return doubtOf(
    'A few trials account for most of it',
    (TRIALS_PER_SQUARED_SKEWNESS.toTrust * squaredDeviations * trials) / n,
  );
}

/** Or on trials that never came. */
export function doubtOfUnseenChanges(changes: NumberSummary, unseen: Unseen[], trials: number): Doubt | undefined {
  const cause = farValues(extentOf(changes), unseen, { trials });
  return cause && doubtOf(cause.sentence, Math.max(cause.trialsNeeded, trials));
}

function trialsFor(perSquaredSkewness: number, { trials }: Sample, { n, skewness }: Spread): number {
  return (perSquaredSkewness * skewness * skewness * trials) / n;
}

function skew(sample: Sample, spread: Spread, subject: string): Doubt | undefined {
  const { n, skewness } = spread;
  const trialsNeeded = trialsFor(TRIALS_PER_SQUARED_SKEWNESS.toTrust, sample, spread);
  if (trialsNeeded <= sample.trials || Math.abs(skewness) <= Math.min(MILD, LONE_VALUE * Math.sqrt(n)))
    return undefined;
  const measure = `skewness ${formatNumber(skewness, 2)} in ${formatCount(n, 'value')}`;
  return { sentence: `A few extreme trials decide ${subject} (${measure})`, trialsNeeded };
}

function beyondSample(sample: Sample, terms: Terms, spread: Spread, error: number, subject: string): Doubt | undefined {
  const { summary, unseen, trials } = sample;
  if (unseen.length === 0) return undefined;
  const harmless = harmlessShift({ ...spread, deviation: error / Math.sqrt(spread.n) });
  const stepOf = (value: number) => ((terms.of(value) - spread.mean) * summary.n) / spread.n;
  return farValues(extentOf(summary), unseen, { trials, subject, harmless, stepOf });
}

/** For a ratio or a deviation, whose intervals make no use of the bounds. */
function unseenExtreme(
  sample: Sample,
  terms: Terms,
  spread: Spread,
  error: number,
  subject: string,
): Doubt | undefined {
  if (!isBounded(sample.bounds)) return undefined;
  const stepTo = (bound: number): number => Math.abs(terms.of(bound) - spread.mean) / error;
  const [least, most] = sample.bounds;
  const bound = stepTo(least) > stepTo(most) ? least : most;
  const step = stepTo(bound);
  if (!(step > 1)) return undefined;
  return {
    sentence: `One trial that made ${subject} ${formatNumber(bound)}, as it can be, would outweigh the error of all the others`,
    trialsNeeded: sample.trials * step * step,
  };
}
