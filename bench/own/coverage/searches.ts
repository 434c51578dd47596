// Models whose answers to `tune` and `sensitivity` are known in closed form.

import { defineModel, type Outcome } from '../../../sim/core/model/model.ts';
import type { Random } from '../../../sim/core/random/random.ts';
import { mix, streamKey } from '../../../sim/core/random/stream-key.ts';
import { z } from '../../../sim/index.ts';
import type { TuneDocument } from '../../../sim/jobs/tune/document.ts';
import type { TuneOptions } from '../../../sim/jobs/vary/options.ts';
import { sensitivity, tune } from '../../../sim/public-jobs.ts';
import type { SeededStudy } from './repeat.ts';

type Point = Record<'a' | 'b' | 'c', number>;

/** A point's `own` text or bits give it luck of its own, as in a chaotic model, where any change alters every draw. */
function modelOf(trial: (point: Point, random: Random, own: { text: string; bits: number }) => Outcome) {
  const number = z.number().default(0);
  const params = z.object({ a: number, b: number, c: number });
  const prepare = (point: Point) => ({ text: JSON.stringify(point), bits: streamKey(JSON.stringify(point))[3] });
  return defineModel({ name: 'known', params, prepare, trial });
}

const logistic = ({ a }: Point): number => 1 / (1 + Math.exp((a - 97) / 14));
const hill = ({ a, b, c }: Point): number =>
  0.1 + 0.8 * Math.exp(-4 * ((a - 0.3) ** 2 + (b - 0.7) ** 2 + (c - 0.55) ** 2));
const HILL_TOP = 0.9;
const bump = ({ a, b }: Point, at: number, width: number): number =>
  Math.exp(-((a - at) ** 2 + (b - at) ** 2) / 2 / width ** 2);
const twoHills = (point: Point): number => Math.max(0.6 * bump(point, 25, 20), 0.8 * bump(point, 80, 3));
const CUBE = { a: '0..1', b: '0..1', c: '0..1' };

function tuning(
  name: string,
  { truth, best, sharesLuck }: { truth: (point: Point) => number; best: number; sharesLuck: boolean },
  options: Omit<TuneOptions, 'model'>,
  { runs, mostTrials }: { runs: number; mostTrials: number },
): SeededStudy {
  const model = modelOf((point, random, own) => ({
    won: (mix(random.uint32() ^ (sharesLuck ? 0 : own.bits)) >>> 0) / 2 ** 32 < truth(point),
  }));
  function judge({ status, params, estimate, trials }: TuneDocument) {
    const actual = truth(params as Point);
    const wrong = status !== 'reached' || Math.abs(actual - best) > 0.01;
    return {
      failed: wrong || trials >= mostTrials,
      wrong,
      missed: !(estimate.low! <= actual && actual <= estimate.high!),
      trials,
    };
  }
  return {
    name,
    runs,
    once: async (seed) => judge(await tune({ ...options, model, seed })),
    most: { failed: 0.1, missed: 0.065 },
  };
}

/** Ishigami and Homma's function, with a = 7 and b = 0.1. Its variance is 13.8446. */
function ishigami(name: string, noise: number, { trials, runs }: { trials: number; runs: number }): SeededStudy {
  const model = modelOf(({ a, b, c }, random, own) => {
    const luck = noise > 0 ? random.substream(own.text).normal(0, noise) : 0;
    return { y: Math.sin(a) * (1 + 0.1 * c ** 4) + 7 * Math.sin(b) ** 2 + luck };
  });
  const explained = 13.8446 / (13.8446 + noise ** 2);
  const totals: Record<string, number> = { a: 0.5576 * explained, b: 0.4424 * explained, c: 0.2437 * explained };
  const range = `${-Math.PI}..${Math.PI}`;
  async function once(seed: string) {
    const { effects } = await sensitivity({ model, vary: { a: range, b: range, c: range }, metric: 'y', trials, seed });
    const misses = effects.filter(({ parameter, low, high }) => totals[parameter]! < low || totals[parameter]! > high);
    const worst = Math.max(...effects.map(({ parameter, total }) => Math.abs(total - totals[parameter]!)));
    return { ...(noise === 0 && { failed: worst > 0.02 }), missed: misses.length / effects.length, error: worst };
  }
  return { name, runs, once, most: { ...(noise === 0 && { failed: 0.1 }), missed: 0.08 } };
}

const HALF = { vary: { a: '40..200' }, goal: 'won=0.5' };
const TOP = { vary: CUBE, goal: 'max:won' };
const HIGHER = { vary: { a: '0..100', b: '0..100' }, goal: 'max:won' };

export const SEARCHES: SeededStudy[] = [
  ...[true, false].flatMap((sharesLuck) => {
    const luck = sharesLuck ? 'shared luck' : 'own luck';
    return [
      tuning(`tune: a logistic curve's 50%, ${luck}`, { truth: logistic, best: 0.5, sharesLuck }, HALF, {
        runs: 500,
        // 80,000 for the answer, and two tries of 10,000 at each end of the range that fits.
        mostTrials: 120_000,
      }),
      tuning(`tune: the top of a hill, ${luck}`, { truth: hill, best: HILL_TOP, sharesLuck }, TOP, {
        runs: 500,
        mostTrials: 1e6,
      }),
      tuning(`tune: the higher of two hills, ${luck}`, { truth: twoHills, best: 0.8, sharesLuck }, HIGHER, {
        runs: 500,
        mostTrials: 1e6,
      }),
    ];
  }),
  ishigami('sensitivity: Ishigami', 0, { trials: 50_000, runs: 20 }),
  ishigami('sensitivity: Ishigami with noise', 3, { trials: 5000, runs: 200 }),
];
