// The search picks what looked best, so its own estimates flatter. An answer is judged on trials that it never saw.
import { CUT_OFF } from '../run/results/cut-off.ts';
import type { Position } from '../vary/range.ts';
import type { TuneDocument } from './document.ts';
import { OutOfBudget, type Reading, type Search, trialsFor, verdictsOf } from './search.ts';

const FIRST_TRIALS = 100;
// A number that has not varied yet may only be hiding a rare other value.
const LEAST_CONSTANT_TRIALS = 1000;
const MOST_GROWTH = 4;
/** How many times the trials that the goal needs may go to a close call. */
const PATIENCE = { constraint: 16, goal: 4 };

export interface Confirmed extends Reading {
  /** False if the budget ended before the interval was narrow enough, and to be trusted. */
  isSound: boolean;
  meetsConstraints: boolean;
}

export interface Verdict extends Pick<TuneDocument, 'status' | 'reason' | 'fits'> {
  confirmed: Confirmed[];
}

/** `isClose` asks for more trials while the reading leaves a question of the caller's open. */
export async function confirm(search: Search, position: Position, isClose = (_: Reading) => false): Promise<Confirmed> {
  const seed = search.freshSeed();
  const most = search.question.budget - search.spent;
  if (most < 1) throw new OutOfBudget();
  let soundTrials = Number.POSITIVE_INFINITY;
  for (let trials = Math.min(FIRST_TRIALS, most); ; ) {
    const [reading] = (await search.measure([position], trials, seed)) as [Reading];
    const verdicts = verdictsOf(search, reading).map(({ verdict }) => verdict);
    // No number of trials settles that doubt.
    if (reading.metric?.doubt?.includes(CUT_OFF)) return { ...reading, isSound: false, meetsConstraints: false };
    const isNarrow = reading.margin <= search.tolerance;
    const isSound =
      isNarrow && (reading.metric?.constant ? trials >= Math.min(LEAST_CONSTANT_TRIALS, most) : !reading.metric?.doubt);
    if (isSound) soundTrials = Math.min(soundTrials, Math.max(trials, LEAST_CONSTANT_TRIALS));
    const isOpen = verdicts.includes('inconclusive') && !verdicts.includes('failed');
    const patience = isOpen ? PATIENCE.constraint : isClose(reading) ? PATIENCE.goal : 0;
    if ((isSound && trials >= patience * soundTrials) || trials === most) {
      // A tail that the budget cannot settle is left to put the answer in doubt.
      const needed = trials < most ? await search.trialsForTails(reading) : 0;
      if (needed > trials && needed <= most) {
        trials = Math.ceil(needed);
        continue;
      }
      const meetsConstraints = verdicts.every((verdict) => verdict === 'passed');
      return { ...reading, isSound: isSound && !(isOpen && trials === most), meetsConstraints };
    }
    trials = Math.min(
      isNarrow || Number.isNaN(search.tolerance) ? 2 * trials : trialsFor(reading, search.tolerance, MOST_GROWTH),
      most,
    );
  }
}
