// A game's point is first given to one worker, to merge its states. Any other point's tree of paths is shared among them
// all. It is cut by counts of paths and never by time, and merged in order, so that even the rounding is the same on any
// number of them.
import { InputError, RunError } from '../../core/input/errors.ts';
import { WHOLE_TREE } from '../../core/random/walk.ts';
import { settingsLabel } from '../../core/text/point-label.ts';
import { type Flow, inOrder } from '../../host/in-order.ts';
import { onThisThread, onThreads, TaskLost, type Workers } from '../../host/pool.ts';
import type { Control } from '../../host/progress.ts';
import type { Job } from '../run/execute/job.ts';
import type { Plan } from '../run/plan/plan.ts';
import { emptyLedger, type Ledger, mergeLedger } from './ledger.ts';
import type { Merged } from './merge-states.ts';
import { type PathTask, taskDoer } from './path-tasks.ts';
import { MOST_PATHS, type Played, type Stop, type Surveyed, TOO_MANY_PATHS } from './play-paths.ts';

// Tasks start small, so that a few slow paths are still shared out.
const TASK_PATHS = { first: 64, growth: 4, most: 65_536 };
const TASKS_A_WORKER = 8;
/** A few probes miss the rare, long paths that can make up most of a tree. So it is surveyed again as the walk grows. */
const RESURVEY = { firstPaths: 16_384, growth: 4, pathsPerProbe: 64, mostProbes: 65_536 };

/** The model is at fault on a path that its draws can take. */
export class PathFailed extends RunError {}

/** Gives each point's ledger to `describe` as it is finished, since a ledger can be large. */
export async function walkPoints<Result>(
  plan: Plan,
  job: Job,
  { signal, onProgress }: Control,
  describe: (ledger: Ledger, point: number) => Result,
): Promise<Result[]> {
  const { model, source, points } = plan;
  const workers: Workers<PathTask, object> = source
    ? onThreads('sim/jobs/exact/path-tasks.js', { source, job }, plan.workers)
    : onThisThread(taskDoer(model, job));
  const gaps = new Map<number, string>();
  const errorAt = (point: number, stop: Stop) => errorOf(stop, plan, point, gaps.get(point));

  async function* ask<Reply>(tasks: PathTask[], flow?: Partial<Flow<PathTask, Reply>>): AsyncGenerator<Reply> {
    async function run(task: PathTask): Promise<Reply> {
      const reply = await workers.run(task).catch((error) => {
        if (error instanceof TaskLost) return { isRefusal: false, message: error.message, frames: [] };
        throw error;
      });
      if ('isRefusal' in reply) throw errorAt(task.point, reply as Stop);
      return reply as Reply;
    }
    for await (const [, reply] of inOrder({ next: () => tasks.shift(), run, window: () => 1, ...flow }, signal))
      yield reply;
    if (signal?.aborted)
      throw new RunError('the exact run was stopped before its end, and part of the paths gives no answer');
  }

  try {
    const results: Result[] = [];
    const merges = model.game ? points.map((_, point): PathTask => ({ point, merges: true })) : [];
    let merged = 0;
    for await (const reply of ask<Merged>(merges, { window: () => workers.count })) {
      if ('gap' in reply) gaps.set(merged, reply.gap);
      else results[merged] = describe(reply.ledger, merged);
      merged++;
      onProgress?.({ done: merged, total: points.length });
    }
    const left = [...(model.game ? gaps : points).keys()];
    const surveys: Surveyed[] = [];
    for await (const survey of ask<Surveyed>(left.map((point) => ({ point })))) surveys.push(survey);
    let total = surveys.reduce((sum, { paths }) => sum + paths, 0);
    const window = () => (source ? TASKS_A_WORKER * workers.count : 1);
    let done = 0;
    for (const [index, point] of left.entries()) {
      const ledger = emptyLedger();
      let [guess, surveyAt] = [surveys[index]!.paths, RESURVEY.firstPaths];
      const whole = { point, play: { branch: WHOLE_TREE, mostPaths: TASK_PATHS.first } };
      for await (const played of ask<Played>([whole], { window, mostAhead: window, followUps: branchesLeft })) {
        mergeLedger(ledger, played.ledger);
        if (ledger.paths > MOST_PATHS) throw errorAt(point, { isRefusal: true, message: TOO_MANY_PATHS, frames: [] });
        done += played.ledger.paths;
        const probes = surveyAt / RESURVEY.pathsPerProbe;
        if (ledger.paths >= surveyAt && probes <= RESURVEY.mostProbes) {
          for await (const { paths } of ask<Surveyed>([{ point, probes }]))
            [total, guess] = [total - guess + paths, paths];
          surveyAt *= RESURVEY.growth;
        }
        onProgress?.({ done, total: Math.max(done, Math.round(total)) });
      }
      const again = { sightings: surveys[index]!.sightings, isThorough: index === 0 || index === left.length - 1 };
      for await (const _ of ask([{ point, again }])) results[point] = describe(ledger, point);
    }
    return results;
  } finally {
    await workers.close();
  }
}

function branchesLeft({ point, play }: PathTask, { rest }: Played): PathTask[] {
  const mostPaths = Math.min(play!.mostPaths * TASK_PATHS.growth, TASK_PATHS.most);
  return rest.map((branch) => ({ point, play: { branch, mostPaths } }));
}

function errorOf(
  { isRefusal, message, frames }: Stop,
  { model, swept, points }: Plan,
  point: number,
  gap?: string,
): Error {
  const label = settingsLabel(swept, points[point]!);
  const subject = `${model.name}${label && ` at ${label}`}`;
  if (!isRefusal) return new PathFailed(`a path of ${subject} failed: ${message}`, frames);
  // The advice that follows a path's refusal is for models.
  const reason = gap && gap !== message ? `${message.split('. ')[0]}. Nor can its states be merged: ${gap}` : message;
  return new InputError(`--exact cannot enumerate ${subject}${frames[0] ? `, ${frames[0]}` : ''}: ${reason}`);
}
