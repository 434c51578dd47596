import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { scratch } from '../../cli/testing/shufflekit.ts';
import { Columns } from '../core/stats/record/columns.ts';
import { summariesCodec } from '../core/stats/summary/codec.ts';
import { bucketsOf } from '../core/stats/summary/sketch.ts';
import { emptySummary } from '../core/stats/summary/summary.ts';
import { readCheckpoint } from './checkpoint.ts';

function summaryOf(values) {
  const columns = new Columns(1);
  for (const [trial, x] of values.entries()) columns.addOutcome({ x }, trial);
  return { ...emptySummary(), outcomes: columns.summarise() };
}

function sketchRead(values, sketch) {
  const summaries = summariesCodec.encode([summaryOf(values)]);
  summaries[0].outcomes[0][1].sketch = sketch;
  const path = join(scratch({ kept: JSON.stringify({ kind: 'checkpoint', summaries }) }), 'kept');
  const saved = readCheckpoint(path, z.object({ summaries: summariesCodec }), { points: [], hashWith: () => '' });
  return saved.summaries[0].outcomes.get('x').sketch;
}

test('a sketch of rounded values, as version 0.1.0 stored it, is exact only if rounding changed nothing', () => {
  const counts = [...new Map().set(7, 2).set(-3, 1)];
  expect(sketchRead([7, -3, 7], counts)).toEqual(summaryOf([7, -3, 7]).outcomes.get('x').sketch);
  const [bucket] = bucketsOf(sketchRead([2061, 2060], [[2060, 2]]));
  expect(bucket).toMatchObject({ value: 2060, count: 2, high: expect.closeTo(2062) });
  expect(() => sketchRead([1, 2], [[1, 'two']])).toThrow('is damaged at summaries.0');
});
