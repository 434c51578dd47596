import { gunzipSync } from 'node:zlib';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { framesOf } from '../../../sim/core/film-patch.ts';
import { defineModel, run, z } from '../../../sim/index.ts';
import { compareRuns, renderHtml } from '../../index.ts';
import { sample } from '../../testing/samples.ts';

async function pageOf(documents, options) {
  const html = await renderHtml(documents, options);
  expect(html.replace(/<script.*?<\/script>|base64,[^"]*/gs, '')).not.toMatch(/NaN|undefined|Infinity|\[object/);
  const { document } = parseHTML(html);
  const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
  return { html, texts, titles: texts('.figure-title'), kilobytes: Buffer.byteLength(html) / 1000 };
}

const runOf = (trial, options = {}) => {
  const params = z.object({ a: z.number().default(1), b: z.number().default(1), c: z.string().default('x') });
  return run({ model: defineModel({ name: 'made', params, trial }), trials: 20, seed: 1, ...options });
};
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const asFirstReleased = (document) => Object.assign(document, { builtIn: undefined, presentation: undefined });
const swarms = (params, options) => run({ model: 'arena', trials: 3, seed: 1, workers: 1, params, ...options });

test.each([
  ['run-poker', ['category: simulated against exact', 'Residuals', 'Convergence of high card']],
  ['run-dice', ['How often', 'ending', 'score']],
  ['run-sweep', ['score', 'bust']],
  ['run-arena', ['Outcomes', 'Causes of sticking']],
  ['difference', ['score', 'Shares of trials']],
  ['equity', ['Equity']],
  ['count', ['Exact frequencies']],
  ['path', ['The paths']],
  ['bench', ['Throughput', 'Spread of times']],
  ['compare', ['Change in time, head against base']],
  ['history', ['sort 1k']],
])('the page of %s has its charts', async (name, titles) => {
  expect((await pageOf(sample(name))).titles).toEqual(expect.arrayContaining(titles));
});

test('a page opens with the answer and ends with how to get it again', async () => {
  const { texts } = await pageOf(sample('run-poker'));
  expect(texts('section > :first-child .answer')[0]).toMatch(/^The counts fit the exact odds/);
  expect(texts('section > :last-child dt')).toEqual(['Seed', 'Model', 'Versions', 'Machine', 'Date', 'Parameters']);
  expect(texts('footer > :last-child')).toEqual(['shufflekit run poker --trials 100000 --seed sample --set cards=5']);
});

test('a residual is the distance from the exact value in standard errors', async () => {
  const document = sample('run-poker');
  Object.assign(document.results[0].metrics['category.pair'], { n: 100, exact: 0.5, mean: 0.9 });
  expect((await pageOf(document)).texts('svg text')).toContain('+8.0');
});

test('several documents share a page, with a list of their answers', async () => {
  const { texts } = await pageOf([sample('demo'), sample('count')], { title: 'Nightly' });
  expect(texts('h1')).toEqual(['Nightly']);
  expect(texts('nav b')).toEqual(texts('h2'));
  expect(texts('h2')).toHaveLength(sample('demo').runs.length + 1);
});

test('a sweep of two parameters keeps close values apart, and has an interval for every metric', async () => {
  const trial = ({ a, b }, random) => ({ gold: 10_000 + a * b + 2, luck: random.float() });
  const { texts } = await pageOf(await runOf(trial, { sweep: { a: [2, 4], b: [3, 4] } }));
  expect(texts('figure:last-child svg text').join(' ')).toMatch(/10,008.*10,018/);
  expect(texts('figcaption').filter((text) => /^(gold|luck).*95% interval/.test(text))).toHaveLength(2);
});

test.each([
  [{}, /the 15 highest and the 15 lowest of 40 points/, ['n1', 'n40']],
  [{ best: 'max:size' }, /the 30 of 40 points with the highest size/, ['n11', 'n40']],
])('a chart that leaves points out keeps the best, and says so (%j)', async (options, caption, kept) => {
  const sweep = { c: upTo(40).map((it) => `n${it}`) };
  const { texts } = await pageOf(await runOf(({ c }) => ({ size: Number(c.slice(1)) }), { sweep, ...options }));
  expect(texts('figcaption')[0]).toMatch(caption);
  expect(texts('svg text')).toEqual(expect.arrayContaining(kept));
});

describe('an arena', () => {
  const STICKY = {
    seconds: 6,
    player: { bot: 'still' },
    zombies: { radius: 15, damage: 0 },
    map: { seed: 1, density: 0.35 },
  };

  test('draws its stuck cells over the map and embeds its worst trial', async () => {
    const document = await swarms(STICKY);
    const { max, maxTrial } = document.results[0].metrics.stuckZombies;
    const { titles, texts } = await pageOf(document);
    expect(titles).toContain('Where zombies got stuck');
    expect(texts('summary')).toContain(`Trial ${maxTrial} has the most stuck zombies: ${max}.`);
    const { packed } = JSON.parse(texts('.player script')[0]);
    const last = framesOf(JSON.parse(gunzipSync(Buffer.from(packed, 'base64')))).at(-1);
    expect(last).toMatchObject({ step: 360, values: { stuck: max } });
  });

  test.each([
    [(document) => Object.assign(document, { modelVersion: '0' }), 'from version 0 of the arena'],
    [(document) => Object.assign(asFirstReleased(document), { modelVersion: '0' }), 'from version 0 of the arena'],
    [(document) => delete Object.assign(document.results[0].params, { world: 1 }).map, 'cannot read params'],
    [(document) => asFirstReleased(document).results[0].metrics.stuckZombies.max++, 'no longer gives the stuckZombies'],
  ])('that cannot be played still opens, and says why (%#)', async (change, reason) => {
    const document = structuredClone(await swarms(STICKY));
    change(document);
    const { html, titles, texts } = await pageOf(document);
    expect(texts('.notice').join()).toContain(reason);
    expect(titles).toContain('Causes of sticking');
    expect(html).not.toContain('class="player"');
  });

  test('shows the warnings of its run', async () => {
    const { texts } = await pageOf(await swarms({ seconds: 1, path: { maxIterations: 5 } }));
    expect(texts('.notice')[0]).toMatch(/^Warning: .* searches were capped at 5 iterations/);
  });

  test('on the widest map makes a small page', async () => {
    const document = asFirstReleased(structuredClone(await swarms(STICKY)));
    Object.assign(document.results[0].params.map, { width: 4096, height: 256 });
    document.results[0].params.seconds = 0.01;
    const { titles, kilobytes } = await pageOf(document);
    expect(titles).toContain('Where zombies got stuck');
    expect(kilobytes).toBeLessThan(500);
  });
});

describe('a page stays small and sound with', () => {
  const sum = ({ a, b }, random) => ({ total: a + b + random.float() });

  test.each([
    ['one parameter', { a: upTo(10_000) }, 'Mean, inside its 95% interval'],
    ['two', { a: upTo(100), b: upTo(100) }, 'Mean by a and b'],
    ['three', { a: upTo(5), b: upTo(4), c: ['x', 'y'] }, 'Mean by a and b, c'],
    ['words', { c: upTo(200).map((it) => `word ${it}`) }, 'the 15 highest and the 15 lowest of 200 points'],
  ])('a large sweep of %s', async (_, sweep, caption) => {
    const { kilobytes, texts } = await pageOf(await runOf(sum, { sweep, trials: 2 }));
    expect(texts('figcaption')[0]).toContain(caption);
    expect(kilobytes).toBeLessThan(200);
  });

  test('10,000 labels', async () => {
    let next = 0;
    const { kilobytes, texts } = await pageOf(await runOf(() => ({ name: `n${next++ % 10_000}` }), { trials: 10_000 }));
    expect(texts('figcaption').join()).toContain('the 15 commonest of 10,000 values');
    expect(kilobytes).toBeLessThan(200);
  });

  test('25,000 hands', async () => {
    const hands = sample('hand');
    const { kilobytes, texts } = await pageOf({
      ...hands,
      file: 'hands.txt',
      rows: new Array(12_500).fill(hands.rows[0]),
    });
    expect(texts('summary')[0]).toContain('The first 500 of 25,000 rows');
    expect(kilobytes).toBeLessThan(200);
  });

  test.each([{}, { a: [1, 2, 3] }, { a: [1, 2, 3], b: [1, 2] }])('odd metrics, swept by %j', async (sweep) => {
    const odd = ({ a }, random) => ({
      never: null,
      sometimes: a === 2 ? null : random.float(),
      constant: 7,
      huge: 1e150 * random.float(),
      tiny: -1e-150 * random.float(),
      close: 1e9 + random.float() / 1000,
      constructor: random.float() < 0.5,
    });
    const [many, one] = [await runOf(odd, { sweep, trials: 600 }), await runOf(odd, { sweep, trials: 1, seed: 2 })];
    expect((await pageOf(compareRuns(many, one))).titles).toEqual(expect.arrayContaining(['huge', 'tiny', 'close']));
  });

  test.each(['poker', 'arena', 'rpg'])('a run of %s that was stopped before its first trial', async (model) => {
    const { texts, titles } = await pageOf(await run({ model, signal: AbortSignal.abort() }));
    expect(texts('.subject')[0]).toMatch(/0 trials.*partial/);
    expect(titles).toEqual([]);
  });
});
