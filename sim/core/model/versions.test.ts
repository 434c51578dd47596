import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { replay } from '../../jobs/run/replay.ts';
import { run } from '../../jobs/run/run.ts';
import { sensitivity } from '../../jobs/sensitivity/sensitivity.ts';
import { InputError } from '../input/errors.ts';
import { defineModel } from './model.ts';
import { asToday } from './versions.ts';

const first = defineModel({ name: 'die', version: '1', trial: (_, random) => ({ roll: random.int(1, 6) }) });
const second = defineModel({
  name: 'die',
  version: '2',
  earlierVersions: ['1'],
  prepare: (_params, _files, earlierVersion) => (earlierVersion === '1' ? 0 : 100),
  notes: (_params, _files, earlierVersion) => [`read as ${earlierVersion ?? 2}`],
  trial: (_, random, bonus) => ({ roll: bonus + random.int(1, 6) }),
});

test('a result replays under the version that made it', async () => {
  const result = await run({ model: first, trials: 5, seed: 'kept' });
  const replayed = await replay(result, { trial: 3, model: second });
  expect([replayed.modelVersion, replayed.contradictions]).toEqual(['1', undefined]);
  expect(replayed.outcome.roll).toBeLessThan(7);
  await expect(replay(result, { trial: 3, model: { ...second, earlierVersions: [] } })).rejects.toThrow(
    'another model',
  );
});

test('a checkpoint goes on under the version that began it, and a new run plays the newest', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'versions-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const kept = { seed: 'kept', checkpoint: join(folder, 'checkpoint.json') };
  await run({ ...kept, model: first, trials: 5 });
  const prepare = (_params, _files, earlierVersion) => {
    if (!earlierVersion) throw new InputError('no longer taken');
    return 0;
  };
  await expect(run({ model: { ...second, prepare }, trials: 10 })).rejects.toThrow('no longer taken');
  await run({ ...kept, model: { ...second, prepare }, trials: 10 });
  const { modelVersion, results, presentation } = await run({ ...kept, model: second, trials: 20 });
  expect([modelVersion, results]).toEqual(['1', (await run({ model: first, trials: 20, seed: 'kept' })).results]);
  expect(presentation.notes).toEqual(['read as 1']);
  expect((await run({ model: second, trials: 5 })).results[0].metrics.roll.min).toBeGreaterThan(100);
});

test('so does the checkpoint of a study', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'versions-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const params = z.object({ unused: z.number().default(0) });
  const asked = { vary: { unused: '0..1' }, metric: 'roll', trials: 2000, seed: 1, checkpoint: join(folder, 'c.json') };
  const begun = await sensitivity({ ...asked, model: { ...first, params } });
  const resumed = await sensitivity({ ...asked, model: { ...second, params } });
  expect(resumed).toMatchObject({ modelVersion: '1', timing: { resumedTrials: begun.trials } });
});

test("a file's hash stays, and a label is matched whole", () => {
  expect(['1', '1+abc', '12', 'abc'].map((stored) => asToday(second, stored))).toEqual(['2', '2+abc', '12', 'abc']);
});
