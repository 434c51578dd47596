import { expect, test } from 'vitest';
import { formatCards } from '../../cards/cards.ts';
import { parseRange } from './range.ts';

const listed = (range, options) =>
  parseRange(range, options)
    .map(({ cards, weight }) => `${formatCards(cards)}:${weight}`)
    .sort();

test.each([
  ['QQ+', 18],
  ['99-22', 48],
  ['AKs', 4],
  ['AK', 16],
  ['AQo+', 24],
  ['A5s-A2s', 16],
  ['AcQc', 1],
  ['random', 1326],
  ['QQ+,KK,AcAd', 18],
  ['random,72o:0', 1314],
])('%s has %i combos', (range, combos) => {
  expect(parseRange(range)).toHaveLength(combos);
});

test.each([
  ['T8o+', 'T8o,T9o'],
  ['22-44', '44,33,22'],
  ['T9s-87s', 'T9s,98s,87s'],
  ['a10S; 1010 +', 'ATs,TT+'],
  ['["A5s – A4s", "JTo : 25%"]', 'A5s,A4s,JTo:0.25'],
  ['h10 A♠', 'AsTh'],
  ['AA:0.5,AK,AA', 'AK,AA'],
  ['QQ,[50]AKs,AQs[/50], [12.5]22+[/12.5],AA', 'AKs:0.5,AQs:0.5,22-KK:0.125,AA'],
  ['[55],[66]', '55,66'],
  ['AKs@50, QQ @ 25%, AhKh@100', 'AKs:0.5,QQ:0.25,AhKh'],
  ['Axs,Kxo,4x', 'A2s+,K2o+,42,43'],
  ['AhKh-AhTh', 'AhKh,AhQh,AhJh,AhTh'],
  ['KhQd-JhTd,AsQs+,5cxc', 'KhQd,QhJd,JhTd,AsQs,AsKs,5c4c,5c3c,5c2c'],
  ['1%', 'AA,KK'],
  ['1%-3.5%@50', 'QQ-88:0.5,AKs:0.5'],
  ['100%', 'random'],
  ['Ah,Kd,QQ', 'AhKd,QQ'],
])('%s means %s', (range, plain) => {
  expect(listed(range)).toEqual(listed(plain));
});

test.each([
  ['omaha', 'As Ks Qd Jd 2c', 'AsKsQdJd2c'],
  ['omaha', 'As,Ks,Qd,Jd,2c,3c', 'AsKsQdJd2c3c'],
  ['omaha', 'As Ks Qd Jd 2c 3c 4c 5c', 'AsKsQdJd,2c3c4c5c'],
  ['omaha', 'As Ks Qd Jd 2c 3c, 4h 5h 6h 7h 8h 9h:0.5', 'AsKsQdJd2c3c,4h5h6h7h8h9h:0.5'],
  ['omaha', '[[As,Ks,Qd,Jd,2c], [4h,5h,6h,7h,8h]]', 'AsKsQdJd2c,4h5h6h7h8h'],
  ['stud', '(AsAh) Kd', 'AsAhKd'],
  ['stud', 'As Ah, Kd Kh', 'AsAh,KdKh'],
  ['razz', 'As,2h,3d', 'As2h3d'],
])('in %s, %s means %s', (game, range, plain) => {
  expect(listed(range, { game })).toEqual(listed(plain, { game }));
  expect(parseRange(range, { game })).toHaveLength(plain.split(',').length);
});

test.each([
  ['AsKsQdJd,2c3c4c5c6c', { game: 'omaha' }, /same number of cards/],
  ['As Ks Qs Js Ts 9s 8s 7s', { game: 'stud' }, /1 to 7 cards/],
  ['AA', { game: 'razz' }, /with their suits/],
  ['15%', { game: 'omaha' }, /order of hands/],
  ['15%', { deck: 'short' }, /order of hands/],
])('%s is refused with %j', (range, options, message) => {
  expect(() => parseRange(range, options)).toThrow(message);
});

test('a later term sets the weight of its hands alone', () => {
  expect(listed('AKs,AhKh:0.25')).toEqual(['Ac Kc:1', 'Ad Kd:1', 'Ah Kh:0.25', 'As Ks:1']);
});

test('a range keeps to its deck', () => {
  expect(listed('22+', { deck: 'short' })).toEqual(listed('66+'));
  expect(parseRange('AhX', { jokers: 3 })).toHaveLength(3);
  expect(() => parseRange('55', { deck: 'short' })).toThrow(/short deck/);
});

test.each([
  ['QQ+,AKx,22', /"AKx"/],
  ['QQ++', /"QQ\+\+"/],
  ['99-22+', /"99-22\+"/],
  ['AKs-QQ', /do not match/],
  ['AA-AK', /do not match/],
  ['A5s-K2s', /do not match/],
  ['AAs', /pair/],
  ['AhAh', /duplicate card Ah/],
  ['Ah,QQ', /a hand has 2 cards/],
  ['AhKhQhJh', /omaha/],
  ['JTo:25', /weight/],
  ['JTo:-1', /weight/],
  ['JTo:', /weight/],
  ['JTo:0,25', /with a point/],
  ['AA:0', /no hand/],
  ['[50]AKs', /"50"/],
  ['[55]AKs[/50]', /closes no \[50\]/],
  ['[50]AKs:0.5[/50]', /weight of its own/],
  ['AKs@0.5', /unclear/],
  ['AKs@150', /weight/],
  ['120%', /at most 100%/],
  ['0.1%', /too narrow/],
  ['AhKh-AsTs', /do not match/],
])('%s is an error, not a shorter range', (range, message) => {
  expect(() => parseRange(range)).toThrow(message);
});
