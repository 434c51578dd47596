import { expect, test } from 'vitest';
import { documentOf, scratch, shufflekit } from '../../../cli/testing/shufflekit.ts';
import { compareRuns, renderCsv, renderHtml, renderTerminal } from '../../../reports/index.ts';
import { defineGame, run, z } from '../../index.ts';

const exact = (trial, options = {}, fields = {}) =>
  run({ model: { name: 'made', trial, ...fields }, exact: true, ...options });
const metricsOf = async (...args) => (await exact(...args)).results[0].metrics;

test('two dice have their textbook distribution', async () => {
  const { total } = await metricsOf((_, random) => ({ total: random.int(1, 6) + random.int(1, 6) }));
  expect(total).toMatchObject({ n: 36, mean: 7, low: 7, high: 7, p50: 7, p95: 11, p99: 12 });
  expect(total.standardDeviation ** 2).toBeCloseTo(35 / 6, 12);
  expect(total.distribution.map(({ probability }) => Math.round(36e9 * probability) / 1e9)).toEqual([
    1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1,
  ]);
});

test('doubling at roulette loses 2/38 of all that is wagered', async () => {
  function trial(_, random) {
    let wagered = 0;
    for (let bet = 1; bet <= 128; bet *= 2) {
      wagered += bet;
      if (random.chance(18 / 38)) return { net: 1, wagered };
    }
    return { net: -wagered, wagered };
  }
  expect((await metricsOf(trial, { ratios: { edge: ['net', 'wagered'] } })).edge.mean).toBeCloseTo(-2 / 38, 13);
});

test('every kind of draw and outcome is weighed, in an async trial too', async () => {
  async function trial(_, random) {
    const deranged = random.shuffle([0, 1, 2, 3]).every((item, place) => item !== place);
    const prize = random.substream('prize').weightedPick(['gold', 'never', 'tin'], [1, 0, 3]);
    const hits = random.binomial(5, 0.2);
    return { deranged, prize, hits, ifHit: hits || null, bag: [prize, random.pick(['tin', 'rope'])] };
  }
  const [{ metrics, counts, tallies, trials }] = (await exact(trial)).results;
  expect([trials, metrics.deranged.mean, metrics.hits.mean]).toEqual([24 * 2 * 6 * 2, 9 / 24, 1]);
  expect(metrics.ifHit.mean).toBeCloseTo(1 / (1 - 0.8 ** 5), 12);
  expect([counts, tallies]).toEqual([
    { prize: { tin: 0.75, gold: 0.25 } },
    { bag: { tin: 1.25, rope: 0.5, gold: 0.25 } },
  ]);
});

test('a sample of two cards is a blackjack 32 times in 663', async () => {
  const deck = Array.from({ length: 52 }, (_, card) => (card % 13 ? Math.min((card % 13) + 1, 10) : 11));
  const { natural } = await metricsOf((_, random) => ({
    natural: random.sample(deck, 2).reduce((a, b) => a + b) === 21,
  }));
  expect(natural).toMatchObject({ n: 52 * 51, mean: expect.closeTo(32 / 663, 13) });
});

test('a tree whose bulk the first probes miss is refused early in the walk', async () => {
  let plays = 0;
  function trial(_, random) {
    plays++;
    return { x: random.int(0, 299) === 150 ? random.int(1, 1e12) % 2 : random.int(0, 9) };
  }
  await expect(exact(trial)).rejects.toThrow(/over 100 million paths.*defineGame/);
  expect(plays).toBeGreaterThan(16_000);
  expect(plays).toBeLessThan(200_000);
});

test('an invariant that breaks once in a million is found, with its draws', async () => {
  const trial = (_, random) => ({ sum: random.int(0, 99) + Number(random.chance(1e-4)) });
  const document = await exact(trial, {}, { invariants: { small: ({ sum }) => sum < 100 } });
  const draws = ['int(0, 99) = 99', 'chance(0.0001) = true'];
  expect(document.results[0].violations).toEqual([
    { invariant: 'small', count: 1, firstTrial: 198, probability: 1e-6, draws },
  ]);
  expect(renderTerminal({ ...document, modelFile: 'made.ts' })).toMatch(/probability of 0.0001%: small[\s\S]*--exact/);
});

test('a game has exact curves, a sweep exact differences and ties, and no report speaks of intervals', async () => {
  const model = defineGame({
    name: 'flips',
    params: z.object({ p: z.number().default(0.5), unused: z.int().default(0) }),
    start: () => ({ flips: 0, isOut: false }),
    moves: () => ['heads', 'tails'],
    step: ({ flips }, _move, random, { p }) => ({ flips: flips + 1, isOut: random.chance(p) }),
    isOver: ({ flips, isOut }) => isOut || flips === 6,
  });
  const document = await run({ model, exact: true, sweep: { p: [0.5, 1], unused: [0, 1] }, best: 'max:steps' });
  expect(document.results[0].series.playing.map(({ mean }) => mean)).toEqual([
    ...[0, 1, 2, 3, 4, 5].map((step) => 0.5 ** step),
    0,
  ]);
  expect(document.results.slice(1).map(({ differences }) => differences.steps.mean)).toEqual([0, -31 / 32, -31 / 32]);
  expect(document.best.tied).toEqual([0, 1]);
  for (const render of [renderTerminal, renderHtml]) expect(await render(document)).not.toMatch(/95%|NaN|undefined/);
  expect(renderCsv(document)).toContain('1.96875');
  expect(compareRuns(document, document).changes[0].difference).toMatchObject({ low: 0, high: 0 });
});

let calls = 0;
test.each([
  ['Math.random is continuous', () => Math.random()],
  [
    'random.normal is continuous',
    (random) =>
      Promise.resolve()
        .then(() => random.normal())
        .catch(() => 0),
  ],
  [
    'over 1,000 draws',
    function loop(random) {
      return random.chance(0.5) ? loop(random) : 0;
    },
  ],
  ['two ways', (random) => random.int(1, 2 + (calls++ % 2))],
])('a model is refused when %s', async (reason, draw) => {
  await expect(exact(async (_, random) => ({ x: await draw(random) }))).rejects.toThrow(reason);
});

test('the command gives the same bytes on any workers, and names the line of too large a draw', async () => {
  const source = (draw) => `export default { name: 'm', trial(_, random) {\n  return { x: ${draw} };\n} };`;
  const cwd = scratch({
    'fits.js': source('random.int(1, 300) / random.int(1, 70) + random.chance(0.3)'),
    'huge.js': source('random.shuffle(Array(52).keys())[0]'),
  });
  const [one, three] = await Promise.all(
    [1, 3].map((workers) => documentOf(['run', 'fits.js', '--exact', '--workers', workers], { cwd })),
  );
  const harmonic = Array.from({ length: 70 }, (_, index) => 1 / (index + 1)).reduce((a, b) => a + b);
  expect(one.results[0]).toMatchObject({
    trials: 42_000,
    metrics: { x: { mean: expect.closeTo((150.5 * harmonic) / 70 + 0.3, 11) } },
  });
  expect([one.method, three.results]).toEqual(['exact', one.results]);
  const { status, stderr } = await shufflekit(['run', 'huge.js', '--exact'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/huge\.js:2:.*over 100 million paths/)]);
});
