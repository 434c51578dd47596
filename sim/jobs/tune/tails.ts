// A search steers by its trials, so what lies beyond them may overturn its answer.
import type { PointResult } from '../../core/documents/run.ts';
import { quote } from '../../core/input/errors.ts';
import { farValues } from '../../core/stats/estimate/tail.ts';
import { settingsLabel } from '../../core/text/point-label.ts';
import { jobOf } from '../run/execute/start-executor.ts';
import { describeResults } from '../run/results/results.ts';
import { canLookBeyond, type Effort, findTails, lookBeyond } from '../run/tails/look-beyond.ts';
import { evidenceOf } from '../vary/metric-names.ts';
import { valuesAt } from '../vary/range.ts';
import type { StudyPlan } from '../vary/study-plan.ts';
import type { TuneDocument } from './document.ts';
import type { Reading, Search } from './search.ts';
import { type Tallies, tallyOf } from './tallies.ts';

/** From the reading alone, so that a search which is resumed takes the same course. */
export async function trialsForTails(
  plan: StudyPlan,
  reading: Reading,
  names: string[],
  effort: Effort,
): Promise<number> {
  const { metrics, position, seed, trials } = reading;
  const watched = names.flatMap((name) => {
    const { n, mean, min, max, standardDeviation: deviation, bounds = [null] } = metrics[name] ?? {};
    if (deviation === undefined || !bounds.includes(null)) return [];
    return { name, isChange: false, n: n!, mean: mean!, min: min!, max: max!, deviation };
  });
  if (!canLookBeyond(plan)) return 0;
  const job = { ...jobOf(plan, seed, false), points: [plan.paramsAt(valuesAt(plan.ranges, position))] };
  const [found] = await findTails(plan, job, [watched], effort).catch(() => []);
  return Math.max(0, ...watched.map((it, at) => farValues(it, found?.unseen[at] ?? [], { trials })?.trialsNeeded ?? 0));
}

/** Adds what it finds to the estimates of a finished search, and gives each new doubt by its metric. */
export async function doubtsOfTails(
  plan: StudyPlan,
  document: TuneDocument,
  { readings }: Search,
  { tallies, names, effort }: { tallies: Tallies; names: string[]; effort: Effort },
): Promise<Map<string, string>> {
  const doubts = new Map<string, string>();
  if (!canLookBeyond(plan)) return doubts;
  async function lookAt(seed: string, values: unknown[], judged?: string[]) {
    const evidence = evidenceOf(plan, tallyOf(tallies, { seed, values }));
    const beyond = await lookBeyond(plan, jobOf(plan, seed, false), evidence, { ...effort, judged });
    const [[before], [after]] = [describeResults(evidence, names), describeResults({ ...evidence, beyond }, names)];
    const isNew = (name: string) => after!.metrics[name]?.doubt !== before!.metrics[name]?.doubt;
    return { ...after!, doubted: names.filter(isNew), obstacle: beyond[0]!.obstacle, isWalked: !!beyond[0]!.walked };
  }
  const note = ({ params, metrics }: PointResult, name: string) =>
    doubts.has(name) ||
    doubts.set(name, `At ${settingsLabel(plan.swept, params)}, ${name} is in doubt. ${metrics[name]!.doubt}`);

  const { metric, aim } = document.goal;
  for (const confirmed of document.confirmed) {
    const values = plan.ranges.map(({ parameter }) => confirmed.values[parameter]);
    const result = await lookAt(confirmed.seed, values, names);
    for (const name of result.doubted) note(result, name);
    for (const { invariant, draws } of result.violations) {
      const where = `At ${settingsLabel(plan.swept, result.params)}, a path that no trial took`;
      if (draws) doubts.set(metric, `${where} violates ${quote(invariant)}; run --exact shows its draws.`);
    }
    const { doubt, tail, exact } = result.metrics[metric] ?? {};
    Object.assign(confirmed.estimate, doubt && { doubt }, tail && { tail });
    if (result.isWalked && exact !== undefined) confirmed.exact = exact;
    if (result.obstacle) confirmed.warnings.push(`rare outcomes were not looked for: ${result.obstacle}`);
    // What never varied has now been looked into.
    else for (const estimate of [confirmed.estimate, ...confirmed.expectations]) delete estimate.constant;
  }
  document.estimate = document.confirmed[0]?.estimate ?? document.estimate;

  // "The highest" and "no solution" also speak of the settings that lost. The outermost stand for them.
  if (typeof aim === 'number' && document.status !== 'noSolution') return doubts;
  const byParameter = plan.ranges.map((_, at) => readings.toSorted((a, b) => a.position[at]! - b.position[at]!));
  const outermost = new Set(byParameter.flatMap((sorted): Reading[] => [...sorted.slice(0, 1), ...sorted.slice(-1)]));
  for (const { seed, position } of doubts.size > 0 ? [] : outermost) {
    const result = await lookAt(seed, valuesAt(plan.ranges, position));
    const { mean, tail } = result.metrics[metric] ?? {};
    const toBeat = typeof aim === 'number' ? aim : document.estimate.mean;
    if (tail && (tail.mean - toBeat!) * (typeof aim === 'number' ? aim - mean! : aim === 'max' ? 1 : -1) > 0)
      note(result, metric);
  }
  return doubts;
}
