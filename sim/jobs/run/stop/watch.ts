import type { RunDocument } from '../../../core/documents/run.ts';
import { InputError } from '../../../core/input/errors.ts';
import { blaming } from '../../../core/input/option-error.ts';
import { outcomesOf } from '../../../core/model/presentation.ts';
import { RunSize } from '../../../core/stats/summary/summary.ts';
import type { RunState } from '../keep/checkpoint.ts';
import { MOST_TRIALS, type Plan } from '../plan/plan.ts';
import { assessMetric, type Beyond, type Evidence, listMetrics, type MetricSources } from '../results/metrics.ts';
import { COARSE_STEPS, FINE_STEPS, FIRST_MILESTONE, isMilestone } from './milestones.ts';
import { GIVE_UP_TRIALS, judgeTarget, type TargetState } from './targets.ts';
import { checkWanted, doubtOfUnseen, listWanted, type WantedMetric } from './wanted-metrics.ts';

const MOST_CONVERGENCE_METRICS = 24;

/** Looks at a run at its milestones: checks the metrics' names, records the convergence and decides when to stop. */
export class Watch {
  /** The metrics that the options name. */
  readonly wanted: string[];
  readonly milestones: readonly number[];
  /** How many trials the run will probably take. */
  expectedTrials: number;
  /** The latest look beyond the trials. */
  beyond: Beyond[] | undefined;
  readonly #wanted: WantedMetric[];
  readonly #plan: Plan;
  readonly #state: RunState;

  constructor(plan: Plan, state: RunState) {
    checkDeclaredSize(plan);
    this.#plan = plan;
    this.#state = state;
    this.#wanted = listWanted(plan);
    this.wanted = this.#wanted.map(({ metric }) => metric);
    this.milestones = plan.targets.length > 0 ? FINE_STEPS : COARSE_STEPS;
    this.expectedTrials = plan.targets.length > 0 ? Math.min(plan.trials, FIRST_MILESTONE) : plan.trials;
  }

  /** Call at the start and after each merge. True when the run has what it came for. */
  look(): boolean {
    const { trials, convergence } = this.#state;
    const last = trials === this.#plan.trials;
    if (!last && !isMilestone(this.milestones, trials)) return false;
    const sources = this.#listSources(this.wanted.length > 0 ? this.#plan.points.length : 1);
    const allSeen = this.#checkNames(sources, last);
    if (isMilestone(COARSE_STEPS, trials) && convergence.at(-1)?.trials !== trials)
      this.#recordConvergence(sources[0]!);
    if (last || this.#plan.targets.length === 0) return last;
    const states = this.#judge(sources).flat();
    const needed = states.reduce((most, { trialsNeeded }) => Math.max(most, trialsNeeded), trials);
    this.expectedTrials = Math.min(Math.ceil(needed), this.#plan.trials);
    return allSeen && states.every(({ verdict }) => verdict !== 'open');
  }

  describeTargets(): RunDocument['targets'] {
    const states = this.#judge(this.#listSources(this.#plan.targets.length > 0 ? this.#plan.points.length : 0));
    return this.#plan.targets.map(({ errorOf: _, ...target }, index) => ({
      ...target,
      reached: states[index]!.length > 0 && states[index]!.every(({ verdict }) => verdict === 'reached'),
    }));
  }

  get evidence(): Evidence {
    return { ...this.#plan, ...this.#state, beyond: this.beyond };
  }

  #listSources(pointCount: number): MetricSources[] {
    const evidence = this.evidence;
    return Array.from({ length: pointCount }, (_, point) => listMetrics(evidence, point, this.wanted));
  }

  /** Whether every metric that the options name has turned up. */
  #checkNames(sources: MetricSources[], last: boolean): boolean {
    const { model, points, ratios } = this.#plan;
    // An outcome may turn up late, unless the model lists its outcomes and this is not among them.
    const listed = points.flatMap((params) => Object.keys(outcomesOf(model, params)));
    if (listed.length > 0) listed.push(...Object.keys(ratios));
    const mayCome = (metric: string) =>
      listed.length === 0 || listed.some((name) => `${metric}.`.startsWith(`${name}.`));
    const patient = !last && this.#state.trials < GIVE_UP_TRIALS;
    return this.#wanted
      .map((it) => blaming(it.option, () => checkWanted(it, sources, patient && mayCome(it.metric))))
      .every(Boolean);
  }

  #recordConvergence(sources: MetricSources): void {
    const estimates = [...sources].slice(0, MOST_CONVERGENCE_METRICS).map(([name, source]) => {
      const { mean, low, high } = assessMetric(source, this.#plan.confidence);
      return [name, { mean, low, high }];
    });
    this.#state.convergence.push({ trials: this.#state.trials, metrics: Object.fromEntries(estimates) });
  }

  /** For each target, its state at each point that has the metric. */
  #judge(sources: MetricSources[]): TargetState[][] {
    const evidence = this.evidence;
    // Whoever gives a number of trials has set the bound.
    const mostForADoubt = this.#plan.trials < MOST_TRIALS ? Number.POSITIVE_INFINITY : undefined;
    return this.#plan.targets.map((target) => {
      if (target.errorOf) {
        const ratio = evidence.trials > 1 ? target.errorOf(evidence) / target.halfWidth : Infinity;
        const unmet = evidence.trials < GIVE_UP_TRIALS || mostForADoubt ? 'open' : 'hopeless';
        return [{ verdict: ratio <= 1 ? 'reached' : unmet, trialsNeeded: evidence.trials * ratio * ratio }];
      }
      const states = sources
        .filter((point) => point.has(target.metric))
        .map((point) => judgeTarget(target, point.get(target.metric)!, evidence, mostForADoubt));
      // A value that may be misspelt gets the trials that a real one would, but they prove nothing.
      if (!doubtOfUnseen(target.metric, sources)) return states;
      return states.map((state) => (state.verdict === 'reached' ? { ...state, verdict: 'hopeless' } : state));
    });
  }
}

/** What a model declares is known before any trial. The rest is checked as the summaries merge. */
function checkDeclaredSize({ model, points }: Plan): void {
  const size = new RunSize(points.length);
  for (const params of points) {
    const excess = size.addDeclared(model.categories?.(params) ?? {}).excess();
    if (excess) throw new InputError(excess);
  }
}
