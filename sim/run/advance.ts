import type { RunDocument } from '../documents/run.ts';
import { RunError } from '../input/errors.ts';
import { mergeSummary } from '../stats/summary.ts';
import { type RunState, saveCheckpoint } from './checkpoint.ts';
import { EvenSample } from './even-sample.ts';
import type { Executor } from './job.ts';
import type { RunOptions } from './options.ts';
import type { Plan } from './plan.ts';
import type { RowsFile } from './rows.ts';
import { computeInOrder, MOST_CHUNK_TRIALS, type Schedule } from './schedule.ts';
import { TrialError } from './trial-error.ts';
import type { Watch } from './watch.ts';

const CHUNK_SECONDS_PER_POINT = 0.002;
const LEAST_SAVE_GAP_MS = 500;
// However large a checkpoint grows, saving it takes a twentieth of the time at most.
const SAVE_GAP_PER_SAVE_TIME = 20;

export interface Session {
  plan: Plan;
  options: RunOptions;
  state: RunState;
  watch: Watch;
  rows: RowsFile | undefined;
}

export interface Advance {
  finished: boolean;
  workers: number;
  chunks: RunDocument['timing']['chunks'];
}

/** Merges chunks into the state until the run is done or aborted, and keeps the checkpoint up to date. */
export async function advance(session: Session, executor: Executor): Promise<Advance> {
  const { plan, options, state, watch, rows } = session;
  const timeout =
    plan.timeoutSeconds === undefined ? undefined : AbortSignal.timeout(Math.ceil(plan.timeoutSeconds * 1000));
  const signal = AbortSignal.any([options.signal ?? [], timeout ?? []].flat());
  const chunks = new EvenSample<Advance['chunks'][number]>();
  const reportProgress = (total: number) =>
    options.onProgress?.({ done: state.trials, total: Math.max(total, state.trials) });
  let [finished, workers, nextSaveMs] = [false, 0, 0];

  async function save(): Promise<void> {
    if (options.checkpoint === undefined) return;
    const startMs = performance.now();
    await saveCheckpoint(options.checkpoint, plan, { ...state, rows: rows?.flush() });
    nextSaveMs =
      performance.now() + Math.max(LEAST_SAVE_GAP_MS, (performance.now() - startMs) * SAVE_GAP_PER_SAVE_TIME);
  }

  for await (const [chunk, result] of computeInOrder(executor, scheduleOf(session), signal)) {
    if ('fault' in result) {
      await save();
      throw new TrialError(result.fault, state.seed, plan);
    }
    for (const [point, summary] of result.summaries.entries()) mergeSummary(state.summaries[point]!, summary);
    rows?.append(chunk.start, result.rows);
    state.trials = chunk.end;
    chunks.add({ trials: chunk.end - chunk.start, seconds: result.seconds });
    workers = Math.max(workers, executor.workers());
    finished = watch.look();
    reportProgress(finished ? state.trials : watch.expectedTrials);
    if (finished) break;
    if (performance.now() >= nextSaveMs) await save();
  }
  await save();
  if (!finished && timeout?.aborted) throw await timeoutError(session, executor);
  return { finished, workers, chunks: chunks.items };
}

function scheduleOf({ plan, state, watch, rows }: Session): Schedule {
  const { batch } = plan.model;
  const paired = plan.points.length > 1 && !batch;
  return {
    start: state.trials,
    end: plan.trials,
    milestones: watch.milestones,
    blockTrials: batch?.blockTrials ?? 1,
    mostChunkTrials: rows
      ? MOST_CHUNK_TRIALS.rows / plan.points.length
      : MOST_CHUNK_TRIALS[paired ? 'paired' : 'plain'],
    leastChunkSeconds: plan.points.length * CHUNK_SECONDS_PER_POINT,
  };
}

async function timeoutError({ plan, options, state }: Session, executor: Executor): Promise<RunError> {
  const timeout = `the timeout of ${plan.timeoutSeconds} s`;
  const stuck = await executor.findStuckTrial?.();
  if (stuck)
    return new TrialError({ ...stuck, message: `it was still running at ${timeout}`, frames: [] }, state.seed, plan);
  const kept =
    options.checkpoint === undefined ? '--checkpoint would have kept them' : `${options.checkpoint} keeps them`;
  return new RunError(`the run reached ${timeout} after ${state.trials} trials; ${kept}`);
}
