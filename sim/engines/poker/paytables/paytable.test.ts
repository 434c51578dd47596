import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRandom } from '../../../core/random/random.ts';
import { definePaytable, formatCards, parseCards, parsePaytable } from '../index.ts';
import { findSlips } from './warnings.ts';

const example = (name) => parsePaytable(readFileSync(`examples/paytables/${name}.yaml`, 'utf8'));
const rowsOf = (pays) => Object.entries(pays).map(([hand, pays]) => ({ hand, pays }));
const combinationsOf = ({ rows }) => rows.map(({ combinations }) => combinations);
const jacks = await example('jacks-or-better');

// The returns and counts of the four games are those of M. Shackleford, Wizard of Odds.
test('9/6 Jacks or Better', () => {
  const odds = jacks.odds();
  expect(combinationsOf(odds)).toEqual([
    493512264, 2178883296, 47093167764, 229475482596, 219554786160, 223837565784, 1484003070324, 2576946164148,
    4277372890968, 10872274993896,
  ]);
  expect(odds.return).toBeCloseTo(0.995439043695, 11);
  expect(odds.variance).toBeCloseTo(19.514676427, 8);
});

test('full-pay Deuces Wild, whose lesser rows depend on how ties are broken', async () => {
  const odds = (await example('deuces-wild')).odds();
  expect(combinationsOf(odds).slice(0, 4)).toEqual([440202756, 4060462824, 35796957696, 63818309856]);
  expect(odds.return).toBeCloseTo(1.007619612039, 11);
  expect(odds.variance).toBeCloseTo(25.836, 2);
});

test('Joker Poker, Kings or Better', () => {
  const pays = [
    { hand: 'royalFlush', natural: true, pays: 800 },
    ...rowsOf({ fiveOfAKind: 200, royalFlush: 100, straightFlush: 50, fourOfAKind: 20, fullHouse: 7, flush: 5 }),
    ...rowsOf({ straight: 3, threeOfAKind: 2, twoPair: 1 }),
    { hand: 'pair', ranks: 'K, A', pays: 1 },
  ];
  expect(combinationsOf(definePaytable({ jokers: 1, pays }).odds())).toEqual([
    596131848, 2293355592, 2556304788, 14124168708, 210195973152, 385217432424, 382699900596, 407718668724,
    3290682627144, 2724028817400, 3487746690372, 13661005450452,
  ]);
});

test('10/7 Double Bonus, in whatever order its rows come', () => {
  const pays = [
    { hand: 'pair', ranks: 'J-A', pays: 1 },
    ...rowsOf({ twoPair: 1, threeOfAKind: 3, straight: 5, flush: 7, fullHouse: 10, fourOfAKind: 50 }),
    { hand: 'fourOfAKind', ranks: [2, 3, 4], pays: 80 },
    { hand: 'fourOfAKind', ranks: 'A', pays: 160 },
    ...rowsOf({ straightFlush: 50, royalFlush: 800 }),
  ];
  const odds = definePaytable({ pays }).odds();
  expect(combinationsOf(odds).slice(6, 9)).toEqual([32045992176, 10446264684, 3962537892]);
  expect(odds.return).toBeCloseTo(1.001725223551, 11);
});

test('without a draw, the rows have the published counts of seven-card hands', async () => {
  expect(combinationsOf((await example('seven-card-bonus')).odds()).slice(0, -1)).toEqual([
    4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620,
  ]);
});

test('a natural hand may have a wild card beside it, and a kicker is the best card left', () => {
  const count = (row, rules) => combinationsOf(definePaytable({ ...rules, draw: false, pays: [row] }).odds())[0];
  // Four royals, each with any two of the other 48 cards.
  expect(count({ hand: 'royalFlush', natural: true, pays: 1 }, { jokers: 1, cards: 7 })).toBe((4 * 48 * 47) / 2);
  // Four aces with two of the twelve twos, threes and fours.
  expect(count({ hand: 'fourOfAKind', ranks: 'A', kicker: '2-4', pays: 1 }, { cards: 6 })).toBe((12 * 11) / 2);
  expect(count({ hand: 'straightFlush', pays: 1 }, {})).toBe(40);
});

test('four to a royal is worth breaking a flush for', () => {
  const hand = parseCards('Kh 3h Th Qh Jh');
  const holds = jacks.holds(hand);
  expect(holds).toHaveLength(32);
  expect(formatCards(jacks.bestHold(hand))).toBe('Kh Th Qh Jh');
  // Of 47 cards: the royal, the straight flush, 6 flushes, 6 straights and 9 high pairs.
  expect(holds[0].return).toBeCloseTo((800 + 50 + 6 * 6 + 6 * 4 + 9) / 47, 12);
  expect(holds[1]).toMatchObject({ cards: hand, return: 6, variance: 0 });
});

test('play takes a strategy of your own, and refuses a hold that is not in the hand', () => {
  for (let trial = 0; trial < 50; trial++) {
    let dealt = [];
    const row = jacks.play(createRandom('own', trial), (hand) => (dealt = hand));
    expect(row).toBe(jacks.rowOf(dealt));
  }
  expect(() => jacks.play(createRandom('own'), () => [99])).toThrow('cards from the hand');
});

test.each([
  ['Ah Kh Qh Jh', 'a hand has 5 cards, not 4'],
  ['Ah Kh Qh Jh X', "X is not in the paytable's deck"],
])('the holds of %s are refused', (cards, message) => {
  expect(() => jacks.holds(parseCards(cards))).toThrow(message);
});

test('rows that can never pay, and hands that were forgotten, get a warning', () => {
  const pays = [
    ...rowsOf({ fiveOfAKind: 9, straightFlush: 5, fullHouse: 3 }),
    { hand: 'fullHouse', ranks: 'A', pays: 2 },
  ];
  expect(findSlips(definePaytable({ pays }))).toEqual([
    'row 1 (five of a kind) can never pay: no hand of this deck matches it',
    'row 4 (full house (A)) can never pay: another row takes every hand that matches it',
    'some hands match no row and pay nothing, though full house pays: four of a kind',
  ]);
  expect(findSlips(jacks)).toEqual([]);
});
