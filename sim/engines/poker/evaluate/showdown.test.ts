import { expect, test } from 'vitest';
import { showdown } from './showdown.ts';

test.each([
  ['As 2s 3s 4s 5s Kd Kh', 'five low - 5 4 3 2 A', '5s 4s 3s 2s As'],
  ['Ks Qd Jh 9c 9d 2s 2h', 'king low - K Q J 9 2', 'Ks Qd Jh 9c 2s'],
  ['4s 4d 7h 7c 3d As Ah', 'pair of aces', 'As Ah 7h 4s 3d'],
  ['6s 6d 6h 4c 4d 4s 4h', 'full house - fours over sixes', '4c 4d 4s 6s 6d'],
])('in razz %s is %s', (cards, description, best) => {
  expect(showdown(cards, { game: 'razz' }).hands[0]).toMatchObject({ description, best: best.split(' ') });
});

test('two equal lows are quartered, and a low needs two hole cards', () => {
  const line = 'As2sKdKh vs Ah2hQcJc vs AdTcThJs on 3c5d8hKs4d';
  const { winners, lowWinners, hands } = showdown(line.replace('4d', '9d'), { game: 'omaha-hilo' });
  expect([winners, lowWinners, hands.map(({ share }) => share)]).toEqual([[0], [0, 1], [0.75, 0.25, 0]]);
  expect(showdown(line, { game: 'omaha-hilo' }).hands[2].low).toBeNull();
});

test('with no low the high takes all', () => {
  const { lowWinners, hands } = showdown('As2s3d4h9cKdKh vs 9h9s9dQcJc2c2d', { game: 'stud-hilo' });
  expect([lowWinners, hands.map(({ share }) => share)]).toEqual([[], [0, 1]]);
});

test.each([
  ['As 2s 3s 4s X', { game: 'razz' }, /razz cannot be played with wild cards or jokers/],
  ['As6s on 7h8h9d', { game: 'holdem-hilo', deck: 'short' }, /the short deck/],
  ['As2s on 7h8h9d', { game: 'stud' }, /board: stud has none/],
  ['As2s3s', { game: 'stud' }, /5 to 7 cards/],
  ['As2s3s4s5s6s7s on 7h8h9d', { game: 'omaha' }, /4 to 6 cards/],
])('%s is refused with %j', (line, options, message) => {
  expect(() => showdown(line, options)).toThrow(message);
});
