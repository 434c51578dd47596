import { expect, test } from 'vitest';
import { draftGame } from '../../../bench/own/coverage/balance.ts';
import { renderTerminal } from '../../../reports/index.ts';
import { defineGame, run } from '../../index.ts';

const PLAIN = { a: 2, b: 2, c: 2, d: 2, crown: 2 };
const byMove = (model, more = {}) => run({ model, by: 'move', trials: 1000, seed: 1, ...more });
const verdictsOf = ({ results }) =>
  results[0].moves.flatMap(({ move, verdict }) => (verdict ? `${move} ${verdict}` : []));

test('an overpowered card is named, and one that winners happen to hold is not', async () => {
  const options = { model: draftGame({ ...PLAIN, dragon: 8 }), params: { bot: 'vain' }, trials: 1000, seed: 1 };
  const document = await run({ ...options, by: 'move' });
  expect(verdictsOf(document)).toEqual(['dragon dominates']);
  expect(renderTerminal(document)).toContain('The move "dragon" dominates.');
  const { moves, ...own } = document.results[0];
  const crown = moves.find(({ move }) => move === 'crown');
  expect(crown.taken).toBe(crown.offered);
  expect(crown.effect.mean).toBeLessThanOrEqual(0);
  expect(moves.reduce((sum, { taken }) => sum + taken, 0)).toBe(own.metrics.steps.sum);
  expect(own).toEqual((await run(options)).results[0]);
});

test('a worthless card is named, and the others are not for gaining on it', async () => {
  expect(verdictsOf(await byMove(draftGame({ ...PLAIN, pebble: -4 })))).toEqual(['pebble neverWorthTaking']);
});

/** One choice, whose payoff may depend on a coin. */
function choiceGame(moves, payoff, more = {}) {
  return defineGame({
    name: 'choice',
    start: (_, random) => ({ roll: random.float(), paid: null }),
    moves: () => moves,
    step: (state, move) => ({ ...state, paid: payoff(move, state.roll) }),
    isOver: ({ paid }) => paid !== null,
    payoffs: ({ paid }) => [paid],
    ...more,
  });
}

test('a move that is only better on average does not dominate', async () => {
  const document = await byMove(
    choiceGame(['bet', 'pass'], (move, roll) => (move === 'bet' ? Math.sign(0.6 - roll) : 0)),
  );
  const [bet] = document.results[0].moves;
  expect(bet).toMatchObject({ move: 'bet', significant: true });
  expect([bet.effect.low < 0.2, 0.2 < bet.effect.high]).toEqual([true, true]);
  expect(verdictsOf(document)).toEqual([]);
});

test('the moment that is forced does not depend on how the deal turns out', async () => {
  // The bet is fair, but after a win the play goes on for long, with choices that do not matter.
  const model = defineGame({
    name: 'long win',
    start: (_, random) => ({ wins: random.chance(0.5), paid: 0, steps: 0 }),
    moves: ({ steps }) => (steps === 0 ? ['bet', 'pass'] : ['left', 'right']),
    step: ({ wins, paid, steps }, move) => ({ wins, paid: move === 'bet' ? (wins ? 1 : -1) : paid, steps: steps + 1 }),
    isOver: ({ wins, steps }) => steps === (wins ? 8 : 1),
    payoffs: ({ paid }) => [paid],
  });
  const { effect } = (await byMove(model)).results[0].moves.find(({ move }) => move === 'bet');
  expect(Math.abs(effect.mean)).toBeLessThan(0.15);
});

test('kind groups moves, and too many kinds ask for it', async () => {
  const moves = Array.from({ length: 1200 }, (_, size) => ({ type: size % 2 ? 'odd' : 'even', size }));
  const payoff = ({ size }, roll) => (size % 2) + roll;
  const { results } = await byMove(choiceGame(moves, payoff, { kind: ({ type }) => type }), { trials: 50 });
  expect(results[0].moves).toMatchObject([
    { move: 'odd', offered: 50 },
    { move: 'even', offered: 50 },
  ]);
  expect(results[0].moves[0].effect.mean).toBeCloseTo(1, 10);
  await expect(byMove(choiceGame(moves, payoff, { kind: () => ({}) }))).rejects.toThrow('kind() returned');
  await expect(
    byMove(
      choiceGame([...moves.keys()], () => 0),
      { trials: 20 },
    ),
  ).rejects.toThrow('Group them');
});

test('an invariant that only a forced move breaks withholds the verdicts', async () => {
  const more = { bots: { meek: () => 'pass' }, invariants: { modest: ({ paid }) => !paid } };
  const document = await byMove(
    choiceGame(['grab', 'pass'], (move) => +(move === 'grab'), more),
    { params: { bot: 'meek' } },
  );
  expect(document.results[0].moves[0].effect.doubt).toContain('violate "modest"');
  expect(verdictsOf(document)).toEqual([]);
});

test('a move that the bot shuns is not written off while it hides a jackpot', async () => {
  const step = (state, move, random) => ({ ...state, paid: move === 'save' ? 1 : 1e6 * random.chance(1e-5) });
  const model = choiceGame(['ticket', 'save'], null, { step, bots: { thrifty: () => 'save' } });
  const document = await byMove(model, { params: { bot: 'thrifty' }, trials: 300 });
  expect(document.results[0].moves[1].effect.doubt).toContain('1,000,000');
  expect(verdictsOf(document)).toEqual([]);
});

test('a kind that is good only with the right target gets no verdict under a bot that finds it', async () => {
  const spots = Array.from({ length: 30 }, (_, at) => `dig ${at}`);
  const pay = (move) => (move === 'sell' ? 5 : move === 'dig 17' ? 10 : 0);
  const more = { start: () => ({ paid: null }), hidden: 'nothing', kind: (move) => move.split(' ')[0] };
  const document = await byMove(choiceGame(['sell', ...spots], pay, more), { params: { bot: 'best' }, trials: 2000 });
  expect(document.results[0].moves[1]).toMatchObject({ move: 'dig', taken: 2000, significant: true });
  expect(verdictsOf(document)).toEqual([]);
});
