import { expect, test } from 'vitest';
import { compareBench, defineBench, runBench } from '../index.ts';
import { parseThreshold } from './options.ts';

test.each([
  ['5%', 0.05],
  ['5 %', 0.05],
  ['5', 0.05],
  [0.05, 0.05],
  ['0.5%', 0.005],
  ['150%', 1.5],
])('the threshold %s is %f', (given, threshold) => {
  expect(parseThreshold(given)).toBeCloseTo(threshold, 12);
});

test.each(['1.1', '1', '0', '-5%', 'five', '', '1e9%'])('the threshold "%s" is refused', (given) => {
  expect(() => parseThreshold(given)).toThrow(/threshold/);
});

test.each([
  [undefined, /expected a suite/],
  [{}, /from 1 to/],
  [{ a: 3 }, /"a" must be a function/],
  [{ a: { run() {}, setUp() {} } }, /unknown setting "setUp"/],
  [{ a: { run() {}, threshold: 10 } }, /0.1 for 10%/],
  [{ a: { run() {}, unitsPerCall: 0 } }, /unitsPerCall/],
])('the suite %j is refused', (suite, message) => {
  expect(() => defineBench(suite)).toThrow(message);
});

test('the public functions check their options', async () => {
  await expect(runBench({ filter: 'sort' })).rejects.toThrow(/list/);
  await expect(runBench({ seconds: 0 })).rejects.toThrow(/seconds/);
  await expect(compareBench({ file: 'a.ts' })).rejects.toThrow(/baseFile/);
  await expect(compareBench({ baseRef: 'HEAD', accept: [''] })).rejects.toThrow(/empty --accept/);
  await expect(runBench({ file: 'a.ts', builtIn: true })).rejects.toThrow(/takes no file/);
});
