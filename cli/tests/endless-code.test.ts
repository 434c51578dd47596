import { join } from 'node:path';
import { test } from 'vitest';
import { run } from '../../sim/index.ts';
import { scratch } from '../testing/shufflekit.ts';

const HANG = '() { for (;;); }';
const fileOf = (text) => join(scratch({ 'model.ts': text }), 'model.ts');
const modelWith = (field, top = '') =>
  fileOf(`${top}; export default { name: 'm', trial: () => ({ x: 1 }), ${field} }`);
const SMALL = { trials: 10, workers: 1 };

test.concurrent.for([
  ['the top level', '', 'await new Promise(() => {})'],
  ['files()', `files${HANG}`],
  ['prepare()', 'prepare: () => new Promise(() => {})'],
])('a hang in %s ends at the timeout', async ([name, field, top], { expect }) => {
  const error = await run({ ...SMALL, model: modelWith(field, top), timeout: 1 }).catch((error) => error);
  expect(error.message).toContain(name);
  expect(error.message).toContain('still running at the timeout of 1 s');
});

test.concurrent('a signal stops a hang after the trials, and the result is kept', async ({ expect }) => {
  const stop = new AbortController();
  const model = modelWith(`warnings: () => new Promise(() => {}), headline: () => 'Kept'`);
  const { results, presentation } = await run({ ...SMALL, model, signal: stop.signal, onProgress: () => stop.abort() });
  expect(results[0].trials).toBeGreaterThan(0);
  expect(results[0].warnings).toEqual([expect.stringContaining('warnings() was still running')]);
  expect(presentation.headline).toBe('Kept');
});
