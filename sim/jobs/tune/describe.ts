import { addWarnings } from '../run/annotate.ts';
import { CUT_OFF } from '../run/results/cut-off.ts';
import { describeResults } from '../run/results/results.ts';
import { evidenceOf, isShare } from '../vary/metric-names.ts';
import { namedValues, type Position, valuesAt } from '../vary/range.ts';
import type { StudyPlan } from '../vary/study-plan.ts';
import type { Verdict } from './confirm.ts';
import type { Confirmation } from './document.ts';
import { type Reading, type Search, seemsAllowed, verdictsOf } from './search.ts';
import { type Tallies, tallyOf } from './tallies.ts';

/** The part of a document that tells of the search and its answer. */
export async function describeSearch(
  plan: StudyPlan,
  search: Search,
  tallies: Tallies,
  { confirmed, ...verdict }: Verdict,
) {
  const { ranges, goal, budget } = search.question;
  const { readings, tolerance, history } = search;
  const [answer] = confirmed;
  const position = answer?.position ?? search.leader;
  const valuesOf = (at: Position) => namedValues(ranges, valuesAt(ranges, at));
  async function warningsAt(point: { seed: string; values: unknown[] }): Promise<string[]> {
    const results = describeResults(evidenceOf(plan, tallyOf(tallies, point)));
    await addWarnings(plan, results);
    return results[0]!.warnings ?? [];
  }
  const confirmationOf = async (reading: Reading): Promise<Confirmation> => ({
    values: valuesOf(reading.position),
    seed: reading.seed,
    trials: reading.trials,
    estimate: estimateOf(reading),
    expectations: verdictsOf(search, reading),
    warnings: await warningsAt({ seed: reading.seed, values: valuesAt(ranges, reading.position) }),
  });
  // A value that fresh trials confirm stands by itself. Any other verdict also rests on the points that were passed over.
  const isConfirmed = verdict.status === 'reached' && typeof goal.aim === 'number';
  const cutOff = [...confirmed, ...(isConfirmed ? [] : readings)].find(({ metric }) =>
    metric?.doubt?.includes(CUT_OFF),
  );
  const hasVerdict = answer !== undefined || verdict.status !== 'outOfBudget';
  return {
    goal: {
      ...goal,
      share: isShare(plan, goal.metric, (answer ?? readings[0])?.metric),
      targetError: Number.isNaN(tolerance) ? null : tolerance,
    },
    expect: plan.expectations.map(({ text }) => text),
    budget,
    ...(cutOff && hasVerdict ? { status: 'inconclusive' as const, doubt: cutOff.metric!.doubt } : verdict),
    params: plan.paramsAt(valuesAt(ranges, position)),
    values: valuesOf(position),
    estimate: estimateOf(answer),
    confirmed: await Promise.all(confirmed.map(confirmationOf)),
    points: readings.map((it) => ({
      values: valuesOf(it.position),
      trials: it.trials,
      ...intervalOf(it),
      allowed: seemsAllowed(search, it),
    })),
    progress: history.map(({ spent, reading }) => ({ trials: spent, ...intervalOf(reading) })),
  };
}

function intervalOf(reading: Reading | undefined) {
  const { mean = null, low = null, high = null } = reading?.metric ?? {};
  return { mean, low, high };
}

function estimateOf(reading: Reading | undefined): Confirmation['estimate'] {
  const { doubt, constant, statistic } = reading?.metric ?? {};
  return {
    ...intervalOf(reading),
    ...(doubt && { doubt }),
    ...(constant && { constant }),
    ...(statistic && { statistic }),
  };
}
