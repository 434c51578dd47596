import { expect, test } from 'vitest';
import * as bench from '../../../bench/index.ts';
import * as props from '../../../props/index.ts';
import { testProps } from '../../../props/vitest.ts';
import * as reports from '../../../reports/index.ts';
import * as arena from '../../engines/arena/index.ts';
import * as path from '../../engines/path/index.ts';
import * as poker from '../../engines/poker/index.ts';
import * as sim from '../../index.ts';

const { FlowField, Pathfinder } = path;
const grid = path.createGrid(2, 2);
const cell = { x: 0, y: 0 };
const HAND = 'Ah Kh Qh Jh Th';
const functions = {
  ...{ ...sim, ...poker, ...path, ...arena, ...props, ...bench, ...reports, testProps },
  Pathfinder: (options) => new Pathfinder(grid, options),
  FlowField: (options) => new FlowField(grid, options),
  'world.findPath': (options) => arena.createWorld().findPath(cell, cell, options),
};

// The function, one of its options, the arguments before the options, and the options that it needs.
test.each([
  ['run', 'trials', [], { model: 'rpg' }],
  ['tune', 'goal', [], { model: 'rpg' }],
  ['sensitivity', 'metric', [], { model: 'rpg' }],
  ['replay', 'trial', [{}]],
  ['findPaths', 'check'],
  ['checkLevels', 'walls'],
  ['judgeHands', 'wild'],
  ['countCategories', 'jokers'],
  ['solvePaytable', 'hand'],
  ['auditDealer', 'deals'],
  ['defineModel', 'invariants'],
  ['defineGame', 'invariants', [], { name: 'g' }],
  ['defineArena', 'invariants', [], { name: 'a' }],
  ['definePaytable', 'jokers'],
  ['calculateEquity', 'board', ['AA vs KK']],
  ['countHands', 'jokers'],
  ['parseRange', 'game', ['AA']],
  ['parseRules', 'wild'],
  ['pokerValue', 'deck', [HAND, '']],
  ['showdown', 'wild', [HAND]],
  ['parseMap', 'cellSize', ['..']],
  ['filesOfMap', 'level', ['..']],
  ['findPath', 'bodySize', [grid, cell, cell]],
  ['Pathfinder', 'algorithm'],
  ['FlowField', 'moves'],
  ['createWorld', 'seed', [{}]],
  ['createWorld', 'zombies'],
  ['world.findPath', 'radius'],
  ['runProps', 'runs'],
  ['testProps', 'store', [{}]],
  ['checkMoves', 'params', [{}, []]],
  ['modelLaws', 'trials', [sim.rpg]],
  ['anyCard', 'jokers'],
  ['anyCards', 'maxLength'],
  ['anyGrid', 'maxWidth'],
  ['anyPathQuery', 'maxWidth'],
  ['runBench', 'seconds'],
  ['compareBench', 'threshold'],
  ['checkCounts', 'update'],
  ['renderHtml', 'title', [[]]],
  ['renderTerminal', 'columns', [[]]],
])('%s refuses a misspelt %s', async (name, option, before = [], needed = {}) => {
  const misspelt = option.slice(0, -2) + option.at(-1) + option.at(-2);
  const call = async () => functions[name](...before, { ...needed, [misspelt]: 1 });
  await expect(call()).rejects.toThrow(`"${misspelt}". Did you mean "${option}"?`);
});

test('a generated hand or scenario still serves as options', () => {
  const [hand] = props.fc.sample(props.anyHand(), { numRuns: 1, seed: 1 });
  const [scenario] = props.fc.sample(props.anyScenario(), { numRuns: 1, seed: 1 });
  expect(poker.pokerValue(hand.cards, hand.wild, hand).best).toHaveLength(5);
  expect(poker.parseRules(hand).deck).toBe(hand.deck);
  expect(arena.createWorld(scenario.params, scenario).tick).toBe(0);
});
