import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../cli/testing/shufflekit.ts';
import { renderMarkdown } from '../../../reports/index.ts';
import { defineModel, sensitivity, z } from '../../index.ts';

const number = z.number().default(0);
const params = z.object({ a: number, b: number, c: number, side: z.enum(['left', 'right']).default('left') });
const modelOf = (trial, rest = {}) => defineModel({ name: 'known', params, trial, ...rest });
const unit = { metric: 'y', vary: { a: '0..1', b: '0..1' }, trials: 8000, seed: 1 };
const byName = ({ effects }) => Object.fromEntries(effects.map((effect) => [effect.parameter, effect]));

test("the Ishigami function's indices are the published ones, the largest first", async () => {
  const model = modelOf(({ a, b, c }) => ({ y: 1e9 + Math.sin(a) * (1 + 0.1 * c ** 4) + 7 * Math.sin(b) ** 2 }));
  const range = `${-Math.PI}..${Math.PI}`;
  const result = await sensitivity({ model, metric: 'y', vary: { c: range, b: range, a: range }, seed: 1 });
  const published = [
    ['a', 0.314, 0.558],
    ['b', 0.442, 0.442],
    ['c', 0, 0.244],
  ];
  for (const [rank, [parameter, alone, total]] of published.entries()) {
    expect(result.effects[rank].parameter).toBe(parameter);
    expect(Math.abs(result.effects[rank].total - total)).toBeLessThan(0.02);
    expect(Math.abs(result.effects[rank].alone - alone)).toBeLessThan(0.02);
  }
  expect(result.chance).toEqual({ mean: 0, low: 0, high: 0 });
});

test('chance is not laid to a parameter that only changes the draws', async () => {
  // a and the noise have a variance of 1/12 each.
  const model = modelOf(({ a, b }, random) => ({ y: a + random.substream(String(b)).float() }));
  const result = await sensitivity({ ...unit, model, trials: 16_000 });
  expect([byName(result).a.total, result.chance.mean].map((share) => Math.abs(share - 0.5) < 0.04)).toEqual([
    true,
    true,
  ]);
  expect(byName(result).b.total).toBeLessThan(0.04);
  expect(result.trials).toBeLessThanOrEqual(16_000);
});

test('choices and counted values serve too', async () => {
  // The odds are 0.1 or 0.9, whose variance of 0.16 is 64% of a fair coin's.
  const model = modelOf(({ side }, random) => ({ end: random.chance(side === 'left' ? 0.1 : 0.9) ? 'won' : 'lost' }));
  const result = await sensitivity({ ...unit, model, metric: 'end.won', vary: { side: 'left,right', a: '0..1' } });
  expect(Math.abs(byName(result).side.total - 0.64)).toBeLessThan(0.04);
  expect(byName(result).a.total).toBe(0);
});

test('a rare, large value puts the shares in doubt', async () => {
  const model = modelOf(({ a }, random) => ({ y: a + random.lognormal(0, 4) }));
  expect((await sensitivity({ ...unit, model })).doubt).toContain('a few trials');
});

test('a checkpoint goes on after an abort, and to more trials, with the unbroken answer', async () => {
  const options = { ...unit, model: modelOf(({ a, b }, random) => ({ y: a * b + random.float() })), trials: 4000 };
  const checkpoint = join(scratch(), 'ranks.checkpoint');
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 100 && stop.abort();
  expect((await sensitivity({ ...options, checkpoint, signal: stop.signal, onProgress })).partial).toBe(true);
  const resumed = await sensitivity({ ...options, checkpoint, trials: 6000 });
  expect(resumed.effects).toEqual((await sensitivity({ ...options, trials: 6000 })).effects);
  expect(resumed.timing.resumedTrials).toBeGreaterThan(100);
  await expect(sensitivity({ ...options, checkpoint })).rejects.toThrow('cannot go on');
});

test.each([
  [{ metric: 'yy' }, 'unknown metric "yy"'],
  [{ metric: 'y.p95' }, 'no value in a single trial'],
  [{ metric: 'late' }, 'no value in some trials'],
  [{ trials: 100 }, 'at least 352'],
])('%j is refused', async (options, message) => {
  const model = modelOf(({ a }) => ({ y: a, late: a > 0.9 ? null : 1 }));
  await expect(sensitivity({ ...unit, model, ...options })).rejects.toThrow(message);
});

test('a report names no winner among shares of 0%, and marks every share that is in doubt', async () => {
  const result = await sensitivity({ ...unit, model: modelOf(({ a }, random) => ({ y: a + random.normal(0, 100) })) });
  expect(renderMarkdown(result)).toContain('No parameter is shown to account for even 1%');
  expect(renderMarkdown({ ...result, doubt: 'why' })).toMatch(/\| a .*0\.001%\?.*\n.*\n.*chance.*100\.0%\?/);
});
