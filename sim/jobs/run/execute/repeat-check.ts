import { once } from 'node:events';
import type { Chunk, ChunkSummary, Executor } from './job.ts';
import { digestOf, type Played, type Witness, witnessOf } from './witnesses.ts';

const MOST_KEPT = { trials: 1000, chunks: 32 };
const BUDGET = { share: 0.02, leastSeconds: 0.03 };
// One trial is worth more than any further one, but not so much that a run of a few slow trials takes twice as long.
const FIRST_BUDGET = { share: 0.1, leastSeconds: 0.3 };
const RESUME = { seconds: 1, leastWitnesses: 2 };
/** A trial is played twice in a row, and then with the rest of its chunk. */
const PLAYS = 3;

/** `difference` says which trials gave what. */
export type Finding = { repeats: true } | { repeats: false; difference: string };

/**
 * Notices a model that has changed, or does not repeat, by playing again the first chunks and the trials that the
 * summaries name. At the end of a job they meet used workers, so the clock and what earlier trials left behind show.
 */
export class RepeatCheck {
  /** For the checkpoint. */
  readonly played: Played[];
  readonly #points: number;
  #runSeconds = 0;
  /** Costs are judged by the quickest trial, since a worker's first also pays for compiling the model. */
  #trialSeconds = Number.POSITIVE_INFINITY;
  #asked = 0;

  constructor(points: number, played: Played[] = []) {
    this.#points = points;
    this.played = played;
  }

  /** Call before merging, which changes the summaries. */
  remember(chunk: Chunk, result: ChunkSummary): void {
    this.#runSeconds += result.seconds;
    this.#notePace(chunk, result);
    const { played } = this;
    const trials = played.reduce((sum, it) => sum + trialsIn(it.chunk), trialsIn(chunk)) * this.#points;
    if (played.length === 0 || (trials <= MOST_KEPT.trials && played.length < MOST_KEPT.chunks))
      played.push({ chunk, digest: digestOf(result) });
  }

  /** Whether the model still gives what was stored. Undefined if there is nothing to play, or `signal` ends it first. */
  ofStored(executor: Executor, named: Witness[], signal: AbortSignal): Promise<Finding | undefined> {
    return this.#playAgain(executor, named, RESUME, signal);
  }

  /** The same at the end of a job, within a small share of its time. Unless it `isNeeded`, slow trials are spared. */
  atEnd(executor: Executor, named: Witness[], signal: AbortSignal, isNeeded: boolean): Promise<Finding | undefined> {
    const secondsOf = ({ share, leastSeconds }: typeof BUDGET) => Math.max(leastSeconds, share * this.#runSeconds);
    const isCheap = this.played.length > 0 && this.#costOf(this.played[0]!.chunk) <= secondsOf(FIRST_BUDGET);
    const budget = { seconds: secondsOf(BUDGET), leastWitnesses: Number(isNeeded || isCheap) };
    return this.#playAgain(executor, named, budget, signal);
  }

  async #playAgain(
    executor: Executor,
    named: Witness[],
    budget: typeof RESUME,
    signal: AbortSignal,
  ): Promise<Finding | undefined> {
    if (signal.aborted) return undefined;
    const own = this.played.map(witnessOf);
    const waiting = [...own.slice(0, 1), ...named.slice(0, 2), ...own.slice(1), ...named.slice(2)];
    const aborted = once(signal, 'abort').then(() => undefined);
    const taken: Witness[] = [];
    while (waiting.length > 0) {
      const wave = waiting.splice(0, executor.window()).filter((witness) => {
        const seconds = [...taken, witness].reduce((sum, { chunk }) => sum + this.#costOf(chunk), 0);
        return (taken.length < budget.leastWitnesses || seconds <= budget.seconds) && taken.push(witness);
      });
      const differences = await Promise.race([Promise.all(wave.map((it) => this.#hear(executor, it))), aborted]);
      if (!differences) return undefined;
      const difference = differences.find(Boolean);
      if (difference) return { repeats: false, difference };
    }
    return taken.length > 0 ? { repeats: true } : undefined;
  }

  async #hear(executor: Executor, { chunk, differenceIn }: Witness): Promise<string | undefined> {
    const result = await executor.execute({ ...chunk, again: ++this.#asked });
    if ('fault' in result) return `trial ${result.fault.trial} failed: ${result.fault.message}`;
    this.#notePace(chunk, result);
    const difference = differenceIn(result);
    const { start, end } = chunk.visits?.[0] ?? chunk;
    return difference && `${end - start > 1 ? `trials ${start} to ${end - 1}` : `trial ${start}`} gave ${difference}`;
  }

  #notePace(chunk: Chunk, { seconds }: ChunkSummary): void {
    this.#trialSeconds = Math.min(this.#trialSeconds, seconds / trialsIn(chunk));
  }

  #costOf(chunk: Chunk): number {
    return PLAYS * trialsIn(chunk) * this.#trialSeconds;
  }
}

function trialsIn(chunk: Chunk): number {
  return (chunk.visits ?? [chunk]).reduce((sum, { start, end }) => sum + end - start, 0);
}
