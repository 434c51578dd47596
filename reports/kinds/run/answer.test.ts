import { expect, test } from 'vitest';
import { defineModel, run, z } from '../../../sim/index.ts';
import { runCommand } from '../../commands/run-commands.ts';
import { compareRuns, renderCsv, renderHtml, renderMarkdown } from '../../index.ts';
import { answerOf } from './answer.ts';

function runOf(trial, options, rest = {}) {
  const params = z.object({ k: z.number().default(0) });
  const model = defineModel({ name: 'test', params, trial: ({ k }, random) => trial(random, k), ...rest });
  return run({ model, seed: 's', trials: 400, ...options });
}
const ownLuck = (random, k) => random.substream(String(k)).normal();

test('a doubt is in every report, and in the model’s own headline', async () => {
  const trial = (random, k) => ({ paid: k + random.float() + (random.chance(1e-6) ? 1e6 : 0) });
  const document = await runOf(trial, {}, { headline: () => 'It pays {paid}.' });
  expect(answerOf(document)).toMatch(
    /^It pays 0\.\d+\?\. The interval of paid is in doubt: with rare .* about 1\.\d+\.$/,
  );
  for (const text of [renderMarkdown(document), renderCsv(document), await renderHtml(document)])
    expect(text).toMatch(/About 1 trial in [\d,]+ makes it about 1,000,000/);
  const [change] = compareRuns(document, await runOf(trial, { params: { k: 5 } })).changes;
  expect([change.differs, change.difference.doubt]).toEqual([false, expect.any(String)]);
});

test('a point that is only too uncertain to rule out is not named among the best', async () => {
  // The last is as good as the others by its interval, and the worst by its estimate.
  const trial = (random, k) => ({ x: [0, 1, random.index % 2 ? 50 : -51][k], unwalkable: random.float() });
  const [best, range] = await Promise.all(
    [{ best: 'max:x' }, {}].map((it) => runOf(trial, { sweep: { k: '0..2' }, ...it })),
  );
  expect(answerOf(best)).toMatch(/^k=1 leads for the highest x.*too uncertain to rule out: k=2\.$/);
  expect(answerOf(range)).toMatch(/to 1 \(k=1, though too uncertain to rule out: k=2\)\.$/);
});

test.each([
  ['changed nothing', (random) => random.float(), {}, /^The sweep changed nothing/],
  ['changed only the luck', ownLuck, {}, /^The sweep shows no clear difference in x, which runs from \S+ to \S+\.$/],
  [
    'has ties at one end',
    (random, k) => Math.min(k, 1) + ownLuck(random, k),
    {},
    /\(k=0\) to \S+ \(tied: k=\d; k=\d; k=\d\)\.$/,
  ],
  ['has one best', (random, k) => k + ownLuck(random, k), { best: 'max:x' }, /^k=3 has the highest x/],
  [
    'has two',
    (random, k) => (k >> 1) + ownLuck(random, k),
    { best: 'min:x' },
    /^2 of 4 points are tied for the lowest x \(k=[01]; k=[01]\)/,
  ],
  ['has no worse', ownLuck, { best: 'max:x' }, /^All 4 points are tied/],
])('the headline of a sweep that %s says so', async (_, value, options, sentence) => {
  const document = await runOf((random, k) => ({ x: value(random, k) }), { sweep: { k: '0..3' }, ...options });
  expect(answerOf(document)).toMatch(sentence);
});

test('n is shown where it is not the number of trials', async () => {
  const trial = ({ index }) => ({ x: index % 4 ? null : index, word: index % 2 ? null : 'even' });
  const text = renderMarkdown(await runOf(trial));
  for (const part of [/in the 100 trials that observed it/, /\| +100 \|/, /of the 200 trials in which word/])
    expect(text).toMatch(part);
  expect(renderMarkdown(await runOf(trial, { sweep: { k: [0, 1] } }))).toMatch(/\| +100 \|/);
});

test('every fit that fails is named, with a p-value that can be read, and is in the CSV', async () => {
  const coin = (random, k) => ({ side: random.chance(0.5 + k) ? 'heads' : 'tails' });
  const exact = () => ({ side: { heads: 0.5, tails: 0.5 } });
  const document = await runOf(coin, { trials: 2000, sweep: { k: [0, 0.1, 0.5] } }, { exact });
  expect(answerOf(document)).toBe(
    'The counts do not fit the exact odds at k=0.1; k=0.5 (least p < 1e-300 in 3 chi-square tests).',
  );
  expect(renderMarkdown(document)).toMatch(/k=0\.1 .*p = \d\.\de-\d+/);
  expect(renderCsv(document)).toMatch(/chiSquare,degreesOfFreedom,pValue[\s\S]*fit\.side.*,2000,1,0\s*$/);
});

test('the CSV ranks the points, and the command repeats what was added', async () => {
  const options = { sweep: { k: [1, 2] }, best: 'max:x', ratios: { r: 'x/y' }, expect: ['x.p90>0'] };
  const document = await runOf((random, k) => ({ x: k + random.float(), y: 2 }), options);
  expect(renderCsv(document)).toMatch(/significant,rank,tied\r?\n.*,2,false\r?\n/);
  expect(runCommand(document)).toMatch(/--metric x\.p90 --ratio r=x\/y --best max:x$/);
});

test('a sweep that fits its exact odds leads with what it changed', async () => {
  const trial = ({ index }, k) => ({ side: index % 4 < k ? 'heads' : 'tails' });
  const exact = ({ k }) => ({ side: { heads: k / 4, tails: 1 - k / 4 } });
  expect(answerOf(await runOf(trial, { sweep: { k: [1, 2, 3] } }, { exact }))).toMatch(
    /^Between k=1 and k=3, heads rises most, from 25.0% to 75.0%, and tails falls most, from 75.0% to 25.0%. The counts fit/,
  );
});

test('a share says what it is a share of', async () => {
  const trial = ({ index }, k) => ({ part: k / 4, ...(index % 10 === 0 && { triggered: true }) });
  const outcomes = { part: { share: true } };
  expect(renderMarkdown(await runOf(trial))).toMatch(/100\.0% of 40 trials[\s\S]*For triggered, only the trials that/);
  const page = await renderHtml(await runOf(trial, { sweep: { k: [0, 1] } }, { outcomes }));
  expect([page.includes('Mean by k'), page.includes('Share of trials by k')]).toEqual([true, false]);
});

test('more trials are not advised for a tie that comes from a doubt', async () => {
  const ranked = async (trial) => renderMarkdown(await runOf(trial, { sweep: { k: [0, 1] }, best: 'max:x' }));
  // The continuous draw rules out an exact answer.
  expect(await ranked((random, k) => ({ x: ((random.index + k) % 2) + (k * random.float()) / 500 }))).toContain(
    'More trials may separate them',
  );
  const doubted = await ranked((random, k) => ({ x: k + random.float() + (random.index === 7 ? 1e6 : 0) }));
  expect([/while the doubt remains/.test(doubted), /More trials may/.test(doubted)]).toEqual([true, false]);
});
