import { join } from 'node:path';
import { expect, test } from 'vitest';
import { formGame } from '../../../bench/own/coverage/balance.ts';
import { scratch } from '../../../cli/testing/shufflekit.ts';
import { renderTerminal } from '../../../reports/index.ts';
import { defineGame, run, tournament } from '../../index.ts';

/** Each seat shows its bot's name, and `payoffs` judges the names and one roll. */
function showGame(names, payoffs, { players = 2, ...more } = {}) {
  return defineGame({
    name: 'show',
    players,
    start: (_, random) => ({ shown: [], roll: random.float() }),
    turn: ({ shown }) => shown.length,
    moves: () => names,
    step: ({ shown }, name) => void shown.push(name),
    isOver: ({ shown }) => shown.length === players,
    payoffs,
    bots: Object.fromEntries(names.map((name) => [name, () => name])),
    ...more,
  });
}
const ladder = (more) => showGame(['a', 'bb', 'ccc'], ({ shown }) => shown.map((it) => it.length), more);
const play = (model, bots, more = {}) => tournament({ model, bots, trials: 100, seed: 1, ...more });

test('ratings hold the Elo points that the game was built from', async () => {
  const truth = { strong: 200, fair: 0, weak: -200 };
  const { ratings, matchups } = await play(formGame(truth), 'weak,strong,fair', { trials: 1000, confidence: 0.999 });
  expect(ratings.map(({ bot, tied }) => [bot, tied])).toEqual(Object.keys(truth).map((bot) => [bot, []]));
  for (const { bot, low, high } of ratings)
    expect([low < truth[bot], truth[bot] < high, high - low < 60]).not.toContain(false);
  expect(matchups[0]).toMatchObject({ bots: ['weak', 'strong'], significant: true });
  expect(matchups[0].score.mean).toBeCloseTo(1 / 11, 1);
});

test('a deal counts once, however many seatings and pairings share it', async () => {
  // One coin decides every play of `a`, and the others draw. So `a` is rated on 400 coins, whoever else plays.
  const model = showGame([...'abcd'], ({ shown, roll }) => shown.map((it) => (it === 'a' ? roll - 0.5 : 0)));
  const { ratings, matchups } = await play(model, 'a,b,c,d', { trials: 400 });
  const coins = 1.96 * Math.sqrt(0.25 / 400);
  expect((matchups[0].score.high - matchups[0].score.low) / 2 / coins).toBeCloseTo(1, 1);
  const { low, high } = ratings.find(({ bot }) => bot === 'a');
  // A share near a half moves the logit four times as far, and three quarters of the gap are above the average.
  expect((high - low) / 2 / ((coins * 4 * 0.75 * 400) / Math.LN10)).toBeCloseTo(1, 1);
});

test('seatings share the luck, so an edge of the seat favours no bot', async () => {
  const model = showGame(['a', 'b'], ({ roll }) => [0.7, roll]);
  const document = await play(model, ['a', 'b']);
  expect(document.matchups[0]).toMatchObject({ score: { mean: 0.5 }, significant: false });
  expect(document.ratings[0].tied).toHaveLength(1);
  const { results } = await run({ model, trials: 100, seed: 1 });
  expect(document.seats[0]).toMatchObject({ score: { mean: results[0].metrics['winner.0'].mean }, significant: true });
});

test.each([1, 2, 4])('a bot that always wins has a finite rating, at %i seats', async (players) => {
  const { ratings, seats } = await play(ladder({ players }), 'a,bb,ccc');
  expect(ratings.map(({ bot, score }) => [bot, score.mean])).toEqual([
    ['ccc', 1],
    ['bb', 0.5],
    ['a', 0],
  ]);
  expect(ratings[0].low).toBeGreaterThan(ratings[1].rating);
  expect(ratings[0].high).toBeLessThan(3000);
  expect(seats).toHaveLength(players > 1 ? players : 0);
  for (const { score } of seats) expect(score.mean).toBeCloseTo(1 / players, 10);
});

test('a ring of wins is named', async () => {
  const beats = { rock: 'scissors', paper: 'rock', scissors: 'paper' };
  const model = showGame(Object.keys(beats), ({ shown: [a, b] }) => [+(beats[a] === b), +(beats[b] === a)]);
  const text = renderTerminal(await play(model, Object.keys(beats)), { columns: 200 });
  expect(text).toContain('rock beats scissors beats paper beats rock');
  expect(text).toContain('rock, paper and scissors cannot be told apart');
});

test('plays that are cut off earn nothing', async () => {
  const model = ladder({ maxSteps: 2, isOver: ({ shown, roll }) => shown.length === 2 && roll < 0.9 });
  const document = await play(model, 'a,ccc', { targetError: 0.2, expect: ['score.ccc>0.5'] });
  expect(document).toMatchObject({
    doubt: expect.stringContaining('cut off at maxSteps'),
    ratings: [{ tied: ['a'] }, { tied: ['ccc'] }],
    matchups: [{ significant: false }],
    targets: [{ reached: false }],
    expectations: [{ verdict: 'inconclusive' }],
  });
});

test('a broken invariant and a throw name their seats', async () => {
  const isBad = ({ shown }) => shown.join() === 'bb,ccc';
  const { violations } = await play(ladder({ invariants: { calm: (state) => !isBad(state) } }), 'a,bb,ccc');
  expect(violations).toMatchObject([{ invariant: 'calm', firstTrial: 0, step: 2, seats: ['bb', 'ccc'] }]);
  const model = ladder({ payoffs: (state) => (isBad(state) ? state.missing.scores : [0, 0]) });
  await expect(play(model, 'a,bb,ccc')).rejects.toThrow('trial 0 at seats=["bb","ccc"] failed: payoffs() threw');
});

test('it stops at a target, and goes on from a checkpoint of the same bots', async () => {
  const [model, checkpoint] = [formGame({ a: 50, b: 0, c: -50 }), join(scratch(), 'progress.json')];
  await play(model, 'a,b', { checkpoint });
  await expect(play(model, 'a,c', { checkpoint })).rejects.toThrow('another experiment');
  const resumed = await play(model, 'a,b', { checkpoint, trials: undefined, targetError: { rating: 15 } });
  expect(resumed).toMatchObject({ targets: [{ metric: 'rating', reached: true }], timing: { resumedTrials: 100 } });
  expect(resumed.ratings[0].high - resumed.ratings[0].rating).toSatisfy((error) => error > 13 && error <= 15);
  expect(resumed.ratings).toEqual((await play(model, 'a,b', { trials: resumed.trials })).ratings);
});

test.each([
  [{ bots: 'a,cc' }, 'unknown bot "cc"'],
  [{ bots: 'a' }, 'takes 2 to 20 bots'],
  [{ bots: 'a, a' }, 'named twice'],
  [{ params: { bot: 'a' } }, 'sets bot itself'],
  [{ model: ladder({ bots: { a: () => 'a', bb: ({ shown }) => shown.fill('') && 'bb' } }) }, '"bb" changes the game'],
  [{ model: 'poker' }, 'needs a game with payoffs'],
  [{ model: ladder({ players: 11 }) }, 'up to 10 players'],
])('%j is refused', (options, message) => expect(play(ladder(), 'a,bb', options)).rejects.toThrow(message));
