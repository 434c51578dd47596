// The metrics that a study names, read from a point's summary with the estimates that a run would give.
import type { Metric } from '../../core/documents/run.ts';
import { blaming, OptionError } from '../../core/input/option-error.ts';
import { outcomesOf } from '../../core/model/presentation.ts';
import type { PointSummary } from '../../core/stats/summary/summary.ts';
import {
  describeMetric,
  type Evidence,
  isProportion,
  listMetrics,
  type MetricSources,
} from '../run/results/metrics.ts';
import { checkWanted, doubtOfUnseen, type WantedMetric } from '../run/stop/wanted-metrics.ts';
import type { StudyPlan } from './study-plan.ts';

/** The trials of one point. */
export interface Tally {
  values: unknown[];
  trials: number;
  summary: PointSummary;
}

export function evidenceOf(plan: StudyPlan, { values, trials, summary }: Tally): Evidence {
  return { ...plan, points: [plan.paramsAt(values)], summaries: [summary], trials };
}

/** Refuses a name that no point has. With `patient`, only one that looks like a slip. */
export function checkNames(
  plan: StudyPlan,
  tallies: Tally[],
  wanted: WantedMetric[],
  patient: boolean,
): MetricSources[] {
  const names = wanted.map(({ metric }) => metric);
  const sources = tallies.map((tally) => listMetrics(evidenceOf(plan, tally), 0, names));
  for (const it of wanted) {
    blaming(it.option, () => checkWanted(it, sources, patient));
    const source = sources.find((point) => point.has(it.metric))?.get(it.metric);
    if (source && isProportion(source) && it.amount! < 0)
      throw new OptionError(it.option, `${it.metric} is a share from 0 to 1, so it cannot be ${it.amount}`);
  }
  return sources;
}

/** The doubt over each of these metrics that is a value which no point saw. */
export function doubtsOfUnseen(plan: StudyPlan, tallies: Tally[], names: string[]): Map<string, string> {
  const sources = tallies.map((tally) => listMetrics(evidenceOf(plan, tally), 0, names));
  const doubts = names.map((name) => [name, doubtOfUnseen(name, sources)]);
  return new Map(doubts.filter((pair): pair is [string, string] => pair[1] !== undefined));
}

export function describeMetrics(plan: StudyPlan, tally: Tally, names: string[]): Record<string, Metric> {
  const sources = [...listMetrics(evidenceOf(plan, tally), 0, names)].filter(([name]) => names.includes(name));
  return Object.fromEntries(sources.map(([name, source]) => [name, describeMetric(source, plan.confidence)]));
}

export function isShare({ model, points }: StudyPlan, name: string, metric: Metric | undefined): boolean {
  return metric?.type === 'proportion' || outcomesOf(model, points[0])[name]?.share === true;
}
