// Models whose true values are known in closed form, and what must not happen too often to their estimates.
import type { Metric, PointResult } from '../../../sim/core/documents/run.ts';
import { type AnyModel, defineModel, type Outcome } from '../../../sim/core/model/model.ts';
import type { Random } from '../../../sim/core/random/random.ts';
import { z } from '../../../sim/index.ts';
import type { RunOptions } from '../../../sim/jobs/run/options.ts';
import { findBest } from '../../../sim/jobs/run/results/best.ts';
import type { Study } from './repeat.ts';

type Trial = (random: Random, k: number) => Outcome;
type Options = Omit<RunOptions, 'model'> & Pick<AnyModel, 'bounds'>;

function optionsOf(trial: Trial, { bounds, ...options }: Options): RunOptions {
  const params = z.object({ k: z.number().default(0) });
  const model = defineModel({
    name: 'known',
    params,
    trial: ({ k }, random) => trial(random, k),
    bounds: bounds ?? (() => ({})),
  });
  return { model, ...options };
}

function verdictOn({ low, high, doubt }: Pick<Metric, 'low' | 'high' | 'doubt'>, truth: number) {
  const missed = low === null || high === null || truth < low || truth > high;
  return { missed, doubted: doubt !== undefined, unwarned: missed && doubt === undefined };
}

/** Of the metric `x`, or in a sweep of its difference at the second point. */
function study(name: string, most: Study['most'], truth: number, trial: Trial, options: Options = {}): Study {
  const metric = options.metrics?.[0] ?? 'x';
  const judge = ([first, second]: PointResult[]) => verdictOn((second?.differences ?? first!.metrics)[metric]!, truth);
  return { name, options: optionsOf(trial, options), judge, most };
}

const WARNS = { unwarned: 0.07 };
const IS_QUIET = { unwarned: 0.07, doubted: 0.01 };
const COVERS = { missed: 0.065 };

const PAYS = [10_000, 20, 5, 2, 0];
const WEIGHTS = [1, 1000, 5000, 20_000, 73_999];
const slot: Trial = (random) => ({ x: random.weightedPick(PAYS, WEIGHTS) });
/** The same return, with a jackpot that the stream cannot see. */
const blindSlot: Trial = (random) => ({ x: random.float() < 1e-5 ? 10_000 : (1.7 * random.float()) / (1 - 1e-5) });
const normal: Trial = (random) => ({ x: random.normal(10, 1) });
const exponential: Trial = (random) => ({ x: random.exponential() });
const lognormal =
  (sigma: number): Trial =>
  (random) => ({ x: Math.exp(random.normal(0, sigma)) });

/** Up to eight doubling bets on a colour, at a wheel with `zeros` zeros. */
function martingale(random: Random, zeros: number): Outcome {
  let wagered = 0;
  for (let bet = 1; bet <= 128; bet *= 2) {
    wagered += bet;
    if (random.chance(18 / (36 + zeros))) return { net: 1, wagered };
  }
  return { net: -wagered, wagered };
}

const SHAPES: [string, Study['most'], number, Trial][] = [
  ['normal', IS_QUIET, 10, normal],
  ['exponential', IS_QUIET, 1, exponential],
  ...[1, 1.5, 2, 3, 4].map((sigma): (typeof SHAPES)[number] => [
    `lognormal, σ = ${sigma}`,
    WARNS,
    Math.exp(sigma ** 2 / 2),
    lognormal(sigma),
  ]),
  ['Pareto, α = 1.5', WARNS, 3, (random) => ({ x: (1 - random.float()) ** (-1 / 1.5) })],
  ['slot machine', WARNS, 0.95, slot],
];

/** Ends the runs that would go on to their bound, still in doubt. The heaviest tails have no hope of stopping sooner. */
const MOST_TRIALS: Record<string, number> = {
  'lognormal, σ = 3': 20_000,
  'lognormal, σ = 4': 20_000,
  'slot machine': 1e8,
};
// A loose target tempts a run to stop early.
const target = (name: string, truth: number): Options => ({
  targetError: { x: truth / 20 },
  trials: MOST_TRIALS[name] ?? 100_000,
});
const edge = { ratios: { x: 'net/wagered' } };
const bounded = (most: number, trials?: number): Options => ({ bounds: () => ({ x: [0, most] }), trials });
const twenty = { sweep: { k: '0..19' }, trials: 200 };
const ownLuck: Trial = (random, k) => ({
  x: random.substream(String(k)).normal(),
  y: random.substream(`y${k}`).chance(0.5),
});
const tiedIn = (results: PointResult[]) => findBest({ goal: 'max', metric: 'x' }, results, 0.95)!.tied;

export const STUDIES: Study[] = [
  ...SHAPES.map((shape) => study(...shape)),
  study('ratio: martingale', COVERS, -2 / 38, (random) => martingale(random, 2), edge),
  study('ratio: 100 trials', COVERS, 0.5, (random) => ({ net: random.float(), wagered: random.exponential() }), {
    ...edge,
    trials: 100,
  }),
  study('ratio: difference', COVERS, 2 / 38 - 1 / 37, martingale, { ...edge, sweep: { k: [2, 1] } }),
  study('percentile: p95 of an exponential', COVERS, Math.log(20), exponential, { metrics: ['x.p95'] }),
  study('percentile: p1 of a normal, 1,000 trials', COVERS, 10 - 2.326347874, normal, {
    metrics: ['x.p1'],
    trials: 1000,
  }),
  study('percentile: p50 of lognormal σ = 4, 100 trials', COVERS, 1, lognormal(4), { metrics: ['x.p50'], trials: 100 }),
  study('sd: normal, 100 trials', COVERS, 1, normal, { metrics: ['x.sd'], trials: 100 }),
  study('sd: exponential, 30 trials', WARNS, 1, exponential, { metrics: ['x.sd'], trials: 30 }),
  study('sd: exponential, 100 trials', WARNS, 1, exponential, { metrics: ['x.sd'], trials: 100 }),
  study('sd: exponential', COVERS, 1, exponential, { metrics: ['x.sd'] }),
  study(
    'conditional: a die of at least 1 or 5, 1,000 trials',
    COVERS,
    2,
    (random, least) => {
      const die = random.int(1, 6);
      return { x: die >= least ? die : null };
    },
    { sweep: { k: [1, 5] }, trials: 1000 },
  ),
  study(
    'conditional: a share, 300 trials',
    COVERS,
    0.5 / 0.95 - 0.5,
    (random, least) => {
      const draw = random.float();
      return { x: draw >= least ? draw > 0.5 : null };
    },
    { sweep: { k: [0, 0.05] }, trials: 300 },
  ),
  study('bounded: slot machine', COVERS, 0.95, slot, bounded(10_000)),
  study('bounded: unseen jackpot, 100,000 trials', COVERS, 0.95, blindSlot, bounded(10_000, 100_000)),
  study(
    'bounded: 0.999, 1,000 trials',
    COVERS,
    0.999,
    (random) => ({ x: Number(random.float() < 0.999) }),
    bounded(1, 1000),
  ),
  study('bounded: uniform⁸, 20 trials', COVERS, 1 / 9, (random) => ({ x: random.float() ** 8 }), bounded(1, 20)),
  study('bounded: uniform, 1,000 trials', COVERS, 0.5, (random) => ({ x: random.float() }), bounded(1, 1000)),
  {
    name: '20 identical points',
    options: optionsOf(ownLuck, twenty),
    judge: (results) => ({
      starred: results.some(({ differences = {} }) => Object.values(differences).some((it) => it.significant)),
      'lost a best': tiedIn(results).length < results.length,
    }),
    most: { starred: 0.07, 'lost a best': 0.07 },
  },
  ...SHAPES.map(([name, most, truth, trial]) => study(`target: ${name}`, most, truth, trial, target(name, truth))),
];
