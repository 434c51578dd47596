import { expect, test } from 'vitest';
import { castSpell, introduce, revive } from './index.ts';

const player = (changes) => Object.freeze({ name: null, level: 1, health: 50, mana: null, ...changes });

test('a player without a name is the Mighty Magician, and an empty name is still a name', () => {
  expect(introduce(player())).toBe('Mighty Magician');
  expect(introduce(player({ name: 'Merlin' }))).toBe('Merlin');
  expect(introduce(player({ name: '' }))).toBe('');
});

test('only the dead revive', () => {
  expect(revive(player({ health: 1 }))).toBeNull();
});

test.each([
  [9, null, null],
  [9, 7, 7],
  [10, null, 100],
  [10, 0, 100],
  [40, 250, 100],
])('reviving at level %s turns mana %s into %s', (level, before, after) => {
  expect(revive(player({ level, health: 0, mana: before }))).toEqual(player({ level, health: 100, mana: after }));
});

test.each([
  [{ level: 18, health: 123, mana: 30 }, 14, { mana: 16 }, 28],
  [{ mana: 14 }, 14, { mana: 0 }, 28],
  [{ mana: 13 }, 14, {}, 0],
  [{ mana: 0 }, 14, {}, 0],
  [{ mana: null }, 14, { health: 36 }, 0],
  [{ mana: null }, 51, { health: 0 }, 0],
])('%o casting for %s changes %o and deals %s', (before, cost, changes, damage) => {
  expect(castSpell(player(before), cost)).toEqual({ player: player({ ...before, ...changes }), damage });
});

test('a negative cost is refused', () => {
  expect(() => castSpell(player({ mana: 5 }), -1)).toThrow(/cost/);
});
