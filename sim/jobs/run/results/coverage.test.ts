import { expect, test } from 'vitest';
import { defineModel } from '../../../core/model/model.ts';
import { chunkComputer } from '../execute/compute-chunk.ts';
import { describeResults } from './results.ts';

const REPEATS = 2000;

/** For each estimate that `pick` names with its true value, the share of seeded repeats whose interval covers it. */
async function coverage(trial, points, trials, pick) {
  const model = defineModel({ name: 'known', trial });
  const covered = {};
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const { summaries } = await chunkComputer(model, { seed: `${repeat}`, points, files: {}, rows: false })({
      start: 0,
      end: trials,
    });
    const results = describeResults({ model, points, summaries, trials, confidence: 0.95 });
    for (const [name, [{ low, high }, truth]] of Object.entries(pick(results))) {
      covered[name] = (covered[name] ?? 0) + Number(low <= truth && truth <= high);
    }
  }
  return Object.entries(covered).map(([name, count]) => [name, count / REPEATS]);
}

test('95% intervals cover a mean, a proportion and paired differences 93.5% to 97% of the time', async () => {
  const trial = ({ sides }, random) => {
    const [a, b] = [random.int(1, sides), random.int(1, sides)];
    return { total: a + b, six: a === 6 };
  };
  const shares = await coverage(trial, [{ sides: 6 }, { sides: 8 }], 400, ([first, second]) => ({
    mean: [first.metrics.total, 7],
    proportion: [first.metrics.six, 1 / 6],
    'paired mean': [second.differences.total, 2],
    'paired proportion': [second.differences.six, 1 / 8 - 1 / 6],
  }));
  expect(shares).toHaveLength(4);
  expect(shares.filter(([, share]) => share < 0.935 || share > 0.97)).toEqual([]);
});

test.each([170, 3000])('they cover a 1-in-1,000 event at least 93.5% of the time, at %s trials', async (trials) => {
  const trial = (_, random) => ({ rare: random.int(1, 1000) === 1 });
  const [[, share]] = await coverage(trial, [{}], trials, ([{ metrics }]) => ({ rare: [metrics.rare, 0.001] }));
  expect(share).toBeGreaterThanOrEqual(0.935);
});
