import type { ComparedCase, Verdict } from '../documents.ts';
import { type Estimate, FEWEST_VALUES, trimmedGeometricMean } from './trimmed-mean.ts';

/** The chance that every interval of a comparison holds, over all its cases and all the looks at them. */
export const CONFIDENCE = 0.95;

type Judgement = Pick<ComparedCase, 'ratio' | 'low' | 'high' | 'verdict'>;

/** Judges the head/base ratios that one of `cases` cases has so far. It may be asked again after every pair. */
export function judge(ratios: readonly number[], threshold: number, cases: number): Judgement {
  const estimate = trimmedGeometricMean(ratios, riskOfLook(ratios.length, cases));
  return { ratio: estimate.value, low: estimate.low, high: estimate.high, verdict: verdictOf(estimate, threshold) };
}

/**
 * Each case gets an equal part of the risk, and its look at n pairs gets 5 / (n (n + 1)) of that. From n = 5 on those
 * shares add up to 1, so the total stays within bounds wherever the measuring stops.
 */
export function riskOfLook(pairs: number, cases: number): number {
  return ((1 - CONFIDENCE) / cases) * (FEWEST_VALUES / (pairs * (pairs + 1)));
}

export function verdictOf({ value, low, high }: Estimate, threshold: number): Verdict {
  const [slower, faster] = [1 + threshold, 1 / (1 + threshold)];
  if (low > slower) return 'regressed';
  // Head is surely no slower. A gain of about the threshold must not end as inconclusive and fail a strict gate.
  if (high < 1) return value < faster ? 'improved' : 'same';
  return low >= faster && high <= slower ? 'same' : 'inconclusive';
}

/** Once the budget is spent, a case that is surely slower does not get the benefit of the doubt about how much. */
export function lastVerdictOf({ verdict, ratio, low, threshold }: Judgement & { threshold: number }): Verdict {
  return low > 1 && ratio > 1 + threshold ? 'regressed' : verdict;
}
