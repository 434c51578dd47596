import type { RunDocument } from '../../../core/documents/run.ts';
import { InputError, RunError } from '../../../core/input/errors.ts';
import { mergeSummaries } from '../../../core/stats/summary/summary.ts';
import { type RunState, refuseIfChanged } from '../keep/checkpoint.ts';
import type { Keeper } from '../keep/keeper.ts';
import type { RunOptions } from '../options.ts';
import { isBuiltIn } from '../plan/load-model.ts';
import type { Plan } from '../plan/plan.ts';
import type { Watch } from '../stop/watch.ts';
import type { Executor } from './job.ts';
import type { RepeatCheck } from './repeat-check.ts';
import { type Witness, witnessesIn } from './repeat-check.ts';
import { computeInOrder, MOST_CHUNK_TRIALS, type Schedule } from './schedule.ts';
import { TrialError } from './trial-error.ts';

const CHUNK_SECONDS_PER_POINT = 0.002;
const MOST_SAMPLED = 400;

export interface Session {
  plan: Plan;
  options: RunOptions;
  state: RunState;
  watch: Watch;
  keeper: Keeper;
  repeatCheck: RepeatCheck;
  /** Aborts with the caller's signal, or at the timeout. */
  signal: AbortSignal;
}

export interface Advance {
  finished: boolean;
  /** Absent where no trial was played again. */
  repeatable?: boolean | undefined;
  workers: number;
  chunks: RunDocument['timing']['chunks'];
}

/** Refuses a checkpoint whose trials the model no longer gives. False if it was stopped before it could tell. */
export async function checkResumed(session: Session, executor: Executor): Promise<boolean> {
  const { options, repeatCheck, signal } = session;
  refuseIfChanged(options.checkpoint!, await repeatCheck.ofStored(executor, namedTrials(session), signal));
  if (signal.aborted && !options.signal?.aborted) throw await timeoutError(session, executor);
  return !signal.aborted;
}

/** Merges chunks into the state until the run is done or aborted, and keeps the checkpoint up to date. */
export async function advance(session: Session, executor: Executor): Promise<Advance> {
  const { plan, options, state, watch, keeper, repeatCheck, signal } = session;
  const chunks = new EvenSample<Advance['chunks'][number]>();
  const reportProgress = (total: number) =>
    options.onProgress?.({ done: state.trials, total: Math.max(total, state.trials) });
  let [finished, workers] = [false, 0];

  for await (const [chunk, result] of computeInOrder(executor, scheduleOf(session), signal)) {
    if ('fault' in result) {
      await keeper.save(state);
      throw result.fault.isRefusal
        ? new InputError(result.fault.message)
        : new TrialError(result.fault, state.seed, plan);
    }
    repeatCheck.remember(chunk, result);
    mergeSummaries(state.summaries, result.summaries);
    await keeper.addRows(chunk.start, result.rows);
    state.trials = chunk.end;
    chunks.add({ trials: chunk.end - chunk.start, seconds: result.seconds });
    workers = Math.max(workers, executor.workers());
    finished = watch.look();
    reportProgress(finished ? state.trials : watch.expectedTrials);
    if (finished) break;
    if (keeper.isSaveDue) await keeper.save(state);
  }
  const isNeeded = needsCheck(plan);
  const finding = finished ? await repeatCheck.atEnd(executor, namedTrials(session), signal, isNeeded) : undefined;
  if (finding?.repeats === false) state.repeatable = false;
  await keeper.save(state);
  // A run is not over until it has earned its verdicts.
  finished &&= !isNeeded || finding !== undefined;
  if (!finished && signal.aborted && !options.signal?.aborted) throw await timeoutError(session, executor);
  return { finished, repeatable: finding?.repeats, workers, chunks: chunks.items };
}

function namedTrials({ plan, state }: Session): Witness[] {
  return witnessesIn(state.summaries, state.trials, plan.model.batch?.blockTrials);
}

/** Whether a user's model is to pass or fail something, which it cannot do unchecked. */
function needsCheck(plan: Plan): boolean {
  const verdicts = [...plan.expectations, ...plan.targets, ...Object.keys(plan.model.invariants ?? {})];
  return !isBuiltIn(plan) && (verdicts.length > 0 || plan.best !== undefined);
}

function scheduleOf({ plan, options, state, watch }: Session): Schedule {
  const { batch } = plan.model;
  const paired = plan.points.length > 1 && !batch;
  return {
    start: state.trials,
    end: plan.trials,
    milestones: watch.milestones,
    blockTrials: batch?.blockTrials ?? 1,
    mostChunkTrials:
      options.rows !== undefined
        ? MOST_CHUNK_TRIALS.rows / plan.points.length
        : MOST_CHUNK_TRIALS[paired ? 'paired' : 'plain'],
    leastChunkSeconds: plan.points.length * CHUNK_SECONDS_PER_POINT,
  };
}

async function timeoutError({ plan, options, state, keeper }: Session, executor: Executor): Promise<RunError> {
  const timeout = `the timeout of ${plan.timeoutSeconds} s`;
  const stuck = await executor.findStuckTrial?.();
  if (stuck)
    return new TrialError({ ...stuck, message: `it was still running at ${timeout}`, frames: [] }, state.seed, plan);
  const share = keeper.savedTrials === state.trials ? 'them' : `${keeper.savedTrials} of them`;
  const kept =
    options.checkpoint === undefined ? '--checkpoint would have kept them' : `${options.checkpoint} keeps ${share}`;
  return new RunError(`the run reached ${timeout} after ${state.trials} trials; ${kept}`);
}

/** Keeps a bounded, evenly spaced sample of a stream of unknown length. */
class EvenSample<Item> {
  items: Item[] = [];
  #seen = 0;
  #stride = 1;

  add(item: Item): void {
    if (this.#seen++ % this.#stride !== 0) return;
    if (this.items.push(item) < MOST_SAMPLED) return;
    this.items = this.items.filter((_, index) => index % 2 === 0);
    this.#stride *= 2;
  }
}
