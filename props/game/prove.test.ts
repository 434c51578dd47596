import { expect, test } from 'vitest';
import ticTacToe from '../../bench/own/peers/tic-tac-toe.ts';
import { scratch } from '../../cli/testing/shufflekit.ts';
import { defineGame } from '../../sim/game/define-game.ts';
import { checkHere } from '../check-here.ts';
import { checkMoves } from './check-moves.ts';

const dial = {
  name: 'dial',
  start: () => ({ n: 0 }),
  moves: () => [1, 3],
  step: ({ n }, by) => ({ n: (n + by) % 10 }),
};
const gameOf = (changes) => defineGame({ ...dial, ...changes });
const prove = (changes, options) => checkHere(gameOf(changes), { seed: 1, runs: 3, ...options });
const verdicts = ({ properties }) => properties.map((it) => it.failure?.reason ?? (it.proved ? 'proved' : it.status));
const SMALL = { invariants: { small: ({ n }) => n < 10 } };

test('tic-tac-toe is proved over its 5,478 states', async () => {
  const proof = await checkHere(ticTacToe, { seed: 1, runs: 3 });
  expect([proof.states, verdicts(proof)]).toEqual([5478, ['proved']]);
});

test('a goal has its shortest witness or is unreachable, and without the graph it is only not found', async () => {
  const rules = {
    ...SMALL,
    goals: { seven: ({ n }) => n === 7, ten: ({ n }) => n === 10 },
    alwaysReachable: ['seven'],
  };
  const proof = await prove(rules);
  expect([proof.states, verdicts(proof)]).toEqual([10, ['proved', 'proved', 'unreachable', 'proved']]);
  expect(proof.properties[1].witness).toMatchObject({ moves: [1, 3, 3], shortest: true });
  const search = await prove(rules, { states: 9 });
  expect([search.states, verdicts(search)]).toEqual([undefined, ['passed', 'passed', 'notFound', 'inconclusive']]);
  expect(search.game.noProof).toContain('over 9 states');
});

test('luck of one in a million million is found, stored and replayed', async () => {
  const rules = {
    moves: undefined,
    step: ({ n }, _, random) => ({ n: random.substream('loot').chance(1e-3) ? n + 1 : 0 }),
    isOver: ({ n }) => n === 4,
    invariants: { 'no streak': ({ n }) => n < 4 },
  };
  const store = scratch({});
  const { failure } = (await prove(rules, { store })).properties[0];
  expect(failure.story.map(({ changes }) => changes[0])).toEqual(['n 0', 'n 0 → 1', 'n 1 → 2', 'n 2 → 3', 'n 3 → 4']);
  await expect(checkMoves(gameOf(rules), failure.moves, failure.luck)).rejects.toThrow('"no streak" failed');
  expect((await prove(rules, { store, seed: 2, states: 0 })).properties[0].failure.fromStore).toBe(true);
});

test.each([
  ['wanders for ever', { moves: ({ n }) => (n < 0 ? ['wait'] : ['up', 'jump']) }, 'falsified'],
  ['jams', { moves: ({ n }) => (n < 0 ? [] : ['up', 'jump']) }, 'falsified'],
  ['is sure to die, though by luck not at once', { moves: ({ n }) => (n < 0 ? ['sink'] : ['up', 'jump']) }, 'proved'],
])('a player in a pit who %s', async (_, changes, verdict) => {
  const steps = { up: (n) => n + 1, jump: (n) => (n === 2 ? -1 : n), wait: (n) => n };
  const pit = {
    step: ({ n }, move, random) => ({ n: move === 'sink' ? n - random.int(0, 1) : steps[move](n) }),
    isOver: ({ n }) => n === 4 || n === -2,
    goals: { top: ({ n }) => n === 4 },
    alwaysReachable: ['top'],
  };
  const proof = await prove({ ...pit, ...changes }, { filter: ['stays'] });
  expect(verdicts(proof)).toEqual([verdict]);
  expect(proof.properties[0].failure?.moves).toEqual(verdict === 'proved' ? undefined : ['up', 'up', 'jump']);
});

test("a game's own maxSteps bounds a proof, and the default one forbids it", async () => {
  const counter = { ...SMALL, moves: () => [1], step: ({ n }) => ({ n: n + 1 }) };
  const proof = await prove({ ...counter, maxSteps: 9, goals: { one: ({ n }) => n === 1 }, alwaysReachable: ['one'] });
  expect([proof.states, proof.game.provedWithin, verdicts(proof)]).toEqual([
    10,
    9,
    ['proved', 'proved', 'inconclusive'],
  ]);
  expect(verdicts(await prove({ ...counter, maxSteps: 10 }))).toEqual(['falsified']);
  expect((await prove({ ...counter, invariants: {} })).game.noProof).toContain('after 1,000 steps');
});

test('there is no proof where a play disagrees with the graph, or the setup is drawn', async () => {
  // The key leaves out the last 12 moves, and only the bot knows the code.
  const lock = {
    start: () => ({ typed: '' }),
    moves: () => ['0', '1', '2', '3', '4', '5'],
    step: ({ typed }, key) => ({ typed: (typed + key).slice(-12) }),
    key: () => 'shut',
    invariants: { shut: ({ typed }) => typed !== '012345012345', short: ({ typed }) => typed.length < 13 },
    bots: { insider: ({ typed }) => String(typed.length % 6) },
    maxSteps: 12,
  };
  const search = await prove(lock, { runs: 100 });
  expect([search.states, verdicts(search)]).toEqual([undefined, ['falsified', 'passed']]);
  expect(search.game.noProof).toContain('a play settled "shut"');
  expect((await prove({ ...SMALL, prepare: () => Math.random() })).game.noProof).toContain(
    'prepare() makes random draws',
  );
});

test('a hang that only the graph meets fails, with its moves', async () => {
  function step({ n }, _, random) {
    if (n === 1 && random.chance(1e-9)) for (;;);
    return { n: 1 };
  }
  const { properties } = await prove({ step, maxSteps: 5 }, { timeout: 0.1 });
  expect(properties[0].failure).toMatchObject({ reason: 'hung', moves: [1, 1] });
});
