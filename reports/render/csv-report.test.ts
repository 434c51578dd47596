import { expect, test } from 'vitest';
import { defineModel, run, z } from '../../sim/index.ts';
import { renderCsv } from '../index.ts';
import { hostileSamples, sample } from '../testing/samples.ts';

function parse(csv) {
  const rows = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))([,\n])/g)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === '\n') rows.push([]);
  }
  const [header, ...body] = rows.slice(0, -1);
  expect(new Set(header).size).toBe(header.length);
  for (const row of body) expect(row).toHaveLength(header.length);
  return body.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
}

test('a run has a row for each point and outcome, and a column for each parameter', async () => {
  const model = defineModel({
    name: 'made',
    params: z.object({ n: z.number().default(1), map: z.object({ size: z.number().default(3) }).prefault({}) }),
    trial: ({ n }) => ({ loss: -n, side: 'left', never: null, items: ['a', 'a'] }),
    invariants: { small: ({ loss }) => loss > -2 },
  });
  const rows = parse(renderCsv(await run({ model, trials: 10, seed: 's', sweep: { n: [1, 5] } })));
  expect(rows).toHaveLength(9);
  expect(rows.slice(4)).toMatchObject([
    { point: '1', 'params.n': '5', 'map.size': '3', metric: 'loss', n: '10', mean: '-5', difference: '-4' },
    { metric: 'side.left', outcome: 'side', label: 'left', type: 'proportion', sum: '10', mean: '1' },
    { metric: 'never', n: '0', mean: '', low: '' },
    { outcome: 'items', label: 'a', type: 'tally', sum: '20' },
    { label: 'small', type: 'violation', sum: '10' },
  ]);
});

test('a table with accents starts with the mark that Excel needs', async () => {
  const csvOf = async (drink) =>
    renderCsv(await run({ model: { name: 'm', trial: () => ({ drink }) }, seed: 's', trials: 2 }));
  expect(await csvOf('café')).toBe(`\uFEFF${(await csvOf('cafe')).replaceAll('cafe', 'café')}`);
});

test('several documents share one table', () => {
  const rows = parse(renderCsv([sample('count'), sample('hand')]));
  expect(rows.find(({ category }) => category === 'fullHouse')).toMatchObject({
    document: '0',
    kind: 'count',
    count: '3744',
  });
  expect(rows.at(-2)).toMatchObject({
    document: '1',
    cards: 'As Ks',
    category: 'royalFlush',
    winner: 'true',
    count: '',
  });
});

test('no cell and no heading begins a formula', () => {
  const cells = parse(renderCsv(hostileSamples())).flatMap(Object.entries).flat();
  expect(cells.filter((cell) => cell.startsWith("'=1+1")).length).toBeGreaterThan(100);
  expect(cells.filter((cell) => cell.startsWith('='))).toEqual([]);
});
