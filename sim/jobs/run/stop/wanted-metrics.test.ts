import { expect, test } from 'vitest';
import { renderTerminal } from '../../../../reports/index.ts';
import { run, tune, z } from '../../../index.ts';

const model = {
  name: 'firm',
  params: z.object({ risk: z.number().default(0.2) }),
  trial: ({ risk }, random) => ({ ending: random.chance(risk) ? 'bankrupt' : 'solvent', tags: [], risk }),
};
const asked = { model, seed: 1, trials: 1000, expect: ['ending.bankrupcy<1%'] };

test('a value that never came up passes nothing, unless the model lists it', async () => {
  const result = await run({ ...asked, targetError: { 'ending.bankrupcy': 0.1 } });
  expect(result).toMatchObject({ expectations: [{ verdict: 'inconclusive' }], targets: [{ reached: false }] });
  expect(renderTerminal(result, { columns: 300 })).toMatch(/never came up. Did you mean "bankrupt"\?.*categories/);
  const listing = { ...model, categories: () => ({ ending: ['bankrupcy'] }) };
  expect((await run({ ...asked, model: listing })).expectations[0].verdict).toBe('passed');
  await expect(run({ ...asked, expect: ['tags.bust<1%'] })).rejects.toThrow('unknown metric');
});

test('a value that came up at one point is real at all', async () => {
  const { expectations } = await run({ ...asked, sweep: { risk: [0, 0.5] }, expect: ['ending.bankrupt<1%'] });
  expect(expectations.map(({ verdict }) => verdict)).toEqual(['passed', 'failed']);
});

test('tune reaches nothing by such a value', async () => {
  const search = { model, seed: 1, trials: 50_000, vary: { risk: '0..1' }, targetError: 0.05 };
  expect((await tune({ ...search, goal: 'min:ending.bankrupcy' })).status).toBe('inconclusive');
  const constrained = await tune({ ...search, goal: 'ending.bankrupt=0.5', expect: ['ending.sold<5%'] });
  expect(constrained).toMatchObject({
    status: 'inconclusive',
    confirmed: [{ expectations: [{ verdict: 'inconclusive' }] }],
  });
  expect(renderTerminal(constrained)).toContain('"sold" never came up');
});
