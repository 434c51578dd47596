import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../cli/testing/shufflekit.ts';
import { runDocumentSchema } from '../../core/documents/run.ts';
import { createRandom, defineModel, InputError, replay, run, z } from '../../index.ts';

const modelOf = (trial, rest = {}) => defineModel({ name: 'test', trial, ...rest });
const die = modelOf(({ sides }, random) => ({ face: random.int(1, sides) }), {
  params: z.object({ sides: z.int().min(2).default(6) }),
});
const only = async (options) => (await run({ seed: 's', ...options })).results[0];

test('a result is what a plain loop over the trials’ streams finds', async () => {
  const trial = (_, random) => {
    const size = random.int(-50, 5000);
    return {
      size,
      even: size % 2 === 0,
      sign: size < 0 ? 'minus' : 'plus',
      some: size > 4000 ? size : null,
      never: null,
      tags: ['a', 'a'],
    };
  };
  const plain = Array.from({ length: 777 }, (_, index) => trial({}, createRandom('s', index)));
  const sizes = plain.map(({ size }) => size);
  const negative = sizes.filter((size) => size < 0).length;
  const document = await run({
    model: modelOf(trial, { invariants: { positive: ({ size }) => size >= 0 } }),
    trials: 777,
    seed: 's',
  });
  expect(runDocumentSchema.parse(document)).toEqual(document);
  expect(document.results[0]).toMatchObject({
    counts: { sign: { plus: 777 - negative, minus: negative } },
    tallies: { tags: { a: 2 * 777 } },
    violations: [{ invariant: 'positive', count: negative, firstTrial: sizes.findIndex((size) => size < 0) }],
    metrics: {
      size: {
        mean: sizes.reduce((a, b) => a + b) / 777,
        min: Math.min(...sizes),
        minTrial: sizes.indexOf(Math.min(...sizes)),
        maxTrial: sizes.indexOf(Math.max(...sizes)),
      },
      even: { type: 'proportion', sum: plain.filter(({ even }) => even).length },
      some: { n: sizes.filter((size) => size > 4000).length },
      never: { n: 0, mean: null, low: null },
    },
  });
});

test('a batch model gives the same as its trials one by one, down to the trial numbers', async () => {
  const draws = (random, count) => Array.from({ length: count }, () => random.int(0, 999));
  const batch = {
    blockTrials: 64,
    tally: (_, random, count, tally) => draws(random, count).map((value) => tally('value', value, 1)),
    outcomes: (_, random, count) => draws(random, count).map((value) => ({ value })),
  };
  const values = Array.from({ length: 9 }, (_, block) => draws(createRandom('s', block), 64))
    .flat()
    .slice(0, 555);
  const { metrics } = await only({ model: defineModel({ name: 'batch', batch }), trials: 555 });
  expect(metrics.value).toMatchObject({
    n: 555,
    sum: values.reduce((a, b) => a + b),
    minTrial: values.indexOf(Math.min(...values)),
    maxTrial: values.indexOf(Math.max(...values)),
  });
});

test('the points of a sweep share their trials, so a pure shift has a difference of no width', async () => {
  const trial = ({ shift }, random) => ({ value: random.int(0, 1000) + shift, band: shift > 0 ? 'high' : 'low' });
  const model = modelOf(trial, { params: z.object({ shift: z.number().default(0) }) });
  const { results } = await run({ model, sweep: { shift: [0, 3] }, trials: 200 });
  expect(results[1].differences).toMatchObject({
    value: { paired: true, n: 200, mean: 3, low: 3, high: 3 },
    'band.high': { mean: 1 },
    'band.low': { mean: -1 },
  });
  expect(results[0].counts.band).toEqual({ low: 200, high: 0 });
});

test('labels and outcomes may have any name', async () => {
  const { counts } = await only({ model: modelOf(() => ({ constructor: '__proto__' })), trials: 5 });
  expect(JSON.stringify(counts)).toBe('{"constructor":{"__proto__":5}}');
});

describe('a target error', () => {
  test('stops near the count that theory gives, with the result of a run of that length', async () => {
    const stopped = await only({ model: die, targetError: { face: 0.02 } });
    const needed = (1.96 ** 2 * (35 / 12)) / 0.02 ** 2;
    expect(stopped.trials / needed).toBeGreaterThan(0.97);
    expect(stopped.trials / needed).toBeLessThan(1.15);
    expect(stopped).toMatchObject(await only({ model: die, trials: stopped.trials }));
  });

  test('waits for a jackpot that has not come up yet', async () => {
    const model = modelOf((_, random) => ({ payout: random.chance(1e-4) ? 1000 : 0 }));
    const { metrics } = await only({ model, targetError: { payout: 0.5 } });
    expect(metrics.payout.sum).toBeGreaterThanOrEqual(30_000);
  });

  test('bounds an event that never happens by the rule of about 3.7 / n', async () => {
    const { trials } = await only({ model: modelOf(() => ({ end: 'fine' })), targetError: { 'end.crash': 0.001 } });
    expect(trials).toBe(4000);
  });

  test('is reported as missed when the trials run out', async () => {
    expect((await run({ model: die, trials: 150, targetError: { face: 0.001 } })).targets[0].reached).toBe(false);
  });
});

test('an expectation passes only when the whole interval does', async () => {
  const model = modelOf((_, random) => ({ face: random.int(1, 6), unwalkable: random.float(), one: 1 }));
  const { expectations } = await run({ model, seed: 's', expect: ['face>=3', 'face >= 3.49', 'face<3', 'one<=100%'] });
  expect(expectations.map(({ verdict }) => verdict)).toEqual(['passed', 'inconclusive', 'failed', 'passed']);
  expect(expectations[3].constant).toBe(true);
});

test('a check waits for an outcome that is rarely named, but not for a misspelt value', async () => {
  const model = modelOf((_, random) =>
    random.chance(0.001) ? { kind: 'crit', bonus: random.int(1, 9) } : { kind: 'hit' },
  );
  expect((await only({ model, targetError: { bonus: 1 } })).metrics.bonus.n).toBeGreaterThanOrEqual(30);
  await expect(only({ model, expect: ['kind.crti<0.5'] })).rejects.toThrow(
    /"kind.crti" has not come up, but "kind.crit" has/,
  );
  await expect(only({ model, expect: ['kind.hit<=60'] })).rejects.toThrow(/Did you mean 60%/);
  await expect(only({ model, expect: ['nothing>1'] })).rejects.toThrow(/unknown metric/);
});

test('rows have every column even when an outcome turns up late, also in an extended run', async () => {
  const model = modelOf((_, { index }) => ({
    note: '="a,\nb"',
    ...(index > 0 && { late: -1 - index }),
    ...(index > 1 && { later: true }),
  }));
  const folder = scratch();
  const [rows, checkpoint] = [join(folder, 'rows.csv'), join(folder, 'saved')];
  for (const trials of [2, 3]) await only({ model, trials, rows, checkpoint });
  const note = `"'=""a,\nb"""`;
  expect(readFileSync(rows, 'utf8')).toBe(`trial,note,late,later\n0,${note},,\n1,${note},-2,\n2,${note},-3,true\n`);
});

test('an abort gives the finished trials, marked partial', async () => {
  const controller = new AbortController();
  const onProgress = ({ done }) => done >= 500 && controller.abort();
  const partial = await run({ model: die, seed: 's', trials: 1e12, signal: controller.signal, onProgress });
  expect(partial.partial).toBe(true);
  expect(partial.results[0]).toEqual(await only({ model: die, trials: 500 }));
});

test('a replay repeats the trial of an extreme, and refuses another model version', async () => {
  const result = await run({ model: die, sweep: { sides: [6, 5000] }, trials: 300 });
  const { max, maxTrial } = result.results[1].metrics.face;
  expect((await replay(result, { model: die, point: 1, trial: maxTrial })).outcome).toEqual({ face: max });
  await expect(replay(result, { model: { ...die, version: '2' }, trial: 0 })).rejects.toThrow(/another model version/);
  await expect(replay(result, { model: die, trial: 300 })).rejects.toThrow(/from 0 to 299/);
});

test.each([
  ['NaN', () => ({ ratio: 0 / 0 }), /trial 0 .*"ratio" is NaN/],
  ['a change of type', (_, random) => ({ end: random.chance(0.01) ? 'none' : 1 }), /"end" changed type/],
  ['too many strings', (_, random) => ({ id: String(random.float()) }), /"id" has over 10,000 distinct/],
  ['a map', () => ({ stats: { seen: new Map() } }), /"stats.seen" must be a number/],
  ['one name twice', () => ({ 'a.b': 1, a: { b: 2 } }), /two outcomes are both named "a.b"/],
  ['no object', () => 3, /must return an object/],
  ['a promise of no outcomes', async () => 3, /must return an object of outcomes/],
  ['a changed parameter', (params) => Object.assign(params, { seen: 1 }), /not extensible/],
])('%s ends the run with an error that says so', async (_, trial, message) => {
  await expect(run({ model: modelOf(trial), trials: 20_000, seed: 's' })).rejects.toThrow(message);
});

test.each([
  [{ trials: -5 }, /trials must be a whole number from 1 to 10,000,000,000,000/],
  [{ trials: 1e13 + 1 }, /trials must be/],
  [{ trails: 5 }, /Did you mean "trials"/],
  [{ params: { side: 4 } }, /Did you mean "sides"/],
  [{ params: { sides: 'six' } }, /sides must be a number, not "six"/],
  [{ sweep: { sides: '1..3' } }, /sides must be at least 2, not 1/],
  [{ confidence: 1 }, /confidence must be/],
  [{ expect: ['face=3'] }, /cannot read the expectation/],
  [{ targetError: { faces: 0.1 } }, /Did you mean "face"/],
  [{ rows: 'package.json/rows.csv' }, /cannot write/],
  [{ model: { ...die, invariant: {} } }, /Did you mean "invariants"/],
])('%o is refused', async (options, message) => {
  const error = await run({ model: die, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
