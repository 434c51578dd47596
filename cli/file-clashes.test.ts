import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../sim/index.ts';
import { scratch, shufflekit } from './testing/shufflekit.ts';

test.each([
  [['hand', '--file', 'mine.csv', '--out', './mine.csv']],
  [['run', 'arena', '--set', 'map.file=mine.csv', '--rows', 'mine.csv']],
  [['run', 'study.yaml']],
  [['run', 'rpg', '--checkpoint', 'new.json', '--out', 'new.json']],
])('%j is refused, and the input survives', async (args) => {
  const cwd = scratch({
    'mine.csv': 'As Ks Qs Js Ts',
    'study.yaml': 'model: arena\nparams: { map.file: mine.csv }\nout: mine.csv',
  });
  expect(await shufflekit(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining('two purposes') });
  expect(readFileSync(join(cwd, 'mine.csv'), 'utf8')).toBe('As Ks Qs Js Ts');
});

const TABLE = '{"sword":6}';
const game = (head, fields) => `import { defineGame } from 'shufflekit'; import * as fs from 'node:fs'; ${head}
  export default defineGame({ name: 'g', maxSteps: 1, start: () => ({}), moves: () => [1], step() {}, ${fields} });`;
const READERS = {
  'table.json': TABLE,
  'imports.ts': game(`import table from './table.json';`, 'isOver: () => !table'),
  'names.ts': game('', `files: () => [import.meta.dirname + '/table.json']`),
  'opens.ts': game(`await fs.promises.readFile(new URL('./table.json', import.meta.url));`, ''),
  'catches.ts': game('', `isOver() { try { fs.readFileSync('table.json', 'utf8'); } catch {} return false; }`),
};

test.each(['run imports.ts --out link.json', 'props catches.ts --runs 1 --workers 1 --junit table.json'])(
  '%s cannot replace what its code reads',
  async (words) => {
    const cwd = scratch(READERS);
    symlinkSync('table.json', join(cwd, 'link.json'));
    const refused = { status: 2, stdout: '', stderr: expect.stringContaining('is read as an input') };
    expect(await shufflekit(words.split(' '), { cwd })).toMatchObject(refused);
    expect(readFileSync(join(cwd, 'table.json'), 'utf8')).toBe(TABLE);
  },
);

test.each(['imports.ts', 'names.ts', 'opens.ts'])('a program cannot write rows over what %s reads', async (name) => {
  const folder = scratch(READERS);
  const [model, rows] = [join(folder, name), join(folder, 'table.json')];
  const refused = { name: 'InputError', message: expect.stringContaining('is read as an input') };
  await expect(run({ model, rows, trials: 1, workers: 1 })).rejects.toMatchObject(refused);
  expect(readFileSync(rows, 'utf8')).toBe(TABLE);
});

test('a flag is not taken for the missing value of another', async () => {
  expect(await shufflekit(['run', 'rpg', '--seed', '--json'])).toMatchObject({ status: 2, stdout: '' });
});
