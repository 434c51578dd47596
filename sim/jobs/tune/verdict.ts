// The course of a whole search.

import { normalQuantile } from '../../core/stats/estimate/distributions.ts';
import { isOrdered } from '../vary/range.ts';
import { betterHalf, climb, generationSize, outcomeOf, surveyPositions } from './climb.ts';
import { type Confirmed, confirm, type Verdict } from './confirm.ts';
import { hitsGoal } from './crossing.ts';
import { fittingRange } from './line.ts';
import { reachValue } from './reach-value.ts';
import { isRuledOut, OutOfBudget, type Reading, type Search } from './search.ts';

const MOST_FINALISTS_CONFIRMED = 3;

export async function findVerdict(search: Search): Promise<Verdict> {
  const verdict = (await withinBudget(searchUntilSure(search))) ?? (await settleForLeader(search));
  const [answer] = verdict.confirmed;
  if (!answer?.isSound) return { status: 'outOfBudget', confirmed: verdict.confirmed };
  const [range, ...others] = search.question.ranges;
  if (verdict.status !== 'reached' || others.length > 0 || !isOrdered(range!)) return verdict;
  const fits = await withinBudget(fittingRange(search, answer));
  return { ...verdict, ...(fits && { fits: { ...fits, confirmed: true } }) };
}

function withinBudget<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error) => (error instanceof OutOfBudget ? undefined : Promise.reject(error)));
}

async function searchUntilSure(search: Search): Promise<Verdict> {
  const survey = surveyPositions(search);
  const better = await betterHalf(search, survey, search.firstTrials);
  if (Number.isNaN(search.tolerance)) search.tolerance = usualTolerance(search, better);
  if (typeof search.question.goal.aim !== 'number') return reachExtreme(search);
  for (; ; search.startAfresh()) {
    const verdict = await reachValue(search);
    if (verdict) return verdict;
  }
}

async function reachExtreme(search: Search): Promise<Verdict> {
  const finalists = (await outcomeOf(climb(search))).filter((it, rank) => rank === 0 || !isRuledOut(search, it));
  const refused: Confirmed[] = [];
  for (const { position } of finalists.slice(0, MOST_FINALISTS_CONFIRMED)) {
    const confirmed = await confirm(search, position);
    if (confirmed.meetsConstraints || !confirmed.isSound) return { status: 'reached', confirmed: [confirmed] };
    refused.push(confirmed);
  }
  return { status: 'noSolution', reason: 'constraints', confirmed: refused.slice(0, 1) };
}

/** A value that fresh trials confirm is reached however it was found. Nothing shows that of an extreme. */
async function settleForLeader(search: Search): Promise<Verdict> {
  const last = await withinBudget(confirm(search, search.leader));
  const isReached =
    last?.isSound && last.meetsConstraints && typeof search.question.goal.aim === 'number' && hitsGoal(search, last);
  return { status: isReached ? 'reached' : 'outOfBudget', confirmed: last ? [last] : [] };
}

const OF_A_SHARE = 0.01;
/** Any other metric gets the margin of this many trials, which for a share near a half is the same. */
const USUAL_TRIALS = 10_000;
/** Shares of the goal's size. The least is for a metric that has little noise or none. */
const LEAST = 0.001;
const MOST = 0.1;

/** The target error where none is given. `better` is the better half of the first generation. */
function usualTolerance({ question, readings }: Search, better: Reading[]): number {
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
