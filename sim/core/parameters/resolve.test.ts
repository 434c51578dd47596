import { expect, test } from 'vitest';
import { z } from 'zod';
import { resolvePoints } from '../../jobs/run/plan/resolve-points.ts';

const weapon = z.object({ name: z.string(), damage: z.int().min(0).default(5) });
const model = {
  name: 'armoury',
  params: z.object({
    weapons: z.array(weapon).prefault([{ name: 'knife' }, { name: 'bow', damage: 9 }]),
    span: z.tuple([z.number(), z.string()]).default([1, 'a']),
    prices: z.record(z.string(), z.number()).default({ axe: 3 }),
  }),
};

test('an item of a list, a tuple or a map is set alone, and read as its own type', () => {
  const { points, changed } = resolvePoints(model, { 'Weapons.1.DAMAGE': '12', 'span.1': '007', 'prices.bow': '4' });
  expect(points[0]).toEqual({
    weapons: [
      { name: 'knife', damage: 5 },
      { name: 'bow', damage: 12 },
    ],
    span: [1, '007'],
    prices: { axe: 3, bow: 4 },
  });
  expect(changed).toEqual(['weapons.1.damage', 'span.1', 'prices.bow']);
});

test('an item is swept inside a list that is set, and no point changes another', () => {
  const { points, swept } = resolvePoints(model, { weapons: [{ name: 'sling' }] }, { 'weapons.0.damage': '1..2' });
  expect(points.map(({ weapons }) => weapons)).toEqual([1, 2].map((damage) => [{ name: 'sling', damage }]));
  expect(swept).toEqual(['weapons.0.damage']);
});

test.each([
  ['weapons.2.damage', '1', 'weapons has 2 items, numbered from 0'],
  ['weapons.bow.damage', '1', 'items are numbered, as in weapons.0'],
  ['weapons.0.damge', '1', 'Did you mean "weapons.0.damage"?'],
  ['weapons.0.damage', '-1', 'weapons.0.damage must be at least 0'],
  ['weapons.0.constructor', '1', 'unknown parameter'],
])('%s=%s is refused', (name, value, message) => {
  expect(() => resolvePoints(model, { [name]: value })).toThrow(message);
});
