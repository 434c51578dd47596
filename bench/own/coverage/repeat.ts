import type { PointResult } from '../../../sim/core/documents/run.ts';
import { emptySummary, mergeSummaries } from '../../../sim/core/stats/summary/summary.ts';
import { chunkComputer } from '../../../sim/jobs/run/execute/compute-chunk.ts';
import { jobOf } from '../../../sim/jobs/run/execute/start-executor.ts';
import type { RunOptions } from '../../../sim/jobs/run/options.ts';
import { makePlan, type Plan } from '../../../sim/jobs/run/plan/plan.ts';
import { describeResults } from '../../../sim/jobs/run/results/results.ts';
import { nextMilestone } from '../../../sim/jobs/run/stop/milestones.ts';
import { Watch } from '../../../sim/jobs/run/stop/watch.ts';
import { lookBeyond } from '../../../sim/jobs/run/tails/look-beyond.ts';

export interface Study {
  name: string;
  options: RunOptions;
  /** What happened in one run. */
  judge(results: PointResult[]): Record<string, boolean>;
  /** The share of runs in which each of those may happen at most. */
  most: Record<string, number>;
}

/** A study that plays itself. */
export interface SeededStudy extends Pick<Study, 'name' | 'most'> {
  /** How many seeds, unless the command says. */
  runs: number;
  once(seed: string): Promise<Record<string, boolean | number>>;
}

/** Plays a study with the seeds 0, 1, 2, … and gives the mean of each figure, which for an event is its share. */
export async function repeat({ once }: Pick<SeededStudy, 'once'>, runs: number): Promise<Record<string, number>> {
  const sums: Record<string, number> = {};
  for (let run = 0; run < runs; run++) {
    for (const [event, value] of Object.entries(await once(String(run))))
      sums[event] = (sums[event] ?? 0) + Number(value);
  }
  return Object.fromEntries(Object.entries(sums).map(([event, sum]) => [event, sum / runs]));
}

/** A run, through the real recording and stopping. */
export function seeded({ options, judge, ...study }: Study): SeededStudy {
  let planned: Promise<Plan> | undefined;
  async function once(seed: string) {
    planned ??= makePlan(options);
    const plan = await planned;
    const state = {
      seed,
      modelVersion: plan.version,
      trials: 0,
      convergence: [],
      summaries: plan.points.map(emptySummary),
    };
    const watch = new Watch(plan, state);
    const job = jobOf(plan, state.seed, false);
    const compute = chunkComputer(plan.model, job);
    // With no walk of the paths, which would leave nothing to chance.
    async function isDone(): Promise<boolean> {
      if (!watch.look()) return false;
      watch.beyond = await lookBeyond(plan, job, watch.evidence, { trials: state.trials, trialSeconds: 0 });
      return plan.targets.length === 0 || watch.look();
    }
    do {
      // Without a target nothing is decided on the way, and where chunks end changes no result.
      const end = plan.targets.length > 0 ? nextMilestone(watch.milestones, state.trials) : plan.trials;
      const chunk = { start: state.trials, end: Math.min(end, plan.trials) };
      const result = await compute(chunk);
      if ('fault' in result) throw new Error(result.fault.message);
      mergeSummaries(state.summaries, result.summaries);
      state.trials = chunk.end;
    } while (!(await isDone()));
    return judge(describeResults(watch.evidence, watch.wanted));
  }
  return { ...study, runs: 1000, once };
}
