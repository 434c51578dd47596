import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { background, documentOf, scratch, shufflekit, until } from '../testing/shufflekit.ts';

const GAME = `import { defineGame } from 'shufflekit'; import { readFileSync } from 'node:fs';
  export default defineGame({ name: 'g', maxSteps: 1, start: () => ({}), moves: () => [1],
    step() { readFileSync(new URL('./missing.txt', import.meta.url)); } });`;

test('no report of a failure names the folder that it was made in', async () => {
  const cwd = scratch({ 'src/game.ts': GAME });
  const outputs = ['--junit', 'a.xml', ...['json', 'md', 'html', 'csv'].flatMap((ending) => ['--out', `a.${ending}`])];
  const words = ['props', join(cwd, 'src/game.ts'), '--store', join(cwd, 'store'), '--workers', 1, ...outputs];
  const { stdout } = await shufflekit(words, { cwd });
  const texts = outputs.filter((word) => word.startsWith('a.')).map((name) => readFileSync(join(cwd, name), 'utf8'));
  for (const text of [stdout, ...texts]) expect(text).not.toContain(basename(cwd));
  expect(texts[0]).toMatch(/open 'src\/missing.txt'[\s\S]*\(src\/game.ts:3:\d+\)[\s\S]*shufflekit props src\/game.ts/);
});

test('a result whose model and files were named absolutely replays, from another folder too', async () => {
  const model = `const name = import.meta.dirname + '/price.txt';
    export default { name: 'm', files: () => [name], prepare: (_, files) => Number(files[name]), trial: (_, __, paid) => ({ paid }) };`;
  const cwd = scratch({ 'model.ts': model, 'price.txt': '7' });
  const words = ['run', join(cwd, 'model.ts'), '--trials', 2, '--workers', 1, '--out', 'out/a.json'];
  expect(JSON.stringify(await documentOf(words, { cwd }))).not.toContain(basename(cwd));
  const replayed = await documentOf(['replay', join(cwd, 'out/a.json'), '--trial', 1], { cwd: scratch() });
  expect(replayed.outcome).toEqual({ paid: 7 });
});

test('SIGHUP saves what is finished, and leaves no temporary file', async () => {
  const [cwd, temporary] = [
    scratch({ 'model.ts': `export default { name: 'm', trial: () => ({ x: 1 }) };` }),
    scratch(),
  ];
  const words = ['run', 'model.ts', '--trials', '1e12', '--workers', 1, '--checkpoint', 'saved', '--json'];
  const { child, ended } = background(words, { cwd, env: { TMPDIR: temporary } });
  await until(() => readdirSync(cwd).includes('saved'));
  child.kill('SIGHUP');
  const { status, stdout } = await ended;
  expect([status, JSON.parse(stdout).partial, readdirSync(temporary)]).toEqual([130, true, []]);
});
