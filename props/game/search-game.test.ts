import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { breadthFirst, PLANTED, showsBug } from '../../bench/own/games/planted.ts';
import { scratch } from '../../cli/testing/shufflekit.ts';
import { createRandom } from '../../sim/core/random/random.ts';
import { defineGame } from '../../sim/game/define-game.ts';
import { checkHere } from '../check-here.ts';
import { checkMoves } from './check-moves.ts';
import { expeditionsOf } from './game-pool.ts';

const counter = {
  name: 'counter',
  maxSteps: 12,
  start: () => ({ up: 0, down: 0 }),
  moves: () => ['up', 'down', 'wait'],
  step(state, move) {
    if (move !== 'wait') state[move]++;
  },
};
const gameOf = (changes) => defineGame({ ...counter, ...changes });
const search = (changes, options) => checkHere(gameOf(changes), { seed: 1, runs: 200, states: 0, ...options });
const FEW_UPS = { invariants: { 'few ups': ({ up }) => up < 3 } };

// `npm run bench:games` hunts them all, from many seeds.
test.each(['maze', 'combination', 'undo'])('the bug in %s is found and shrunk to the shortest', async (name) => {
  const planted = PLANTED.find(({ model }) => model.name === name);
  const { moves, luck } = (await checkHere(planted.model, { seed: 1, runs: 20_000, states: 0 })).properties[0].failure;
  expect(showsBug(planted.model.game, moves, createRandom(luck.seed, luck.trial))).toBe(true);
  expect(moves).toHaveLength(breadthFirst(planted).shortest);
});

test('each invariant is a property, and a failure tells what each move changed', async () => {
  const invariants = { ...FEW_UPS.invariants, 'no debt': ({ down }) => down >= 0, 'never level': ({ up }) => up > 0 };
  const { properties } = await search({ invariants });
  expect(properties.map(({ name, status, counterexample }) => [name, status, counterexample])).toEqual([
    ['few ups', 'failed', '["up", "up", "up"]'],
    ['no debt', 'passed', null],
    ['never level', 'failed', '[]'],
  ]);
  expect(properties[0].failure.story.at(-1)).toEqual({
    step: 3,
    move: 'up',
    changes: ['up 2 → 3'],
    broke: ['few ups'],
  });
});

test('luck is searched and shrunk too, even that of Math.random', async () => {
  const step = ({ up }, move) => ({ up: up + Number(move === 'up' && Math.random() < 0.4) });
  const { moves, luck } = (await search({ ...FEW_UPS, step })).properties[0].failure;
  expect([moves, luck.matters]).toEqual([['up', 'up', 'up'], true]);
  await expect(checkMoves(gameOf({ ...FEW_UPS, step }), moves, luck)).rejects.toThrow('"few ups" failed');
});

test("a user's bot finds what the search cannot see", async () => {
  const changes = {
    start: () => ({ right: 0 }),
    moves: () => Array.from({ length: 20 }, (_, digit) => digit),
    step: ({ right }, digit) => ({ right: digit === (7 * right) % 20 ? right + 1 : 0 }),
    observe: () => ({}),
    invariants: { shut: ({ right }) => right < 6 },
  };
  expect((await search(changes, { runs: 50 })).properties[0].status).toBe('passed');
  const bots = { insider: ({ right }) => (7 * right) % 20 };
  expect((await search({ ...changes, bots }, { runs: 50 })).properties[0].failure.moves).toEqual([0, 7, 14, 1, 8, 15]);
});

/** Changes by which `culprit` meets with `fault` after two ups. */
const faulty = (culprit, fault) => ({
  isOver: ({ up }) => culprit === 'outcome' && up === 2,
  [culprit](state, move) {
    const result = counter[culprit]?.(state, move);
    if (state.up === 2) fault();
    return result ?? state;
  },
});

test.each(['step', 'moves', 'observe', 'outcome'])('a throw in %s is found and shrunk', async (culprit) => {
  const [{ name, failure }] = (await search(faulty(culprit, () => JSON.parse('{')))).properties;
  expect([name, failure.moves]).toEqual(['never throws or hangs', ['up', 'up']]);
  expect(failure.message).toMatch(`${culprit}() threw at step 2: SyntaxError`);
});

test('a hang is found and shrunk', async () => {
  // Waits, so that it costs no processor time.
  const hang = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  const { properties, game } = await search(faulty('step', hang), { timeout: 1 });
  const message = 'step() was still running after 1 s, at step 2';
  expect(properties[0].failure).toMatchObject({ reason: 'hung', moves: ['up', 'up'], message });
  expect(game.haltedBy).toBe('hung');
});

test.each(['start', 'step'])('an invariant has not passed when %s always throws', async (name) => {
  const { properties } = await search({ ...FEW_UPS, [name]: () => JSON.parse('') });
  expect(properties.map(({ status }) => status)).toEqual(['inconclusive', 'failed']);
});

test("an invariant's message is that of the shrunk play", async () => {
  const { properties } = await search({ invariants: { few: ({ up, down }) => up < 3 || `${up} up, ${down} down` } });
  expect(properties[0].failure.message).toBe('3 up, 0 down');
});

test('a pass says what it saw', async () => {
  const { coverage } = (await search({ maxSteps: 3 })).game;
  // The pairs of whole numbers that add up to 3 or less.
  expect(coverage).toMatchObject({ plays: 200, longestPlay: 3, observations: 10, movesOffered: 3, neverPlayed: [] });
  expect(coverage.ranges[0]).toEqual({ name: 'up', least: 0, most: 3 });
  expect((await search({ maxSteps: 1 }, { runs: 1 })).game.coverage.neverPlayed).toHaveLength(2);
});

test('a stored play is tried first, and is said to be stale once a move of it is illegal', async () => {
  const store = scratch();
  await search(FEW_UPS, { store });
  expect(JSON.parse(readFileSync(join(store, readdirSync(store)[0]), 'utf8')).examples[0].moves).toEqual([
    'up',
    'up',
    'up',
  ]);
  const again = await search(FEW_UPS, { store, seed: 2 });
  expect(again.properties[0]).toMatchObject({ runs: 0, storedRuns: 1, failure: { fromStore: true } });
  const mended = await search({ ...FEW_UPS, moves: ({ up }) => (up < 2 ? ['up', 'wait'] : ['wait']) }, { store });
  expect(mended.properties[0]).toMatchObject({
    status: 'passed',
    stale: [{ problem: 'move 3, up, is not legal: moves() gives wait' }],
  });
});

test('a game or a bot that breaks the contract is refused', async () => {
  let starts = 0;
  await expect(search({ start: () => ({ up: starts++, down: 0 }) })).rejects.toThrow(
    'start() led to another state at step 0',
  );
  await expect(search({ moves: ({ up }) => (up === 1 ? new Array(++starts).fill('up') : ['up']) })).rejects.toThrow(
    /gave other moves at step 1/,
  );
  await expect(search({ bots: { lost: () => 'left' } })).rejects.toThrow(
    'the bot "lost" chose an illegal move at step 1',
  );
  await expect(search({ moves: () => ['up', () => {}] })).rejects.toThrow('not plain data (a function) at step 0');
});

test('checkMoves gives the state, and warns of a move that is not legal', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const result = await checkMoves(gameOf(FEW_UPS), ['up', 'left', 'up']);
  expect([result.state, result.steps]).toEqual([{ up: 1, down: 0 }, 1]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('move 2, left, is not legal'));
  warn.mockRestore();
});

test("expeditions follow Luby's sequence, and a seed can begin at any of them", () => {
  const all = [...expeditionsOf('s', 125_000)];
  expect(all.map(({ plays }) => plays / 10_000)).toEqual([1, 1, 2, 1, 1, 2, 4, 0.5]);
  expect([...expeditionsOf('s/6', 45_000)]).toEqual(all.slice(6));
});
