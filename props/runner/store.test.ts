import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../cli/testing/shufflekit.ts';
import { decodeInput } from './inputs.ts';
import { addExample, readExamples, storeFile } from './store.ts';

const stored = (value, format = 1) => JSON.stringify({ format, kind: 'counterexamples', examples: [{ value }] });

test('a file of format 1 is still found and read', () => {
  const value = '[[1,-3,2],["BigInt","5"],["Map",3,-6],"k"]';
  const folder = scratch({ 'loop-254637f7.json': `\ufeff${stored(value)}\r\n` });
  expect(decodeInput(readExamples(folder, 'loop')[0].value)).toEqual([5n, Number.NaN, new Map([['k', -0]])]);
});

test('examples come back newest first, and each once', async () => {
  const folder = scratch();
  const [a, b] = [{ value: '[[1],7]' }, { seed: 'x/3', runs: 100 }];
  for (const example of [a, b, a]) await addExample(folder, 'p', example);
  expect(readExamples(folder, 'p')).toEqual([a, b]);
});

test('any name gets a short, plain file of its own', () => {
  const names = ['../up', 'UP', 'up', '', '日本語', 'x'.repeat(999)];
  const files = names.map((name) => basename(storeFile('kept', name)));
  expect(new Set(files).size).toBe(names.length);
  for (const file of files) expect(file).toMatch(/^[a-z0-9-]{1,70}\.json$/);
});

test.each([
  ['<<<<<<< HEAD', /damaged or is not JSON/],
  [stored('[[9]]'), /damaged at examples\.0/],
  [stored('[[1],7]', 2), /format 2/],
])('%s is refused', (text, message) => {
  const folder = scratch();
  writeFileSync(storeFile(folder, 'p'), text);
  expect(() => readExamples(folder, 'p')).toThrow(message);
});
