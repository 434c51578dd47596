import type { Situation } from '../situation.ts';
import type { Totals, Work } from '../totals.ts';
import { fitsTypes, passesOf } from './card-types.ts';
import { enumerator } from './enumeration.ts';
import { type EnumerationPlan, planEnumeration } from './enumeration-plan.ts';
import { matchupCounter } from './matchups.ts';
import { multiwayWork } from './multiway.ts';

const MOST_MATCHUP_STEPS = 5e7;

export function exactWork(situation: Situation): Work {
  if (fitsTypes(situation) && situation.players.length === 2) {
    return { slices: passesOf(situation).length, steps: MOST_MATCHUP_STEPS, start: () => matchupCounter(situation) };
  }
  const enumeration = enumerationWork(situation, planEnumeration(situation));
  const multiway = fitsTypes(situation) && !situation.by && multiwayWork(situation);
  return multiway && multiway.steps < enumeration.steps ? multiway : enumeration;
}

export function enumerationWork(situation: Situation, plan: EnumerationPlan): Work {
  const start = () => (situation.by === 'hand' && plan.sumsLastRange ? fromBothSides : enumerator)(situation, plan);
  return { slices: plan.boardShares * plan.handShares, steps: plan.steps, start };
}

/** A range that is weighed through its sums is not told apart by hand, so it also takes a turn in the seat before. */
function fromBothSides(situation: Situation, plan: EnumerationPlan): (slice: number) => Totals {
  const [before, last] = plan.seated.slice(-2) as [number, number];
  const usual = enumerator(situation, plan);
  const swapped = enumerator(situation, { ...plan, seated: plan.seated.with(-2, last).with(-1, before) });
  return (slice) => usual(slice).with(last, swapped(slice)[last]!);
}
