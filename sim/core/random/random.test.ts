import { expect, test } from 'vitest';
import { testFit } from '../stats/estimate/fit.ts';
import { naturalLog } from './log-exp.ts';
import { createRandom, Stream } from './random.ts';
import { streamKey } from './stream-key.ts';

const DRAWS = 60_000;

/** The p-value of `draw(i)`, a cell from 0, against these probabilities. */
function fit(probabilities, draw) {
  const cells = probabilities.map((probability) => ({ probability, observed: 0 }));
  for (let index = 0; index < DRAWS; index++) cells[draw(index)].observed++;
  return testFit(cells).pValue;
}
const uniform = (cells) => new Array(cells).fill(1 / cells);

test('a seed’s draws are frozen', () => {
  const random = createRandom('42', 7);
  expect([
    random.uint32(),
    random.float(),
    random.int(1, 6),
    random.normal(),
    random.substream('map').uint32(),
  ]).toMatchInlineSnapshot(`
    [
      3217406254,
      0.023974617233299633,
      1,
      -1.9306170528280275,
      118828008,
    ]
  `);
});

test.each([
  ['successive seeds', (index) => createRandom(String(index))],
  ['successive trials', (index) => createRandom('s', index)],
  ['trials 2^32 apart', (index) => createRandom('s', index * 2 ** 32)],
  ['successive substreams', (index) => createRandom('s').substream(String(index))],
])('%s start with unrelated draws', (_, streamOf) => {
  expect(
    fit(uniform(256), (index) => streamOf(2 * index).int(0, 15) * 16 + streamOf(2 * index + 1).int(0, 15)),
  ).toBeGreaterThan(1e-4);
});

test('the first draws of a trial are independent of each other', () => {
  const cell = (random) => [0, 0, 0, 0].reduce((sum) => sum * 4 + random.int(0, 3), 0);
  expect(fit(uniform(256), (trial) => cell(createRandom('s', trial)))).toBeGreaterThan(1e-4);
});

test('restarting gives the stream of that trial, and a substream ignores earlier draws', () => {
  const stream = new Stream(streamKey('s'), 0);
  stream.restart(9);
  expect(stream.float()).toBe(createRandom('s', 9).float());
  expect(stream.substream('map').float()).toBe(createRandom('s', 9).substream('map').float());
});

test('each kind of draw has its distribution', () => {
  const random = createRandom('kinds');
  const orders = ['abc', 'acb', 'bac', 'bca', 'cab', 'cba'];
  const pValues = [
    fit(uniform(7), () => random.int(-3, 3) + 3),
    fit(uniform(3), () => Math.floor(random.int(0, 3 * 2 ** 51 - 1) / 2 ** 51)),
    fit(uniform(10), () => Math.floor(random.float() * 10)),
    fit([0.9, 0.1], () => Number(random.chance(0.1))),
    fit(uniform(3), () => random.pick([0, 1, 2])),
    fit([0, 0.25, 0, 0.75, 0], () => random.weightedPick([0, 1, 2, 3, 4], [0, 1, 0, 3, 0])),
    fit(uniform(6), () => orders.indexOf(random.shuffle('abc').join(''))),
    // The standard normal table, cut at -2, -1, 0, 1 and 2.
    fit([0.02275, 0.135905, 0.341345, 0.341345, 0.135905, 0.02275], () =>
      Math.min(Math.max(Math.floor((random.normal(10, 2) - 10) / 2) + 3, 0), 5),
    ),
  ];
  expect(Math.min(...pValues)).toBeGreaterThan(1e-4);
});

test('arguments that have no meaning throw', () => {
  const random = createRandom('s');
  const calls = [
    () => random.int(6, 1),
    () => random.int(0.5, 3.5),
    () => random.int(6),
    () => random.pick([]),
    () => random.chance(50),
    () => random.weightedPick([1, 2], [0, 0]),
    () => random.weightedPick([1, 2], [2, -1]),
    () => random.normal(0, -1),
  ];
  for (const call of calls) expect(call).toThrow(RangeError);
});

test.each([1e-300, 1e-9, 0.3, 0.71, 0.999999, 1.4, 7, 1e80])('the logarithm of %s is that of Math.log', (x) => {
  expect(naturalLog(x) / Math.log(x)).toBeCloseTo(1, 14);
});
