import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { z } from 'zod';
import { quote } from '../../../core/input/errors.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import type { Occurrences, OutcomeSummary, PointSummary } from '../../../core/stats/summary/summary.ts';
import type { Chunk, ChunkSummary, Executor, Visit } from './job.ts';

// Trials of which something is on record, so that playing them again shows whether the model still does the same.

const MOST_NAMED_TRIALS = 12;
const DIGEST_CHARACTERS = 16;

export interface Witness {
  chunk: Chunk;
  /** What the result has that the record does not, in words that follow "gave". */
  differenceIn(result: ChunkSummary): string | undefined;
}

const range = z.object({ start: z.int().nonnegative(), end: z.int().positive() });

/** A chunk and the digest of what it gave, as a checkpoint keeps them. */
export const playedSchema = z.object({
  chunk: range.extend({
    visits: z.array(range.extend({ values: z.array(z.unknown()), seed: z.string() })).optional(),
    sampled: z.string().optional(),
  }),
  digest: z.string(),
});
export type Played = z.output<typeof playedSchema>;

/** Checkpoints hold these, so what goes into one must never change. */
function digestOf({ summaries, samples = [] }: ChunkSummary, without?: string): string {
  const sorted = <Value>(map: Map<string, Value>, show: (value: Value) => unknown) =>
    [...map.keys()].sort().map((name) => [name, show(map.get(name)!)]);
  const counts = (map: Map<string, Occurrences>) => sorted(map, ({ count }) => count);
  const totals = (it: OutcomeSummary) =>
    it && ('labels' in it ? counts(it.labels) : [it.n, toNumber(it.sum), it.min, it.max]);
  const points = summaries.map(({ outcomes, violations }) => [
    sorted(outcomes, totals).filter(([name]) => name !== without),
    counts(violations),
  ]);
  const text = JSON.stringify([points, samples.map(({ values }) => values)]);
  return createHash('sha256').update(text).digest('hex').slice(0, DIGEST_CHARACTERS);
}

function witnessOf({ chunk, digest }: Played): Witness {
  // Version 0.2.0 gave a game no outcome `end`.
  const matches = (result: ChunkSummary) => digestOf(result) === digest || digestOf(result, 'end') === digest;
  return { chunk, differenceIn: (result) => (matches(result) ? undefined : 'other outcomes') };
}

/**
 * The trials that summaries name: the extremes, the first of each label and the first violations. They are all that a
 * checkpoint from before `played` knows. `visit` is the point of a study that the one summary comes from.
 */
export function witnessesIn(
  summaries: PointSummary[],
  trials: number,
  blockTrials = 1,
  visit?: Pick<Visit, 'values' | 'seed'>,
): Witness[] {
  // The summary of a batch model names only the block.
  const starts = new Set<number>();
  const named = [...new Set([summaries[0]!, summaries.at(-1)!])].flatMap(namedTrials);
  for (const trial of named) if (starts.size < MOST_NAMED_TRIALS) starts.add(trial - (trial % blockTrials));
  return [...starts].map((start) => {
    const range = { start, end: Math.min(start + blockTrials, trials) };
    return {
      chunk: visit ? { ...range, visits: [{ ...visit, ...range }] } : range,
      differenceIn: (result) =>
        result.summaries.map((now, point) => misfitOf(summaries[point]!, now, range)).find(Boolean),
    };
  });
}

/** Numbers come first, since a changed model seldom gives the very same one by chance. */
function namedTrials({ outcomes, violations }: PointSummary): number[] {
  const all = [...outcomes.values()].filter((it) => it !== null);
  const firsts = (map: Map<string, Occurrences>) =>
    [...map.values()].slice(-MOST_NAMED_TRIALS).map(({ firstTrial }) => firstTrial);
  const trialsOf = (it: (typeof all)[number]) => ('labels' in it ? firsts(it.labels) : [it.maxTrial, it.minTrial]);
  return [
    ...all.filter(({ type }) => type === 'number').flatMap(trialsOf),
    ...firsts(violations),
    ...all.filter(({ type }) => type !== 'number').flatMap(trialsOf),
  ];
}

/** Why the trials of `now` cannot be among those that `all` counted. */
function misfitOf(all: PointSummary, now: PointSummary, { start, end }: Chunk): string | undefined {
  // What was first seen in these trials must be seen again, and nothing may be seen before it first was.
  const fits = (isSeen: boolean, firstTrial = Infinity) =>
    isSeen ? firstTrial < end : firstTrial < start || firstTrial >= end;
  const strayIn = (then: Map<string, Occurrences>, seen = new Map<string, Occurrences>()) =>
    [...seen.keys(), ...then.keys()].find((key) => !fits(seen.has(key), then.get(key)?.firstTrial));
  function agrees(then: OutcomeSummary, seen: OutcomeSummary): boolean {
    if (!then || (seen && seen.type !== then.type)) return !seen;
    if ('labels' in then) return strayIn(then.labels, (seen as typeof then | null)?.labels) === undefined;
    const { min = Infinity, max = -Infinity } = (seen as typeof then | null) ?? {};
    const isWithin = min >= then.min && max <= then.max;
    return isWithin && fits(min === then.min, then.minTrial) && fits(max === then.max, then.maxTrial);
  }
  for (const [name, then] of all.outcomes) {
    // A game's run that was begun without `end` has it only of its later trials.
    if (name === 'end' && then && then.n < (all.outcomes.get('steps')?.n ?? 0)) continue;
    if (!agrees(then, now.outcomes.get(name) ?? null)) return `another ${quote(name)}`;
  }
  const invariant = strayIn(all.violations, now.violations);
  return invariant === undefined ? undefined : `another verdict on ${quote(invariant)}`;
}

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
