// The course of a whole search.

import { isOrdered } from '../vary/range.ts';
import { betterHalf, climb, surveyPositions } from './climb.ts';
import { type Confirmed, confirm } from './confirm.ts';
import { hitsGoal } from './crossing.ts';
import type { TuneDocument } from './document.ts';
import { fittingRange } from './fitting-range.ts';
import { reachValue } from './reach-value.ts';
import { OutOfBudget, type Search } from './search.ts';
import { isRuledOut } from './standing.ts';
import { usualTolerance } from './tolerance.ts';

export interface Verdict extends Pick<TuneDocument, 'status' | 'reason' | 'fits'> {
  confirmed: Confirmed[];
}

const MOST_FINALISTS_CONFIRMED = 3;

export async function findVerdict(search: Search): Promise<Verdict> {
  const verdict = (await withinBudget(searchUntilSure(search))) ?? (await settleForLeader(search));
  const [answer] = verdict.confirmed;
  if (!answer?.isSound) return { status: 'outOfBudget', confirmed: verdict.confirmed };
  const [range, ...others] = search.question.ranges;
  if (verdict.status !== 'reached' || others.length > 0 || !isOrdered(range!)) return verdict;
  const fits = await withinBudget(fittingRange(search, answer));
  return { ...verdict, ...(fits && { fits }) };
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
  const climbing = climb(search);
  let step = await climbing.next();
  while (!step.done) step = await climbing.next();
  const finalists = step.value.filter((it, rank) => rank === 0 || !isRuledOut(search, it));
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
