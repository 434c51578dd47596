import { expect, test } from 'vitest';
import { InputError } from '../../../core/input/errors.ts';
import { computeRanks, parseCards, pokerValue, showdown } from '../index.ts';

test.each([
  ['h4 s4 c6 s6 c4', '', 'full house - fours over sixes'],
  ['h7 s3 c5 c4 d6', '', 'seven-high straight'],
  ['dq d10 dj da dk', '', 'royal flush - diamonds'],
  ['da d6 d3 c9 h6', '', 'pair of sixes'],
  ['h6 s6 c6 d9 hk', '', 'three sixes'],
  ['Ah 2h 3h 4h 5h', '', 'five-high straight flush - hearts'],
  ['Qh Kd Ac 2s 3h', '', 'nothing - ace high'],
  ['10s Js Qd Kc As', '', 'ace-high straight'],
  ['9c 9d 9h Kc Kd Ks 2h', '', 'full house - kings over nines'],
  ['5c 6h 7d 9c 4d 2s Tc', '2', 'ten-high straight'],
  ['9c 9d 9h 9s 2c 2d Ah', '2', 'five nines'],
  ['2c 2d 2h 2s 9c 9d Kh', '2', 'five kings'],
  ['2c 2d 2h 2s X 9d Kh', '2', 'five aces'],
  ['Jh Jd 4c 4d 9s', 'Jh,Js', 'three fours'],
  ['joker Kh Kd 4c 4d', '', 'full house - kings over fours'],
])('%s with "%s" wild is %s', (cards, wild, description) => {
  expect(pokerValue(cards, wild).description).toBe(description);
});

test.each([
  ['Kc Kd 9c 9d 5c 5d 2h', '', 'Kc Kd 9c 9d 5c'],
  ['8c 8d 8h 8s Kc Kd Ah', '', '8c 8d 8h 8s Ah'],
  ['5c 6h 7d 9c 4d 2s Tc', '2', 'Tc 9c 2s=8s 7d 6h'],
  ['Ah Qh 9h 4h X', '', 'Ah X=Kh Qh 9h 4h'],
])('%s with "%s" wild plays %s', (cards, wild, best) => {
  expect(pokerValue(cards, wild).best.join(' ')).toBe(best);
});

test('the short deck has its own low straight and its own order', () => {
  const value = (cards) => pokerValue(cards, undefined, { deck: 'short' });
  expect(value('Ah 6c 7d 8s 9h').description).toBe('nine-high straight');
  expect(value('6h 7h 8h 9h Jh').strength).toBeGreaterThan(value('Ac Ad Ah Kc Kd').strength);
  expect(value('Ah 6c 7d 8s 9h').strength).toBeGreaterThan(value('Ac Ad Ah Kc Qd').strength);
  expect(() => value('Ah 5c 7d 8s 9h')).toThrow(/5c is not in the short deck/);
});

test.each(['qdTS4h', 'Q♦ 10♠️ 4♡', '[\'Qd\', "s10", (H4)]', 'dq;s10\th4', ['Qd', 'Ts 4h']])(
  '%j reads as Qd Ts 4h',
  (text) => {
    expect(parseCards(text)).toEqual([41, 35, 10]);
  },
);

test.each([
  ['Ah Kh Qh Jh 1h', '', /unknown card "1h"/],
  ['Ah Kh Qh Jh hA', '', /duplicate card Ah/],
  ['Ah Kh Qh Jh', '', /5 to 7 cards, not 4/],
  ['X X X X X', '', /at most 4 jokers/],
  ['Ah Kh Qh Jh Th', 'deuce', /unknown wild card "deuce"/],
  [undefined, '', /must be text/],
])('%s with "%s" wild is refused', (cards, wild, message) => {
  expect(() => pokerValue(cards, wild)).toThrow(message);
  expect(() => pokerValue(cards, wild)).toThrow(InputError);
});

test.each([
  ['q 3 4 3 4', 'one q two 3 two 4'],
  ['10 a T 10', 'three 10 one a'],
  ['h4 s4 dq', 'two 4 one q'],
])('the ranks of %s are %s', (ranks, spelled) => {
  expect(computeRanks(ranks)).toBe(spelled);
});

test.each([
  ['2c3d vs 4h4s vs 7c8c on AhKhQdJsTc', {}, [0, 1, 2]],
  ['QcQd vs 5c5d on KcKd9c9d2h', {}, [0]],
  ['5c5d vs 6c3d on KcKd9c9d2h', {}, [1]],
  ['AhKhQh9h2c vs AsKsQsJs9s', { wild: 2 }, [0, 1]],
  ['AhKsQsJs vs 2h3h7c7d on 4h8h9hTh5c', { game: 'omaha' }, [1]],
])('%s under %j is won by %j', (line, options, winners) => {
  expect(showdown(line, options).winners).toEqual(winners);
});
