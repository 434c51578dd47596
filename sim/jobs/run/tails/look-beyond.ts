// What lies beyond the trials of a job: from tilted plays, and for a verdict from every path, if they are few enough.
import type { PointResult } from '../../../core/documents/run.ts';
import { messageOf } from '../../../core/input/errors.ts';
import type { Unseen } from '../../../core/stats/estimate/sample.ts';
import { extentOf } from '../../../core/stats/estimate/tail.ts';
import type { PointSummary } from '../../../core/stats/summary/summary.ts';
import { sendErrand } from '../errands.ts';
import type { Job } from '../execute/job.ts';
import { isBuiltIn } from '../plan/load-model.ts';
import type { Plan } from '../plan/plan.ts';
import { parseStatistic } from '../plan/statistic.ts';
import type { Beyond, Evidence } from '../results/metrics.ts';
import type { Found, Quest, Watched } from './search.ts';

/** Of the first round at one point. The aimed rounds add up to three quarters as many. */
const PLAYS = { share: 1 / 6, most: 1536, leastShare: 1 / 100, least: 48, inASweep: 2 ** 15 };
const MOST_PATHS = 2 ** 20;
/** The guess of a tree's size is rough. */
const GUESS_MARGIN = 4;
/** A walk may take this long, or as long as the trials did. */
const WALK_SECONDS = 30;
/** The search ends its own plays. This is for what it cannot, such as an endless loop of awaits. */
const BACKSTOP = { leastSeconds: 20, times: 50 };

export interface Effort {
  /** The trials that were spent on each point. */
  trials: number;
  /** About what one takes; 0 if all came from a checkpoint. */
  trialSeconds: number;
}

export interface Inquiry extends Effort {
  /** The metrics on which a verdict is asked, if one is. */
  judged?: string[] | undefined;
}

/** A batch model has no single trials to tilt, the built-in ones hide no jackpot, and a layer's plays need luck that starts again. */
export const canLookBeyond = (plan: Plan): boolean => !plan.model.batch && !isBuiltIn(plan) && !plan.layer;

/** Never fails: where the model does not let it look, it gives the `obstacle`. */
export async function lookBeyond(plan: Plan, job: Job, evidence: Evidence, inquiry: Inquiry): Promise<Beyond[]> {
  // An earlier look at the same points has made the walk, if it can be made.
  const { points, summaries, beyond: earlier } = evidence;
  const { judged } = inquiry;
  const watched = summaries.map((summary, point) => watchedIn(summary, plan.model.bounds?.(points[point]) ?? {}));
  const found = await findTails(plan, { ...job, points }, watched, inquiry).catch(messageOf);
  if (typeof found === 'string')
    return points.map(() => ({ plays: 0, outcomes: new Map(), changes: new Map(), obstacle: found }));
  const mayWalk = judged && !earlier && found.every(({ leastPaths }) => leastPaths <= GUESS_MARGIN * MOST_PATHS);
  const { walked, failure } = mayWalk
    ? await walk({ ...plan, points }, judged, inquiry)
    : { walked: earlier?.map((it) => it.walked), failure: earlier?.[0]?.failure };
  return found.map(({ plays, unseen }, point) => {
    const [outcomes, changes] = [new Map<string, Unseen[]>(), new Map<string, Unseen[]>()];
    for (const [index, { name, isChange }] of watched[point]!.entries()) {
      const exact = isChange ? undefined : walked?.[point]?.metrics[name];
      // An exact distribution is of the trials that observe the outcome.
      const observed = exact?.mean ? exact.sum / exact.mean : 1;
      const listed = exact?.distribution?.map((it) => ({ ...it, probability: it.probability * observed }));
      (isChange ? changes : outcomes).set(name, listed ?? unseen[index] ?? []);
    }
    return { plays, outcomes, changes, walked: walked?.[point], failure };
  });
}

/** The numbers whose intervals do not already allow for what was not seen. */
function watchedIn({ outcomes, differences }: PointSummary, bounds: Record<string, readonly number[] | undefined>) {
  return [...outcomes].flatMap(([name, summary]): Watched[] => {
    if (summary?.type !== 'number' || (Object.hasOwn(bounds, name) && bounds[name]?.every(Number.isFinite))) return [];
    const [own, changes] = [{ name, isChange: false, ...extentOf(summary) }, differences.get(name)];
    const change = changes?.type === 'number' && { name, isChange: true, ...extentOf(changes) };
    // What would move a difference that is as noisy as the outcome moves the outcome too.
    return change && change.deviation < own.deviation / 2 ? [own, change] : [own];
  });
}

/** One `Found` for each point. They depend on the seed and on what is watched, but not on the threads. */
export async function findTails(plan: Plan, job: Job, watched: Watched[][], inquiry: Inquiry): Promise<Found[]> {
  const { trials, trialSeconds, judged } = inquiry;
  const least = Math.max(PLAYS.leastShare * trials, PLAYS.least);
  const share = Math.max(PLAYS.share * trials, judged ? PLAYS.least : Math.min(trials / 2, PLAYS.least));
  const most = Math.min(share, PLAYS.most, Math.max(PLAYS.inASweep / watched.length, least));
  if (!judged && (most < PLAYS.least / 4 || watched.flat().length === 0))
    return watched.map(() => ({ plays: 0, unseen: [], leastPaths: Infinity }));
  const quests = watched.map((it, point): Quest => ({ point, watched: it, plays: { most, least } }));
  const seconds = quests.length * most * trialSeconds;
  // Another thread pays only for a second of work.
  const size = Math.ceil(quests.length / (plan.source ? Math.min(plan.workers, Math.ceil(seconds) || 1) : 1));
  const watch = seconds > 0 ? { ...plan, timeoutSeconds: BACKSTOP.leastSeconds + BACKSTOP.times * seconds } : plan;
  const parts = Array.from({ length: Math.ceil(quests.length / size) }, (_, part) =>
    sendErrand(watch, 'tilt', job, quests.slice(part * size, (part + 1) * size)),
  );
  return (await Promise.all(parts)).flat();
}

type Walked = { walked?: PointResult[] } & Pick<Beyond, 'failure'>;

/** Empty if the model has too many paths or too slow ones, or cannot be walked. */
async function walk(plan: Plan, judged: string[], effort: Effort): Promise<Walked> {
  const { runExact } = await import('../../exact/run-exact.ts');
  const { PathFailed } = await import('../../exact/walk-points.ts');
  const seconds = Math.max(WALK_SECONDS, plan.points.length * effort.trials * effort.trialSeconds);
  const [giveUp, startMs] = [new AbortController(), performance.now()];
  function onProgress({ done, total }: { done: number; total: number }): void {
    const [most, spent] = [MOST_PATHS * plan.points.length, (performance.now() - startMs) / 1000];
    const isHopeless = spent > seconds / 10 && (spent * total) / done > 2 * seconds;
    if (done > most || total > GUESS_MARGIN * most || isHopeless) giveUp.abort();
  }
  const signal = AbortSignal.any([giveUp.signal, plan.signal ?? []].flat());
  const asked = { targets: [], expectations: [], best: undefined, metrics: judged.filter(parseStatistic) };
  const timeoutSeconds = Math.min(seconds, plan.timeoutSeconds ?? Infinity);
  return runExact({ ...plan, ...asked, signal, timeoutSeconds }, { model: plan.model, signal, onProgress }).then(
    ({ results }) => ({ walked: results }),
    (error) => {
      const doubt = `No trial took it, but ${messageOf(error)}. A run with --exact shows its draws.`;
      return error instanceof PathFailed ? { failure: { doubt, judged } } : {};
    },
  );
}
