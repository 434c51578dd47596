import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sample, samplePath } from '../../reports/testing/samples.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const outs = (...names) => names.flatMap((name) => ['--out', name]);

test('--out writes each format, and report makes the same files from the JSON', async () => {
  const cwd = scratch();
  const read = (name) => readFileSync(join(cwd, name), 'utf8');
  await shufflekit(['count', '--cards', 5, ...outs('a.JSON', 'a.csv', 'a.md', 'a.html')], { cwd });
  const { status, stdout } = await shufflekit(['report', 'a.JSON', ...outs('b.csv', 'b.md', 'b.html')], { cwd });
  expect(status).toBe(0);
  expect(stdout).toContain('2,598,960');
  expect(read('a.csv')).toContain(',fullHouse,3744,2598960,');
  expect(read('a.html')).toContain('<svg');
  for (const extension of ['csv', 'md', 'html']) expect(read(`b.${extension}`)).toBe(read(`a.${extension}`));
});

test('two runs of one model are set side by side', async () => {
  const { first, second, changes } = sample('difference');
  const cwd = scratch({ 'a.json': JSON.stringify(first), 'b.json': JSON.stringify(second) });
  const document = await documentOf(['report', 'a.json', 'b.json'], { cwd });
  expect(document).toMatchObject({ kind: 'difference', settings: [{ name: 'sides', first: '6', second: '8' }] });
  expect(document.changes).toHaveLength(changes.length);
});

test('unrelated results share a page, but not a JSON file', async () => {
  const folder = scratch();
  const paths = ['run-poker', 'run-dice'].map(samplePath);
  const refused = await shufflekit(['report', ...paths, ...outs(join(folder, 'x.md'), join(folder, 'x.json'))]);
  expect(refused).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('JSON holds one document') });
  expect(readdirSync(folder)).toEqual([]);
  await shufflekit(['report', ...paths, '--title', 'Nightly', '--out', join(folder, 'x.html')]);
  expect(readFileSync(join(folder, 'x.html'), 'utf8')).toMatch(/<title>Nightly<.*>poker: .*>dice: /s);
});

test('a document comes through whole, from UTF-16 on standard input too', async () => {
  const text = JSON.stringify({ ...sample('run-dice'), later: 1 }).replaceAll('"score"', '"__proto__"');
  const { stdout } = await shufflekit(['report', '-', '--json'], { input: Buffer.from(`\ufeff${text}`, 'utf16le') });
  // The sample is of 0.1.0, so it gains one field.
  expect(JSON.stringify(JSON.parse(stdout))).toBe(text.replace(/}$/, ',"builtIn":false}'));
});

const dice = JSON.stringify(sample('run-dice'));

test.each([
  [dice.slice(0, 500), 'x.json is damaged or is not JSON: it ends too early'],
  [dice.replace('"format":1', '"format":2'), 'x.json has format 2'],
  [dice.replace(/"trials":\d+/, '"trials":"many"'), 'x.json is damaged at results.0.trials'],
  [dice.replace('"ending.plain"', '"other"'), 'x.json is damaged at results.0.metrics.ending.plain: it is missing'],
])('a bad document exits 2 with one line (%#)', async (text, message) => {
  const { status, stderr } = await shufflekit(['report', 'x.json'], { cwd: scratch({ 'x.json': text }) });
  expect(status).toBe(2);
  expect(stderr.trim().split('\n')).toEqual([expect.stringContaining(message)]);
});
