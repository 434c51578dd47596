import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { replay, run } from '../sim/index.ts';
import { migrateDocument } from '../sim/stored/migrate-document.ts';
import { compareRuns, readResult, renderCsv, renderMarkdown, renderTerminal } from './index.ts';
import { SCHEMAS } from './schemas.ts';
import { SAMPLE_NAMES, sample, samplePath } from './testing/samples.ts';

const isValid = new Ajv({ allowUnionTypes: true }).compile(
  JSON.parse(readFileSync('dist/document.schema.json', 'utf8')),
);

test('there is a stored sample of every kind', () => {
  expect(new Set(SAMPLE_NAMES.map((name) => sample(name).kind))).toEqual(new Set(Object.keys(SCHEMAS)));
});

test.each(SAMPLE_NAMES)('the stored %s meets the JSON Schema, and opens', (name) => {
  expect(isValid(sample(name)), JSON.stringify(isValid.errors)).toBe(true);
  const document = readResult(samplePath(name));
  expect(document).toMatchObject(sample(name));
  expect(document).toEqual(migrateDocument(sample(name)));
  for (const render of [renderTerminal, renderMarkdown, renderCsv]) {
    expect(render(document).trim().split('\n').length).toBeGreaterThan(1);
    expect(render(document)).not.toMatch(/NaN|undefined|\[object/);
  }
});

test('documents made today meet it', async () => {
  const options = { model: 'arena', trials: 3, workers: 1, sweep: { ai: ['classic', 'robust'] }, expect: ['kills>=0'] };
  const [first, second] = [await run({ ...options, seed: 1 }), await run({ ...options, seed: 2 })];
  for (const document of [first, await replay(first, { trial: 0 }), compareRuns(first, second)]) {
    expect(isValid(JSON.parse(JSON.stringify(document))), JSON.stringify(isValid.errors)).toBe(true);
  }
});

test('it allows the fields that a later release may add', () => {
  for (const name of SAMPLE_NAMES) expect(isValid({ ...sample(name), later: 1 })).toBe(true);
  expect(readFileSync('dist/document.schema.json', 'utf8')).not.toContain('"additionalProperties": false');
});

test('it refuses damage and other formats', () => {
  const damaged = sample('run-dice');
  damaged.results[0].metrics.score.mean = 'high';
  for (const document of [damaged, { ...sample('count'), format: 2 }, { ...sample('count'), kind: 'hand' }]) {
    expect(isValid(document)).toBe(false);
  }
});
