// Where a study's trials are played: one executor and one checkpoint, however many points it asks for.

import { z } from 'zod';
import { InputError, RunError } from '../../core/input/errors.ts';
import { drawSeed } from '../../core/random/stream-key.ts';
import type { PointSummary } from '../../core/stats/summary/summary.ts';
import { writeTextFile } from '../../host/files/files.ts';
import type { Chunk, ChunkSummary, Executor, TrialFault, Visit } from '../run/execute/job.ts';
import type { Witness } from '../run/execute/repeat-check.ts';
import { RepeatCheck } from '../run/execute/repeat-check.ts';
import { computeInOrder } from '../run/execute/schedule.ts';
import { jobOf, startExecutor } from '../run/execute/start-executor.ts';
import { TrialError } from '../run/execute/trial-error.ts';
import {
  checkpointHead,
  checkpointHeadSchema,
  openCheckpoint,
  refuseIfChanged,
  withinLimit,
} from '../run/keep/checkpoint.ts';
import { Keeper } from '../run/keep/keeper.ts';
import { describeModel, playingAs } from '../run/plan/load-model.ts';
import { deadlineOf } from '../run/plan/plan.ts';
import type { Effort } from '../run/tails/look-beyond.ts';
import { type Breach, breachSchema, type StudyFields } from './document.ts';
import { namedValues } from './range.ts';
import type { StudyOptions, StudyPlan } from './study-plan.ts';

/** What a kind of study keeps in its checkpoint. */
export interface Notebook<State> {
  study: string;
  /** All that the state depends on, besides the model, its settings and the ranges. */
  question: unknown;
  schema: z.ZodType<State>;
  blank: State;
  /** The trials of which the state says enough to tell whether they still play the same. */
  witnessesIn(state: State, seed: string): Witness[];
}

/** Work that is numbered from 0 up to `size`, in a unit of the study's choosing, and may be cut anywhere. */
export interface Work {
  size: number;
  mostAtOnce: number;
  visitsIn(start: number, end: number): Visit[];
  sampled?: string;
}

export function effortOf({ trials, timing }: StudyFields): Effort {
  return { trials, trialSeconds: (timing.wallSeconds * timing.workers) / Math.max(trials - timing.resumedTrials, 1) };
}

/** Ends a study's search from any depth, after an abort. */
export class Interrupted extends Error {}

export class Lab<State> {
  readonly seed: string;
  readonly state: State;
  readonly #plan: StudyPlan;
  readonly #options: StudyOptions;
  readonly #keeper: Keeper;
  readonly #encode: () => unknown;
  readonly #breaches: Breach[];
  readonly #stop: AbortSignal;
  readonly #repeatCheck: RepeatCheck;
  readonly #witnesses: () => Witness[];
  #repeatable: boolean | undefined;
  readonly #startMs = performance.now();
  #executor: Executor | undefined;
  #workers = 0;
  #played = 0;
  #numbered = 0;
  #secondsPerUnit = Number.POSITIVE_INFINITY;

  static during<State, Result>(
    plan: StudyPlan,
    options: StudyOptions,
    notebook: Notebook<State>,
    work: (lab: Lab<State>) => Promise<Result>,
  ): Promise<Result> {
    return Keeper.during(plan, options, async (keeper) => {
      const lab = new Lab(plan, options, notebook, keeper);
      try {
        await lab.#checkResumed();
        return await work(lab);
      } finally {
        await lab.#executor?.close();
        if (lab.#played > 0) await lab.#save();
      }
    });
  }

  private constructor(plan: StudyPlan, options: StudyOptions, notebook: Notebook<State>, keeper: Keeper) {
    const { checkpoint, onNotice } = options;
    const [study, question] = [notebook.study, [plan.ranges, notebook.question]];
    const schema = checkpointHeadSchema.extend({ breaches: z.array(breachSchema), state: notebook.schema });
    const seed = options.seed === undefined ? undefined : String(options.seed);
    const saved =
      checkpoint === undefined
        ? undefined
        : openCheckpoint(checkpoint, schema, plan, { study, question, seed, onNotice });
    if (saved) onNotice?.(`Going on from ${checkpoint}.`);
    this.#plan = saved ? playingAs(plan, saved.modelVersion) : plan;
    const head = checkpointHead(this.#plan, study, question);
    this.seed = saved?.seed ?? seed ?? drawSeed();
    this.state = saved?.state ?? notebook.blank;
    this.#breaches = saved?.breaches ?? [];
    this.#repeatable = saved?.repeatable;
    this.#repeatCheck = new RepeatCheck(1, saved?.played);
    this.#witnesses = () => notebook.witnessesIn(this.state, this.seed);
    this.#encode = () =>
      schema.encode({
        ...head,
        seed: this.seed,
        ...(this.#repeatable === false && { repeatable: false }),
        played: this.#repeatCheck.played,
        breaches: this.#breaches,
        state: this.state,
      });
    this.#options = options;
    this.#keeper = keeper;
    this.#stop = deadlineOf(plan);
  }

  /** Refuses a checkpoint whose trials the model no longer gives. One known not to repeat has no verdict to lose. */
  async #checkResumed(): Promise<void> {
    const witnesses = this.#witnesses();
    if (witnesses.length + this.#repeatCheck.played.length === 0 || this.#repeatable === false) return;
    const finding = await this.#repeatCheck.ofStored(await this.#startExecutor(), witnesses, this.#stop);
    refuseIfChanged(this.#options.checkpoint!, finding);
    this.#repeatable = finding?.repeats;
  }

  /** Call once the work is done: it has no answer before. */
  async checkRepeats(): Promise<void> {
    if (this.#repeatable === false || (this.#repeatable && this.#played === 0)) return;
    const finding = await this.#repeatCheck.atEnd(await this.#startExecutor(), this.#witnesses(), this.#stop, true);
    this.#repeatable = finding?.repeats;
    if (!finding && this.#stop.aborted) throw this.#stopError();
  }

  async #startExecutor(): Promise<Executor> {
    const job = { ...jobOf(this.#plan, this.seed, false), study: this.#plan.study };
    this.#executor ??= await startExecutor(this.#plan, job, this.#options.onNotice);
    return this.#executor;
  }

  /** Hands each result to `take` in the order of the work, so that nothing depends on the number of workers. */
  async play(work: Work, take: (visits: Visit[], result: ChunkSummary) => void): Promise<void> {
    if (work.size === 0) return;
    const executor = await this.#startExecutor();
    const start = this.#numbered;
    this.#numbered += work.size;
    const schedule = {
      start,
      end: this.#numbered,
      milestones: [],
      blockTrials: 1,
      mostChunkTrials: work.mostAtOnce,
      leastChunkSeconds: 0,
      // A search plays many short rounds, and each starts at the pace of the last.
      firstChunkTrials: work.sampled ? 1 : Math.max(1, executor.chunkSeconds / this.#secondsPerUnit),
      fill: (chunk: Chunk) => ({
        ...chunk,
        visits: work.visitsIn(chunk.start - start, chunk.end - start),
        sampled: work.sampled,
      }),
    };
    let [reached, seconds] = [start, 0];
    for await (const [chunk, result] of computeInOrder(executor, schedule, this.#stop)) {
      const { end, visits = [] } = chunk;
      if ('fault' in result) throw this.#errorOf(result.fault, visits[result.fault.point]!);
      this.#repeatCheck.remember(chunk, result);
      for (const visit of visits) this.#played += visit.end - visit.start;
      this.#workers = Math.max(this.#workers, executor.workers());
      [reached, seconds] = [end, seconds + result.seconds];
      take(visits, result);
      if (this.#keeper.isSaveDue) await this.#save();
    }
    if (reached < schedule.end) throw this.#stopError();
    this.#secondsPerUnit = seconds / work.size;
  }

  noteViolations({ violations }: PointSummary, visit: Visit): void {
    const inOrder = [...violations].sort(([, a], [, b]) => a.firstTrial - b.firstTrial);
    for (const [invariant, { message, firstTrial }] of inOrder)
      this.noteBreach({ invariant, message, trial: firstTrial }, visit);
  }

  noteBreach({ invariant, message, trial }: Omit<Breach, 'values' | 'seed'>, { values, seed }: Visit): void {
    if (this.#breaches.some((breach) => breach.invariant === invariant)) return;
    this.#breaches.push({
      invariant,
      ...(message && { message }),
      values: namedValues(this.#plan.ranges, values),
      seed,
      trial,
    });
  }

  /** `trials` are all that the answer rests on, those from the checkpoint included. */
  describe(trials: number, partial: boolean): StudyFields {
    const { confidence, changed, ambiguous, folder, ranges } = this.#plan;
    return {
      ...describeModel(this.#plan),
      seed: this.seed,
      confidence,
      vary: ranges,
      changed,
      ...(ambiguous && { ambiguous }),
      ...(folder && { folder }),
      ...(partial && { partial }),
      ...(this.#repeatable !== undefined && { repeatable: this.#repeatable }),
      trials,
      violations: this.#breaches,
      timing: {
        wallSeconds: (performance.now() - this.#startMs) / 1000,
        workers: this.#workers,
        resumedTrials: Math.max(0, trials - this.#played),
      },
    };
  }

  #save(): Promise<void> {
    return this.#keeper.saveWith((path) => writeTextFile(path, withinLimit([JSON.stringify(this.#encode()), '\n'])));
  }

  #errorOf(fault: TrialFault, { values, seed }: Visit): Error {
    if (fault.isRefusal) return new InputError(fault.message);
    // If the model refuses this point, that is the error to tell.
    const points = [this.#plan.paramsAt(values)];
    return new TrialError({ ...fault, point: 0 }, seed, { ...this.#plan, points });
  }

  #stopError(): Error {
    const { checkpoint, signal } = this.#options;
    if (signal?.aborted) return new Interrupted();
    const kept =
      checkpoint === undefined ? '--checkpoint would have kept its trials' : `${checkpoint} keeps its trials`;
    return new RunError(`the work reached the timeout of ${this.#plan.timeoutSeconds} s; ${kept}`);
  }
}
