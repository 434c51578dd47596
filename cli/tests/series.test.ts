import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderCsv, renderHtml, renderTerminal } from '../../reports/index.ts';
import { run } from '../../sim/index.ts';
import { documentOf, scratch } from '../testing/shufflekit.ts';

// Each step ends the walk with a chance of one in four.
const WALK = `export default { name: 'walk', trial(_, random, __, timeline) {
  for (let step = 0, playing = true; ; step++, playing = random.chance(0.75)) {
    timeline.record(step, { step, noise: { level: random.float() }, even: step % 2 === 0, word: 'no curve' }, playing);
    if (!playing) return { step };
  }
} };`;

test('curves are the same on any workers and after a checkpoint, and reach every report', async () => {
  const cwd = scratch({ 'walk.js': WALK });
  const walk = (...words) => documentOf(['run', 'walk.js', '--seed', 1, '--trials', ...words], { cwd });
  const [whole] = await Promise.all([walk(4000, '--workers', 1), walk(777, '--checkpoint', 'c.json')]);
  expect(readFileSync(join(cwd, 'c.json'), 'utf8')).toContain('noise.level');
  expect((await walk(4000, '--workers', 3, '--checkpoint', 'c.json')).results).toEqual(whole.results);

  expect(whole.repeatable).toBe(true);
  const { series } = whole.results[0];
  expect(Object.keys(series)).toEqual(['playing', 'step', 'noise.level', 'even']);
  expect(series.playing[3]).toMatchObject({ step: 3, n: 4000, mean: expect.closeTo(0.75 ** 3, 1) });
  expect(series.step[4]).toEqual({ step: 4, n: Math.round(4000 * series.playing[3].mean), mean: 4, low: 4, high: 4 });
  expect(series['noise.level'][0].high - series['noise.level'][0].low).toBeCloseTo(
    (2 * 1.96) / Math.sqrt(12 * 4000),
    3,
  );
  expect(renderTerminal(whole)).toMatch(/still playing +100.*█/);
  expect(renderCsv(whole)).toMatch(/,step,,series,\d+,4,4,4,.*,4\r?\n/);
  expect(await renderHtml(whole)).toContain('Over time');
});

test('a trial of a trillion steps fills a bounded number of them', async () => {
  function trial(_params, _random, _setup, timeline) {
    for (let step = 0; step < 1e12; ) step = timeline.record(step, { step }, true);
    return {};
  }
  const { series } = (await run({ model: { name: 'long', trial }, trials: 2 })).results[0];
  expect(series.step.length).toBeLessThan(1700);
  expect(series.step.every(({ step, mean }) => step === mean)).toBe(true);
  expect(series.step.at(-1).step).toBeGreaterThan(0.96e12);
});
