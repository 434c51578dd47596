import type { RunDocument } from '../../core/documents/run.ts';
import { messageOf } from '../../core/input/errors.ts';
import { drawSeed } from '../../core/random/stream-key.ts';
import { emptySummary } from '../../core/stats/summary/summary.ts';
import { totalOf } from '../../core/sums.ts';
import { describeEnvironment } from '../../host/installation.ts';
import { addWarnings, presentationOf, warnFirst, withFootage } from './annotate.ts';
import { sendErrand } from './errands.ts';
import { type Advance, advance, checkResumed, type Session } from './execute/advance.ts';
import type { Executor, Job } from './execute/job.ts';
import { RepeatCheck } from './execute/repeat-check.ts';
import { jobOf, startExecutor } from './execute/start-executor.ts';
import { loadCheckpoint, type RunState } from './keep/checkpoint.ts';
import { Keeper } from './keep/keeper.ts';
import type { RunOptions } from './options.ts';
import { playingAs } from './plan/load-model.ts';
import { deadlineOf, makePlan, type Plan } from './plan/plan.ts';
import { findBest } from './results/best.ts';
import { bestKnown, describeLook, withTailsCounted } from './results/beyond.ts';
import { describePlan, describeResults } from './results/results.ts';
import { withholdVerdicts } from './results/unearned.ts';
import { judgeExpectations } from './stop/expectations.ts';
import { Watch } from './stop/watch.ts';
import { canLookBeyond, type Inquiry, lookBeyond } from './tails/look-beyond.ts';

/**
 * A caller that reports no trial numbers may turn `locate` off; those of a batch model then name only their block. One
 * that keeps no document may turn `film` off.
 */
export async function run(options: RunOptions, { locate = true, film = true } = {}): Promise<RunDocument> {
  const plan = await makePlan(options);
  const sample = (plan: Plan, options: RunOptions, isFilmed = film) =>
    Keeper.during(plan, options, async (keeper) => {
      const document = await runPlan(plan, options, keeper, locate);
      return isFilmed && !document.partial ? withFootage(plan, document) : document;
    });
  if (options.by !== undefined) return (await import('./by-move.ts')).runByMove(plan, options, sample);
  if (options.exact) return (await import('../exact/run-exact.ts')).runExact(plan, options);
  return sample(plan, options);
}

export async function runPlan(asked: Plan, options: RunOptions, keeper: Keeper, locate = true): Promise<RunDocument> {
  const state = startingState(asked, options);
  const plan = playingAs(asked, state.modelVersion);
  const resumedTrials = state.trials;
  const job = jobOf(plan, state.seed, options.rows !== undefined);
  const watch = new Watch(plan, state);
  const repeatCheck = new RepeatCheck(plan.points.length, state.played);
  state.played = repeatCheck.played;

  const startMs = performance.now();
  const session = { plan, options, state, watch, keeper, repeatCheck, signal: deadlineOf(plan) };
  const { finished, repeatable, workers, chunks, lookSeconds } = await work(session, job);
  const warnings = locate && plan.model.batch ? await locateIn(plan, job, state) : [];
  const wallSeconds = (performance.now() - startMs) / 1000;

  const results = describeResults(watch.evidence, watch.wanted);
  await addWarnings(plan, results);
  // What it plays beyond the run may throw, which must not cost the result.
  if (repeatable === false) warnings.push(...(await sendErrand(plan, 'diverge', job).catch(() => [])));
  warnFirst(results[0]!, warnings);
  const known = bestKnown(results, watch.beyond);
  const best = plan.best && findBest(plan.best, known.map(withTailsCounted), plan.confidence);
  const isDoubted = (name: string) => results.some(({ metrics }) => metrics[name]?.doubt);
  return withholdVerdicts({
    ...describePlan(plan, state.seed),
    ...(!finished && { partial: true }),
    repeatable: state.repeatable ?? repeatable,
    ...describeLook(watch.beyond),
    results,
    presentation: plan.layer ? undefined : await presentationOf(plan, results),
    convergence: state.convergence,
    // The exact value may have cast a doubt of its own.
    targets: watch.describeTargets().map((it) => ({ ...it, reached: it.reached && !isDoubted(it.metric) })),
    expectations: judgeExpectations(plan.expectations, known),
    ...(best && { best }),
    files: plan.files,
    timing: {
      wallSeconds,
      trialsPerSecond: ((state.trials - resumedTrials) * plan.points.length) / (wallSeconds - lookSeconds),
      workers,
      resumedTrials,
      peakMemoryBytes: process.resourceUsage().maxRSS * 1024,
      chunks,
    },
    environment: describeEnvironment(),
  });
}

/** Gives a warning if it fails. */
async function locateIn(plan: Plan, job: Job, state: RunState): Promise<string[]> {
  try {
    state.summaries = await sendErrand(plan, 'locate', job, state.summaries, state.trials);
    return [];
  } catch (error) {
    return [`the trial numbers of extremes name only their block: ${messageOf(error)}`];
  }
}

function startingState(plan: Plan, { seed: given, checkpoint, onNotice }: RunOptions): RunState {
  const seed = given === undefined ? undefined : String(given);
  const saved = checkpoint === undefined ? undefined : loadCheckpoint(checkpoint, plan, { seed, onNotice });
  const { version: modelVersion } = saved ? playingAs(plan, saved.modelVersion) : plan;
  const earlier = modelVersion === plan.version ? '' : `, with version ${modelVersion} of the model, which began it`;
  if (saved) onNotice?.(`Going on from trial ${saved.trials} in ${checkpoint}${earlier}.`);
  const summaries = plan.points.map(emptySummary);
  return { seed: seed ?? drawSeed(), trials: 0, convergence: [], summaries, ...saved, modelVersion };
}

async function work(session: Session, job: Job): Promise<Advance & { lookSeconds: number }> {
  const { plan, options, state, watch, keeper } = session;
  let [isDone, lookSeconds] = [watch.look(), 0];
  // A checkpoint that is known not to repeat has no verdict left to lose.
  const isResumed = state.trials > 0 && state.repeatable !== false;
  let outcome: Advance = { finished: true, workers: 0, chunks: [] };
  let executor: Executor | undefined;
  // With no trials to add, the check need not wait for other machines.
  const start = () => startExecutor(isDone ? { ...plan, redis: undefined } : plan, job, options.onNotice);
  try {
    if (isResumed) {
      keeper.savedTrials = state.trials;
      executor = await start();
      outcome = {
        ...outcome,
        ...((await checkResumed(session, executor)) ? { repeatable: true } : { finished: false }),
      };
    }
    await keeper.begin(state);
    // What lies beyond the trials may take back a target that they had reached.
    do {
      if (!isDone) {
        executor ??= await start();
        outcome = await advance(session, executor);
      }
      await executor?.close();
      executor = undefined;
      if (!outcome.finished || state.repeatable === false || !canLookBeyond(plan)) break;
      const startMs = performance.now();
      watch.beyond = await lookBeyond(plan, job, watch.evidence, inquiryOf(session, outcome));
      lookSeconds += (performance.now() - startMs) / 1000;
      outcome.finished = !options.signal?.aborted;
      isDone = plan.targets.length === 0 || watch.look();
    } while (!isDone && outcome.finished);
  } finally {
    await executor?.close();
  }
  await keeper.finish();
  return { ...outcome, lookSeconds };
}

function inquiryOf({ plan, state, watch }: Session, { chunks }: Advance): Inquiry {
  const [seconds, trials] = [totalOf(chunks, (it) => it.seconds), totalOf(chunks, (it) => it.trials)];
  const isJudged = plan.expectations.length + plan.targets.length > 0 || plan.best !== undefined;
  const trialSeconds = seconds / trials / plan.points.length || 0;
  return { trials: state.trials, trialSeconds, judged: isJudged ? watch.wanted : undefined };
}
