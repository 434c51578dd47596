import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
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

test('a flag is not taken for the missing value of another', async () => {
  expect(await shufflekit(['run', 'rpg', '--seed', '--json'])).toMatchObject({ status: 2, stdout: '' });
});
