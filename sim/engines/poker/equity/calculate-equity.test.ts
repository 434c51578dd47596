import { expect, test } from 'vitest';
import { run } from '../../../jobs/run/run.ts';
import { calculateEquity } from './calculate-equity.ts';
import { HAND_ORDER } from './ranges/range-terms.ts';

test('the grid of random against random gives the order behind 15%, and the published equity of aces', () => {
  const { method, players } = calculateEquity('random vs random', { by: 'hand' });
  const ranked = players[0].grid.toSorted((a, b) => b.equity - a.equity);
  expect([method, players[0].hands.length]).toEqual(['exact', 1326]);
  expect(ranked.map(({ cards }) => cards)).toEqual(HAND_ORDER);
  // Computed with OMPEval.
  expect(ranked[0].equity).toBeCloseTo(0.85203713, 8);
  expect(ranked[0].probability).toBeCloseTo(6 / 1326, 12);
});

test('a sample is the one that the equity model plays for that seed', async () => {
  const params = { players: 'A2s,KK vs random vs random', game: 'holdem-hilo' };
  const { players } = calculateEquity({ ...params, trials: '40k', seed: 7, by: 'card' });
  const { metrics } = (await run({ model: 'equity', params, trials: 40_000, seed: 7, workers: 1 }, { locate: false }))
    .results[0];
  for (const name of ['equity', 'scoop', 'winsLow', 'quartered']) {
    expect(players[0][name], name).toBe(metrics[`player1.${name}`].mean);
  }
  expect(players[2].lowCategories.sevenLow).toBe(metrics['player3.lowCategory.sevenLow'].mean);
});

test('the intervals of sampled hands hold their exact equities', () => {
  const question = { players: ['22+,A2+', '30%'], board: 'Ah7h2c 9s', by: 'hand' };
  const [exact, sampled] = [{}, { trials: 20_000, seed: 1 }].map((method) =>
    calculateEquity({ ...question, ...method }).players.flatMap(({ hands }) => hands),
  );
  expect(sampled.map(({ cards }) => cards)).toEqual(exact.map(({ cards }) => cards));
  const held = sampled.filter(({ low, high }, index) => low <= exact[index].equity && exact[index].equity <= high);
  expect(held.length / exact.length).toBeGreaterThan(0.93);
  expect(Math.max(...sampled.map(({ low, high }) => high - low))).toBeLessThan(0.4);
});

test.each([
  [['AA vs KK', { trails: 5 }], /Did you mean "trials"/],
  [['AA vs KK', { by: 'hands' }], /Did you mean "hand"/],
  [['AA vs KK on 2c3c4c5c7d', { by: 'card' }], /the board is full/],
  [['AsAhKd vs random', { game: 'stud', by: 'hand' }], /stud has none/],
  [['AsAhKd vs random', { game: 'stud', exact: true }], /list of every hand/],
  [[], /players are text/],
])('%j is refused', (args, message) => {
  expect(() => calculateEquity(...args)).toThrow(message);
});
