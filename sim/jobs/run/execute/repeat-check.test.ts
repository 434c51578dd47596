import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../../cli/testing/shufflekit.ts';
import { writeTextFile } from '../../../host/files/files.ts';
import { defineModel, run, sensitivity, tune, z } from '../../../index.ts';
import { RepeatCheck } from './repeat-check.ts';

const params = z.object({ k: z.number().default(1) });
const modelOf = (trial, more = {}) => defineModel({ name: 'm', params, trial, ...more });
const STUDY = { seed: 's', vary: { k: '0..2' } };

/** Every `period`th trial that it plays pays a bonus. */
function cycling(period) {
  let played = 0;
  return modelOf(({ k }, random) => ({ x: k + random.float() + (++played % period === 0 ? 2 : 0) }));
}

test.each([
  { trials: 1, seconds: 0.05, isNeeded: false, again: 1 },
  { trials: 9, seconds: 2, isNeeded: false, again: 0 },
  { trials: 9, seconds: 2, isNeeded: true, again: 1 },
  { trials: 775, seconds: 2, isNeeded: false, again: 5 },
])('of $trials trials that take $seconds s each, $again are played again (needed: $isNeeded)', async (given) => {
  const result = { seconds: given.seconds, summaries: [] };
  const check = new RepeatCheck(1);
  for (let start = 0; start < given.trials; start++) check.remember({ start, end: start + 1 }, result);
  let again = 0;
  const executor = { window: () => 2, execute: async () => ++again && result };
  const finding = await check.atEnd(executor, [], new AbortController().signal, given.isNeeded);
  expect([again, finding?.repeats]).toEqual([given.again, given.again > 0 || undefined]);
});

test.each([2, 3, 4, 10, 100, 1000, 6000])('state that cycles every %i trials is noticed', async (period) => {
  expect((await run({ model: cycling(period), seed: 's', trials: 12_000 })).repeatable).toBe(false);
});

test('a model that does not repeat passes no expectation, reaches no target and has no best point', async () => {
  const options = { seed: 's', sweep: { k: [1, 9] }, expect: ['x>0'], targetError: { x: 1 }, best: 'max:x' };
  const verdictsOf = async (model) => {
    const { expectations, targets, best, results } = await run({ ...options, model });
    return [expectations[0].verdict, targets[0].reached, best.tied, results[1].differences.x.significant];
  };
  expect(await verdictsOf(cycling(1))).toEqual(['passed', true, [1], true]);
  expect(await verdictsOf(cycling(2))).toEqual(['inconclusive', false, [0, 1], false]);
});

test('a run that is stopped before the check passes nothing', async () => {
  const stop = new AbortController();
  const onProgress = ({ done }) => done >= 1000 && stop.abort();
  const { expectations } = await run({ model: cycling(1), expect: ['x>0'], signal: stop.signal, onProgress });
  expect(expectations[0]).toMatchObject({ verdict: 'inconclusive', doubt: expect.stringContaining('stopped') });
});

test('tune and sensitivity make the same check', async () => {
  expect(await tune({ ...STUDY, model: cycling(2), goal: 'x=2.5', targetError: 0.2 })).toMatchObject({
    repeatable: false,
    status: 'inconclusive',
  });
  expect(await sensitivity({ ...STUDY, model: cycling(2), metric: 'x', trials: 2000 })).toMatchObject({
    repeatable: false,
    doubt: expect.stringContaining('does not repeat'),
  });
});

describe('an exact run refuses', () => {
  let [misses, calls] = [0, 0];
  const pity = (_, random) => {
    const won = random.chance(++misses > 73 ? 0.5 : 0.006);
    if (won) misses = 0;
    return { won };
  };
  const wound = (_, random, hero) => {
    hero.hp -= random.int(1, 6);
    return { alive: hero.hp > 0 };
  };
  test.each([
    ['the clock', modelOf(() => ({ x: String(process.hrtime.bigint()) }))],
    ['a pity counter', modelOf(pity)],
    ['a setup that trials change', modelOf(wound, { prepare: () => ({ hp: 10 }) })],
    ['a setup that differs each time', modelOf((_, __, x) => ({ x }), { prepare: () => calls++ })],
    ['state on one path of many', modelOf((_, random) => ({ x: random.int(1, 200) === 177 ? calls++ : 0 }))],
  ])('%s', async (_, model) => {
    await expect(run({ model, exact: true })).rejects.toThrow('the same draws led the trial two ways');
  });

  test('a draw in prepare', async () => {
    const model = modelOf((_, __, x) => ({ x }), { prepare: () => Math.random() });
    await expect(run({ model, exact: true })).rejects.toThrow('prepare() draws from Math.random');
  });
});

describe('when data that the model reads has changed', () => {
  let data = 0;
  const number = modelOf(({ k }, random) => ({ x: k + data + random.float() }));
  const boolean = modelOf((_, random) => ({ x: random.chance(0.5 + data) }));
  const label = modelOf((_, random) => ({ x: random.chance(0.5 + data) ? 'a' : 'b' }));
  const plain = (model) => (checkpoint) => run({ model, seed: 's', trials: 1000, checkpoint });
  const jobs = {
    'a run': plain(number),
    'a run of booleans': plain(boolean),
    'a run of labels': plain(label),
    tune: (checkpoint) => tune({ ...STUDY, model: number, goal: 'x=1.5', targetError: 0.1, checkpoint }),
    sensitivity: (checkpoint) => sensitivity({ ...STUDY, model: number, metric: 'x', trials: 2000, checkpoint }),
  };
  const cases = [
    ...Object.keys(jobs).map((name) => [name, 'all']),
    ...['a run', 'tune', 'sensitivity'].map((name) => [name, 'only summaries']),
  ];

  test.each(cases)('%s refuses its checkpoint, which holds %s, and leaves it', async (name, holds) => {
    const path = join(scratch(), 'kept');
    data = 0;
    await jobs[name](path);
    const { played, ...older } = JSON.parse(readFileSync(path, 'utf8'));
    if (holds !== 'all') await writeTextFile(path, JSON.stringify(older));
    const before = readFileSync(path, 'utf8');
    data = 0.05;
    await expect(jobs[name](path)).rejects.toThrow('holds trials that now play differently');
    expect(readFileSync(path, 'utf8')).toBe(before);
    data = 0;
    expect(await jobs[name](path)).toMatchObject({ repeatable: true, timing: { workers: 0 } });
  });
});
