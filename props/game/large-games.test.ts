import { expect, test } from 'vitest';
import { scratch } from '../../cli/testing/shufflekit.ts';
import { defineGame } from '../../sim/game/define-game.ts';
import { checkHere } from '../check-here.ts';
import { checkMoves } from './check-moves.ts';

// A continuous draw rules out a proof, so all of these are searched.
const walk = {
  name: 'walk',
  maxSteps: 12,
  start: (_, random) => ({ x: 0, wind: random.float() }),
  moves: () => ['left', 'right'],
  step(state, move) {
    state.x += move === 'right' ? 1 : -1;
  },
  observe: ({ x }) => ({ x }),
};
const gameOf = (changes) => defineGame({ ...walk, ...changes });
const search = async (changes, options) =>
  (await checkHere(gameOf(changes), { seed: 1, runs: 100, ...options })).properties;
const NEAR = { invariants: { near: ({ x }) => x < 2 } };

test('a goal passes with a witness, and fails if it is not found', async () => {
  const goals = { east: ({ x }) => x === 3, far: ({ x }) => x === 13 };
  expect(await search({ goals, alwaysReachable: ['east'] })).toMatchObject([
    { name: 'east', status: 'passed', witness: { moves: ['right', 'right', 'right'], story: { length: 4 } } },
    { name: 'far', status: 'failed', runs: 100, failure: { reason: 'notFound' } },
    { name: 'east stays reachable', status: 'inconclusive' },
  ]);
  expect((await checkMoves(gameOf({ goals }), ['right', 'right', 'right'])).state.x).toBe(3);
});

test('nothing passes where no move was ever legal', async () => {
  const [near] = await search({ ...NEAR, moves: () => [] });
  expect(near).toMatchObject({ status: 'inconclusive', doubt: 'No move was ever legal' });
});

/** Each right answer leads on, and a wrong one ends the play. */
const quiz = {
  maxSteps: 200,
  moves: () => [0, 1],
  step(state, answer, random) {
    state.isOut = answer !== Number(Math.sin((state.x++) ** 2) > 0);
    state.wind = random.float() + Math.random();
  },
  isOver: ({ isOut }) => isOut,
  goals: { end: ({ x }) => x === 100 },
  progress: ({ x }) => x,
};

test('copies spare steps and change no find', async () => {
  const run = async (changes) => {
    let steps = 0;
    function step(...given) {
      steps++;
      quiz.step(...given);
    }
    const observe = ({ x, wind }) => ({ x, isWindy: wind > 1 });
    const [end] = await search({ ...quiz, observe, step, ...changes }, { runs: 5000, filter: ['end'] });
    return { runs: end.runs, moves: end.witness.moves, steps };
  };
  // A game with `close` is never copied.
  const [copied, replayed] = [await run({}), await run({ close() {} })];
  expect([copied.runs, copied.moves.length]).toEqual([replayed.runs, 100]);
  expect(copied.steps).toBeLessThan(replayed.steps);
});

test('what only a copy leads to is no find, and the goal is still found', async () => {
  const copy = (state) => ({ ...state, isCopy: true });
  const invariants = { genuine: ({ isCopy }) => !isCopy };
  const [genuine, end] = await search({ ...quiz, copy, invariants }, { runs: 800 });
  expect([genuine.status, end.status]).toEqual(['passed', 'passed']);
});

test('progress leads through a game in which nothing else can be seen', async () => {
  const blind = { ...quiz, observe: () => ({}), goals: { end: ({ x }) => x === 40 } };
  const options = { runs: 400, filter: ['end'] };
  expect((await search({ ...blind, progress: undefined }, options))[0].status).toBe('failed');
  expect((await search(blind, options))[0].witness.moves).toHaveLength(40);
});

test('an async game with an async bot is searched and shrunk, and each play is closed before the next', async () => {
  let open = 0;
  const changes = {
    ...NEAR,
    async start() {
      expect(open++).toBe(0);
      return { x: 0 };
    },
    moves: async () => walk.moves(),
    step: async (state, move) => walk.step(state, move),
    bots: { lefty: async () => 'left' },
    close: async () => void open--,
  };
  expect(await search(changes)).toMatchObject([{ failure: { moves: ['right', 'right'], story: { length: 3 } } }]);
  await expect(checkMoves(gameOf(changes), ['right', 'right'])).rejects.toThrow('x 1 → 2');
  expect(open).toBe(0);
});

test('a promise that is never kept is a hang', async () => {
  const step = (state, move) => (state.x === 2 ? new Promise(() => {}) : walk.step(state, move));
  expect((await search({ step }, { timeout: 0.3 }))[0].failure).toMatchObject({ reason: 'hung' });
});

test('a violation is reported though the game does not replay, with how often it came back', async () => {
  let plays = 0;
  const start = () => ({ x: plays++ % 7 === 2 ? 2 : 0 });
  const invariants = { ...NEAR.invariants, fine: () => true };
  const [near, fine] = await search({ start, invariants, moves: () => ['left'] });
  expect(near.failure.cameBack.times).toBeGreaterThan(0);
  expect(near.failure.cameBack.times).toBeLessThan(near.failure.cameBack.of);
  expect(fine).toMatchObject({ status: 'inconclusive', doubt: expect.stringContaining('does not replay') });
});

test('a cosmetic draw hides a bug from neither the store nor a pasted test', async () => {
  const dealt = (sparkles, moves) => ({
    maxSteps: 1,
    start(_, random) {
      for (let left = sparkles; left > 0; left--) random.float();
      return { x: 0, isBomb: random.float() < 0.02 };
    },
    moves,
    step: ({ isBomb }) => ({ x: isBomb ? 2 : 0, isBomb }),
    ...NEAR,
  });
  const [named, blind] = [({ isBomb }) => [isBomb ? 'bomb' : 'apple'], () => ['play']];
  const store = scratch();
  const [{ failure }] = await search(dealt(0, blind), { store, runs: 2000 });
  expect((await search(dealt(1, blind), { store, runs: 1 }))[0].failure.fromStore).toBe(true);
  await expect(checkMoves(gameOf(dealt(1, named)), ['bomb'], failure.luck)).rejects.toThrow('"near" failed');
  await checkMoves(gameOf(dealt(1, blind)), ['play'], failure.luck);
  await expect(checkMoves(gameOf(dealt(1, blind)), ['play'], { ...failure.luck, anyLuck: true })).rejects.toThrow(
    '"near" failed',
  );
});

test('a story gives the values that an invariant read, though the game does not observe them', async () => {
  const [{ failure }] = await search({
    start: (_, random) => ({ x: 0, wind: random.float(), table: { stacks: [5, 5], pot: 0 } }),
    step({ table }, move) {
      if (move === 'right') table.stacks[0]--;
    },
    invariants: { conserved: ({ table }) => table.stacks[0] + table.stacks[1] + table.pot === 10 },
  });
  expect(failure.values).toEqual(['table.stacks [ 4, 5 ]', 'table.pot 0']);
  expect(failure.story[1].changes).toEqual(['table.stacks [ 5, 5 ] → [ 4, 5 ]']);
});
