import { expect, test } from 'vitest';
import { compareRuns, renderTerminal } from '../../../reports/index.ts';
import { sample } from '../../../reports/testing/samples.ts';
import { defineModel, run, z } from '../../index.ts';

const model = defineModel({
  name: 'made',
  params: z.object({
    shift: z.number().default(0),
    mirrored: z.boolean().default(false),
    label: z.string().default('a'),
  }),
  trial({ shift, mirrored, label }, random) {
    const draw = random.float();
    return { value: shift + (mirrored ? 1 - draw : draw), label };
  },
});
const runOf = (seed, params, options) => run({ model, trials: 50, seed, params, ...options });
const changeIn = (document, name) => document.changes.find(({ metric }) => metric === name);

test('independent means differ by the textbook interval, at the confidence of the first run', async () => {
  const [first, second] = [structuredClone(await runOf(1)), structuredClone(await runOf(2, {}, { confidence: 0.5 }))];
  Object.assign(first.results[0].metrics.value, { n: 1e6, mean: 10, standardDeviation: 300 });
  Object.assign(second.results[0].metrics.value, { n: 1e6, mean: 12, standardDeviation: 400 });
  const { difference, differs } = changeIn(compareRuns(first, second), 'value');
  // The standard errors are 0.3 and 0.4, so that of the difference is 0.5.
  expect(difference.low).toBeCloseTo(2 - 1.96 * 0.5, 4);
  expect(difference.high).toBeCloseTo(2 + 1.96 * 0.5, 4);
  expect(differs).toBe(true);
});

test('runs with one seed raise no more false alarms than they claim, even if their errors are opposed', async () => {
  let alarms = 0;
  for (let seed = 0; seed < 200; seed++) {
    const document = compareRuns(await runOf(seed), await runOf(seed, { mirrored: true }));
    expect(document.independent).toBe(false);
    alarms += Number(changeIn(document, 'value').differs);
  }
  // 10 are due. Treating the runs as independent would give about 33.
  expect(alarms).toBeLessThan(20);
  expect(alarms).toBeGreaterThan(2);
});

test('a label that one run never saw counts as zero there', async () => {
  const document = compareRuns(await runOf(1), await runOf(2, { label: 'b' }));
  expect(changeIn(document, 'label.a')).toMatchObject({ difference: { mean: -1 }, differs: true });
  expect(changeIn(document, 'label.b')).toMatchObject({ first: { n: 50, mean: 0 }, difference: { mean: 1 } });
  expect(document.settings).toEqual([{ name: 'label', first: 'a', second: 'b' }]);
});

test('sweeps are matched by their values, not by their order', async () => {
  const document = compareRuns(
    await runOf(1, {}, { sweep: { shift: [0, 10, 20] } }),
    await runOf(1, {}, { sweep: { shift: [20, 10] } }),
  );
  expect(document.changes.filter(({ metric }) => metric === 'value')).toMatchObject([
    { point: 'shift=10', difference: { mean: 0 } },
    { point: 'shift=20', difference: { mean: 0 } },
  ]);
  expect(renderTerminal(document)).toMatch(/No clear difference.*Left out: 1 point.*share a seed/s);
});

test('refuses what cannot be compared', async () => {
  const [made, swept] = [await runOf(1), await runOf(1, {}, { sweep: { shift: [1, 2] } })];
  expect(() => compareRuns(made, sample('run-poker'))).toThrow('different models');
  expect(() => compareRuns(made, swept)).toThrow('share no point');
  expect(() => compareRuns(made, sample('count'))).toThrow('second must be of the kind run');
});
