import * as fc from 'fast-check';
import { z } from 'zod';
import { type AnyModel, defineModel } from '../../sim/core/model/model.ts';
import { arena } from '../../sim/engines/arena/model/arena.ts';
import { poker } from '../../sim/engines/poker/models/poker.ts';
import { rpg } from '../../sim/engines/rpg/model.ts';
import type { Chunk, ChunkResult, Executor } from '../../sim/jobs/run/execute/job.ts';
import { computeInOrder, MOST_CHUNK_TRIALS } from '../../sim/jobs/run/execute/schedule.ts';
import { resolvePoints } from '../../sim/jobs/run/plan/resolve-points.ts';
import type { Sweep } from '../../sim/jobs/run/plan/sweep.ts';
import { COARSE_STEPS } from '../../sim/jobs/run/stop/milestones.ts';
import { defineProps } from '../define-props.ts';
import { ensureSplitAgrees, prepareRun } from '../laws/split-run.ts';
import { ensureEqual } from './ensure.ts';

/**
 * Every type of outcome, with sums that floating point would round differently in each order, tied extremes, a rare
 * chance that only some trials offer, and a ratio.
 */
const awkward = defineModel({
  name: 'awkward',
  params: z.object({ often: z.number().default(0.1) }),
  trial: ({ often }, random) => ({
    wide: random.normal() * 10 ** random.int(-12, 12),
    die: random.int(1, 6),
    rare: random.chance(often) ? random.float() : null,
    prize: random.chance(often) && random.chance(1e-4) ? 1e6 * random.float() : random.float(),
    coin: random.chance(0.5),
    word: random.pick(['a', 'b', '__proto__']),
    items: Array.from({ length: random.int(0, 2) }, () => String(random.int(1, 9))),
  }),
  ratios: { mix: ['wide', 'rare'] },
  invariants: { 'no six': ({ die }) => die < 6 },
});

const SUBJECTS: Record<
  string,
  { model: AnyModel; params?: Record<string, unknown>; sweep?: Sweep; mostTrials: number }
> = {
  awkward: { model: awkward, sweep: { often: [0.1, 0.9] }, mostTrials: 400 },
  rpg: { model: rpg, sweep: { 'spell.cost': [10, 30] }, mostTrials: 300 },
  poker: { model: poker, params: { cards: 5 }, mostTrials: 100_000 },
  arena: {
    model: arena,
    params: { seconds: 2, dt: 0.1, 'zombies.count': 3, 'map.width': 8, 'map.height': 8, 'map.seed': 1 },
    sweep: { ai: ['classic', 'robust'] },
    mostTrials: 10,
  },
};

const percent = fc.noBias(fc.integer({ min: 1, max: 100 }));
const anyRun = fc.record({ model: fc.constantFrom(...Object.keys(SUBJECTS)), seed: fc.string(), sizePercent: percent });

function prepare(run: { model: string; seed: string; sizePercent: number }) {
  const { model, params, sweep, mostTrials } = SUBJECTS[run.model]!;
  const job = { ...resolvePoints(model, params, sweep), seed: run.seed, rows: false, ratios: model.ratios };
  return prepareRun(model, job, Math.ceil((mostTrials * run.sizePercent) / 100));
}

/** Workers on a pretend clock: chunks take these numbers of ticks in turn, so they finish in any order. */
function pretendWorkers(workers: number, ticks: number[], compute: (chunk: Chunk) => Promise<ChunkResult>): Executor {
  let begun = 0;
  return {
    workers: () => workers,
    window: () => workers,
    chunkSeconds: 10,
    async execute(chunk) {
      const seconds = ticks[begun++ % ticks.length]!;
      for (let tick = 0; tick < 10 * seconds; tick++) await null;
      return { ...(await compute(chunk)), seconds };
    },
    close: async () => {},
  };
}

export const runnerProperties = defineProps({
  'runner: any split into chunks gives one result': fc.asyncProperty(
    anyRun,
    fc.array(percent),
    async (run, cutPercents) => ensureSplitAgrees(await prepare(run), cutPercents),
  ),

  'runner: any number of workers and any finishing order give one result': fc.asyncProperty(
    anyRun,
    fc.integer({ min: 1, max: 6 }),
    fc.array(fc.integer({ min: 1, max: 8 }), { minLength: 1 }),
    async (run, workers, ticks) => {
      const { trials, whole, resultsOf, blockTrials, compute } = await prepare(run);
      const sizes = { blockTrials, mostChunkTrials: MOST_CHUNK_TRIALS.paired, leastChunkSeconds: 0 };
      const schedule = { start: 0, end: trials, milestones: COARSE_STEPS, ...sizes };
      const results: ChunkResult[] = [];
      const executor = pretendWorkers(workers, ticks, compute);
      for await (const [, result] of computeInOrder(executor, schedule, new AbortController().signal)) {
        results.push(result);
      }
      ensureEqual('point', resultsOf(results), whole);
    },
  ),
});
