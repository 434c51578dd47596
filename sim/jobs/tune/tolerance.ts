import { normalQuantile } from '../../core/stats/estimate/distributions.ts';
import { generationSize } from './climb.ts';
import type { Reading, Search } from './search.ts';

const OF_A_SHARE = 0.01;
/** Any other metric gets the margin of this many trials, which for a share near a half is the same. */
const USUAL_TRIALS = 10_000;
/** Shares of the goal's size. The least is for a metric that has little noise or none. */
const LEAST = 0.001;
const MOST = 0.1;

/** The target error where none is given. `better` is the better half of the first generation. */
export function usualTolerance({ question, readings }: Search, better: Reading[]): number {
  const { goal, budget, ranges } = question;
  const errors = normalQuantile((1 + question.confidence) / 2);
  // The margin of a few trials may be mostly an allowance for the metric's bounds.
  const marginOfOne = ({ metric, margin, trials }: Reading) =>
    metric?.standardDeviation === undefined ? margin * Math.sqrt(trials) : errors * metric.standardDeviation;
  const perTrial = better
    .map(marginOfOne)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const means = readings.map(({ mean }) => mean).filter(Number.isFinite);
  const spread = Math.max(...means) - Math.min(...means);
  const marginAfter = (trials: number) => (perTrial[perTrial.length >> 1] ?? Math.max(spread, 0)) / Math.sqrt(trials);
  const isShare = better[0]!.metric?.type === 'proportion';
  const { aim } = goal;
  const size = typeof aim !== 'number' ? 0 : isShare ? Math.min(aim, 1 - aim) : Math.abs(aim);
  const usual = isShare ? OF_A_SHARE : Math.max(marginAfter(USUAL_TRIALS), LEAST * (size || (spread > 0 ? spread : 1)));
  if (size > 0) return Number(Math.min(usual, MOST * size).toPrecision(1));
  // An extreme has no line to cross, so it is sought as closely as the budget allows.
  const affordable = typeof aim === 'number' ? 0 : marginAfter(budget / (2 * generationSize(ranges)));
  return Number(Math.max(usual, affordable).toPrecision(affordable > usual ? 2 : 1));
}
