import { expect, test } from 'vitest';
import { createWorld } from '../../../sim/engines/arena/index.ts';
import { findPath, parseMap } from '../../../sim/engines/path/index.ts';
import { CATEGORIES, parseRange, pokerValue } from '../../../sim/engines/poker/index.ts';
import { anyCard, anyCards, anyGrid, anyHand, anyPathQuery, anyRange, anyScenario, fc } from '../../index.ts';

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });
const shrunk = (arbitrary, holds) => fc.check(fc.property(arbitrary, holds), { seed: 1 }).counterexample[0];

test('hands are legal, and reach every category even with no wild card', () => {
  const categories = (hands) => new Set(hands.map((hand) => pokerValue(hand.cards, hand.wild, hand).category));
  expect(categories(sample(anyHand(), 500))).toEqual(new Set(CATEGORIES));
  expect(categories(sample(anyCards(), 1000).map((cards) => ({ cards })))).toEqual(new Set(CATEGORIES.slice(1)));
});

test('cards keep to their deck, up to the whole of it', () => {
  expect(new Set(sample(anyCard({ deck: 'short', jokers: 1 }), 2000)).size).toBe(37);
  expect(new Set(sample(anyCards({ minLength: 52 }), 1)[0]).size).toBe(52);
  expect(() => anyCards({ minLength: 53 })).toThrow('minLength must be a whole number from 0 to 52');
});

test('every range parses', () => {
  for (const range of sample(anyRange(), 200)) expect(parseRange(range).length).toBeGreaterThan(0);
});

test('queries are found, unreachable and blocked', () => {
  const statuses = sample(anyPathQuery(), 200).map(({ map, from, to }) => findPath(parseMap(map), from, to).status);
  expect(new Set(statuses)).toEqual(new Set(['found', 'unreachable', 'blocked']));
});

test('hands, grids and scenarios shrink to what matters', () => {
  expect(shrunk(anyHand(), ({ cards }) => cards.length < 6)).toMatchObject({ wild: '', jokers: 0, deck: 'standard' });
  expect(shrunk(anyGrid(), (map) => !map.includes('#'))).toBe('#');
  const scenario = shrunk(anyScenario(), (it) => createWorld(it.params, it).zombies.length < 3);
  expect(Object.keys(scenario.params).sort()).toEqual(['dt', 'map', 'seconds', 'zombies']);
  expect(scenario.params.zombies).toEqual({ count: 3 });
});
