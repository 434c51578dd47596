import { expect, test } from 'vitest';
import { PACKAGE_VERSION } from '../../../host/installation.ts';
import { defineModel, z } from '../../../index.ts';
import { admit } from './membership.ts';

const model = defineModel({
  name: 'reader',
  params: z.object({ file: z.string(), size: z.int().max(9) }),
  files: ({ file }) => [file],
  trial: () => ({}),
});
const own = [{ model, version: 'abc', source: { url: 'own-bundle', path: 'reader.ts' } }];
const job = { seed: '1', points: [{ file: 'a.txt', size: 1 }], files: { 'a.txt': 'text' }, rows: false };
const announce = (changes) =>
  JSON.stringify({ shufflekit: PACKAGE_VERSION, model: 'reader', modelVersion: 'abc', job, ...changes });

test('a matching run is served from the worker’s own copy, whatever else the announcement holds', async () => {
  const admission = await admit(announce({ source: { url: 'their-bundle' } }), own);
  expect(admission).toEqual({ model: 'reader', source: own[0].source, job });
});

test.each([
  ['text that is no announcement', '{', /cannot read/],
  ['another shufflekit', announce({ shufflekit: '99.0.0' }), /needs "99.0.0"/],
  ['a path for a model', announce({ model: 'examples/dice.ts' }), /has no model/],
  ['another model version', announce({ modelVersion: 'abd' }), /is version abc/],
  ['parameters out of range', announce({ job: { ...job, points: [{ file: 'a.txt', size: 10 }] } }), /do not fit/],
  [
    'a file that was not sent',
    announce({ job: { ...job, points: [{ file: 'package.json', size: 1 }] } }),
    /did not send/,
  ],
])('%s is refused', async (_, text, reason) => {
  expect((await admit(text, own)).refusal).toMatch(reason);
});
