// Shares the tree of each point among the workers. It is cut by counts of paths and never by time, and merged in order,
// so that even the rounding is the same on any number of them.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { InputError, messageOf, RunError } from '../../core/input/errors.ts';
import { settingsLabel } from '../../core/text/point-label.ts';
import { createPool } from '../../host/pool.ts';
import type { Control } from '../../host/progress.ts';
import type { Job } from '../run/execute/job.ts';
import type { Plan } from '../run/plan/plan.ts';
import { emptyLedger, type Ledger, mergeLedger } from './ledger.ts';
import { type DoTask, type PathTask, taskDoer } from './path-tasks.ts';
import { MOST_PATHS, type Played, type Stop, type Surveyed, TOO_MANY_PATHS } from './play-paths.ts';
import { WHOLE_TREE } from './walk.ts';

// Tasks start small, so that a few slow paths are still shared out.
const TASK_PATHS = { first: 64, growth: 4, most: 65_536 };
const TASKS_A_WORKER = 8;

type Ask = <Reply>(task: PathTask) => Promise<Reply>;

/** Gives each point's ledger to `describe` as it is finished, since a ledger can be large. */
export async function walkPoints<Result>(
  plan: Plan,
  job: Job,
  { signal, onProgress }: Control,
  describe: (ledger: Ledger, point: number) => Result,
): Promise<Result[]> {
  const { doTask, close } = await startWorkers(plan, job);
  const stopped = new Promise<never>((_, reject) => {
    const stop = () =>
      reject(new RunError('the walk was stopped before its end, and part of the paths gives no answer'));
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop, { once: true });
  });
  stopped.catch(() => {});
  const ask: Ask = async <Reply>(task: PathTask) => {
    const reply = await Promise.race([stopped, doTask(task)]);
    if ('isRefusal' in reply) throw errorOf(reply, plan, task.point);
    return reply as Reply;
  };
  try {
    let [total, done] = [0, 0];
    const surveys: Surveyed[] = [];
    for (const point of plan.points.keys()) {
      surveys.push(await ask<Surveyed>({ point }));
      total += surveys[point]!.paths;
    }
    const results: Result[] = [];
    for (const point of plan.points.keys()) {
      const ledger = await walkPoint(ask, point, plan.source ? TASKS_A_WORKER * plan.workers : 1, (paths) => {
        done += paths;
        onProgress?.({ done, total: Math.max(done, Math.round(total)) });
      });
      if (!ledger) throw errorOf({ isRefusal: true, message: TOO_MANY_PATHS, frames: [] }, plan, point);
      const isThorough = point === 0 || point === plan.points.length - 1;
      await ask({ point, again: { sightings: surveys[point]!.sightings, isThorough } });
      results.push(describe(ledger, point));
    }
    return results;
  } finally {
    await close();
  }
}

/** Undefined if there are too many paths. */
async function walkPoint(
  ask: Ask,
  point: number,
  window: number,
  onPaths: (paths: number) => void,
): Promise<Ledger | undefined> {
  const total = emptyLedger();
  const pending: (NonNullable<PathTask['play']> & { reply?: Promise<Played> })[] = [
    { branch: WHOLE_TREE, mostPaths: TASK_PATHS.first },
  ];
  while (pending.length > 0) {
    for (const entry of pending.slice(0, window).filter(({ reply }) => !reply)) {
      entry.reply = ask<Played>({ point, play: { branch: entry.branch, mostPaths: entry.mostPaths } });
      // Its failure is met when its turn comes.
      entry.reply.catch(() => {});
    }
    const { reply, mostPaths } = pending.shift()!;
    const { ledger, rest } = await reply!;
    mergeLedger(total, ledger);
    if (total.paths > MOST_PATHS) return undefined;
    onPaths(ledger.paths);
    pending.unshift(
      ...rest.map((branch) => ({ branch, mostPaths: Math.min(mostPaths * TASK_PATHS.growth, TASK_PATHS.most) })),
    );
  }
  return total;
}

async function startWorkers(
  { model, source, workers }: Plan,
  job: Job,
): Promise<{ doTask: DoTask; close(): Promise<void> }> {
  if (!source) {
    const doHere = taskDoer(model, job);
    return { doTask: (task) => nextTurn().then(() => doHere(task)), close: async () => {} };
  }
  const pool = await createPool<PathTask, Awaited<ReturnType<DoTask>>>('sim/jobs/exact/path-worker.js', workers, {
    source,
    job,
  });
  const failed = (error: unknown) => Promise.reject(new RunError(`a worker failed: ${messageOf(error)}`));
  return { doTask: (task) => pool.run(task).catch(failed), close: () => pool.destroy() };
}

function errorOf({ isRefusal, message, frames }: Stop, { model, swept, points }: Plan, point: number): Error {
  const label = settingsLabel(swept, points[point]!);
  const subject = `${model.name}${label && ` at ${label}`}`;
  if (!isRefusal) return new RunError(`a path of ${subject} failed: ${message}`, frames);
  return new InputError(`--exact cannot walk ${subject}${frames[0] ? `, ${frames[0]}` : ''}: ${message}`);
}
