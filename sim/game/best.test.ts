import { expect, test } from 'vitest';
import ticTacToe from '../../bench/own/peers/tic-tac-toe.ts';
import pig from '../../examples/pig.ts';
import { InputError } from '../core/input/errors.ts';
import { createRandom, defineGame, run } from '../index.ts';
import { buildGraph } from './graph/graph.ts';
import { solve } from './graph/solve.ts';

const made = (rules) => defineGame({ name: 'made', hidden: 'nothing', ...rules });
const metricsOf = async (model, params = { bot: 'best' }) =>
  (await run({ model, exact: true, params })).results[0].metrics;

test('tic-tac-toe is a draw, and best never loses it', async () => {
  expect((await metricsOf(ticTacToe))['winner.draw'].mean).toBe(1);
  const { results } = await run({ model: ticTacToe, trials: 200, seed: 1, params: { seats: ['random', 'best'] } });
  expect(results[0].metrics['winner.0'].mean).toBe(0);
});

test('the first player wins Pig to 2 six times in seven', async () => {
  // Any roll but a 1 wins, so p = 5/6 + (1 - p)/6.
  expect((await metricsOf(pig, { bot: 'best', target: 2 }))['winner.0'].mean).toBeCloseTo(6 / 7, 13);
});

test('where waiting ties with the best move, best takes the quickest way', async () => {
  const corridor = made({
    start: () => 0,
    moves: () => ['wait', 'back', 'crawl', 'walk'],
    step: (at, move, random) => Math.max(0, at + { wait: 0, back: -1, crawl: +random.chance(0.1), walk: 1 }[move]),
    isOver: (at) => at === 20,
    payoffs: (at) => [at === 20 ? -5 : 0],
  });
  expect((await metricsOf(corridor)).steps).toMatchObject({ min: 20, max: 20 });
});

test('in a game that lasts maxSteps, best minds the steps that are left', async () => {
  // With n steps left, a die is worth keeping above 3.5, 4.25, and so on.
  const die = made({
    maxSteps: 3,
    start: () => 0,
    moves: () => ['keep', 'roll'],
    step: (face, move, random) => (move === 'roll' ? random.int(1, 6) : face),
    payoffs: (face) => [face],
  });
  expect((await metricsOf(die))['payoff.0'].mean).toBeCloseTo(14 / 3, 12);
});

test('on random games with loops, no other strategy does better against its own', () => {
  const [PLACES, ENDS] = [5, [-1, 0.25, 1]];
  for (let seed = 0; seed < 150; seed++) {
    const random = createRandom('loops', seed);
    const seatAt = Array.from({ length: PLACES }, () => random.int(0, 1));
    const target = () => random.int(0, random.chance(0.5) ? PLACES - 1 : PLACES + 2);
    const fork = (first = target()) => [first, random.chance(0.5) ? first : target()];
    const next = seatAt.map(() => [fork(), fork()]);
    const { game } = made({
      start: (_, luck) => luck.int(0, PLACES - 1),
      moves: (at) => (at < PLACES ? [0, 1] : []),
      step: (at, move, luck) => luck.pick(next[at][move]),
    });
    const [places, checked] = [[], { ...game, maxSteps: 4 * PLACES }];
    // The check against plays is tested with the graph, and would take most of this test's time.
    const watch = ({ isChecking }) => (isChecking ? 'unchecked' : undefined);
    const graph = buildGraph({ game: checked, params: {}, watch, visit: (_, __, { state }) => places.push(state) });
    const values = Float64Array.from(places, (at) => ENDS[at - PLACES] ?? 0);
    const picks = solve(
      graph,
      Uint8Array.from(places, (at) => seatAt[at]),
      values,
      1000,
    );
    for (let strategy = 0; strategy < 2 ** PLACES; strategy++) {
      for (const seat of [0, 1]) {
        const forks = next.map((moves, at) => moves[seatAt[at] === seat ? (strategy >> at) & 1 : picks[at]]);
        const worth = [...Array(PLACES).fill(0), ...ENDS];
        for (let round = 0; round < 400; round++)
          for (let at = 0; at < PLACES; at++) worth[at] = (worth[forks[at][0]] + worth[forks[at][1]]) / 2;
        const gain = Math.max(...seatAt.map((_, at) => (worth[at] - values[at]) * (seat ? -1 : 1)));
        if (gain > 1e-6) expect.fail(`seat ${seat} gains ${gain} in game ${seed}`);
      }
    }
  }
});

const duel = {
  players: 2,
  start: () => 0,
  turn: () => 0,
  moves: (at) => (at ? [] : [1, 2]),
  step: (_, move) => move,
  payoffs: (at) => [at, -at],
};
test.each([
  ['3 players', { players: 3, payoffs: () => [0, 0, 0] }],
  ['do not add up to a constant', { payoffs: (at) => [at, at] }],
  ['hidden information', { hidden: (at) => at }],
  ["hidden: 'nothing'", { hidden: undefined }],
  ['random.float is continuous', { step: (_at, _move, random) => 1 + random.float() }],
])('best refuses a game by name: %s', async (reason, change) => {
  for (const options of [{ exact: true }, { trials: 2 }]) {
    const error = await run({ model: made({ ...duel, ...change }), params: { bot: 'best' }, ...options }).catch(
      (it) => it,
    );
    expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(reason)]);
  }
});
