import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { scratch } from '../../../../cli/testing/shufflekit.ts';
import { readExperiment } from './experiment.ts';
import { resolvePoints } from './resolve-points.ts';

const text = z.string();

test.each([
  ['a sweep in one text', { file: text }, ({ file }) => [file], 'sweep: { file: "a.txt,b.txt" }', ['A', 'B']],
  ['a list', { all: z.array(text) }, ({ all }) => all, 'set: { all: [a.txt, b.txt] }', ['A', 'B']],
  ['a folder', { from: text }, ({ from }) => [`${from}/a.txt`], 'set: { from: data }', ['DATA']],
  ['a choice', { table: z.enum(['a.txt']) }, ({ table }) => [table], 'set: { table: a.txt }', ['A']],
  ['a default', { table: text.default('b.txt') }, ({ table }) => [table], '', ['B']],
  ['a stem', { dataFile: text }, ({ dataFile }) => [`${dataFile}.txt`], 'set: { dataFile: a }', ['A']],
  ['none', { file: text.nullable() }, ({ file }) => (file ? [file] : []), 'set: { file: none }', []],
])('the files that %s names lie beside the experiment', (_, shape, files, keys, texts) => {
  const folder = scratch({ 'e.yaml': `model: m.ts\n${keys}`, 'a.txt': 'A', 'b.txt': 'B', 'data/a.txt': 'DATA' });
  const { params, sweep, origin } = readExperiment(join(folder, 'e.yaml')).options;
  const resolved = resolvePoints({ name: 'reader', params: z.object(shape), files }, params, sweep, origin);
  expect(Object.values(resolved.files)).toEqual(texts);
});
