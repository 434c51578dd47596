// Trials of which something is on record, so that playing them again shows whether the model still does the same.
import { createHash } from 'node:crypto';
import { quote } from '../../../core/input/errors.ts';
import { toNumber } from '../../../core/stats/summary/dyadic.ts';
import type { Occurrences, OutcomeSummary, PointSummary } from '../../../core/stats/summary/summary.ts';
import { z } from '../../../core/zod.ts';
import type { Chunk, ChunkSummary, Visit } from './job.ts';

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
export function digestOf({ summaries, samples = [] }: ChunkSummary): string {
  const sorted = <Value>(map: Map<string, Value>, show: (value: Value) => unknown) =>
    [...map.keys()].sort().map((name) => [name, show(map.get(name)!)]);
  const counts = (map: Map<string, Occurrences>) => sorted(map, ({ count }) => count);
  const totals = (it: OutcomeSummary) =>
    it && ('labels' in it ? counts(it.labels) : [it.n, toNumber(it.sum), it.min, it.max]);
  const points = summaries.map(({ outcomes, violations }) => [sorted(outcomes, totals), counts(violations)]);
  const text = JSON.stringify([points, samples.map(({ values }) => values)]);
  return createHash('sha256').update(text).digest('hex').slice(0, DIGEST_CHARACTERS);
}

export function witnessOf({ chunk, digest }: Played): Witness {
  return { chunk, differenceIn: (result) => (digestOf(result) === digest ? undefined : 'other outcomes') };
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
    if (!agrees(then, now.outcomes.get(name) ?? null)) return `another ${quote(name)}`;
  }
  const invariant = strayIn(all.violations, now.violations);
  return invariant === undefined ? undefined : `another verdict on ${quote(invariant)}`;
}
