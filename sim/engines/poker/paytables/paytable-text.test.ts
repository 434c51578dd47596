import { expect, test } from 'vitest';
import { checkTableText } from './paytable-text.ts';

const FLUSH = 'pays:\n  - { hand: flush, pays: 6 }\n';

test.each([
  [`${FLUSH}  - { hand: fullhose, pays: 9 }`, ':3: unknown hand "fullhose". Did you mean "fullHouse"?'],
  [`${FLUSH}  - hand: pair\n    rank: A\n    pays: 1`, ':4: unknown key "rank". Did you mean "ranks"?'],
  [`${FLUSH}wilds: 2`, ':3: unknown key "wilds". Did you mean "wild"?'],
  [`deck: short\n${FLUSH}wild: 2`, ':4: a 2 cannot be wild'],
  [`${FLUSH}cards: 7`, ':3: a draw is played with 5 cards'],
  [`${FLUSH}draw: maybe`, ':3: draw must be true or false'],
  [`${FLUSH}  - { hand: pair }`, ':3: a row needs "pays"'],
  [`${FLUSH}  - { ranks: A, pays: 1 }`, ':3: a row needs "hand"'],
  [`${FLUSH}  - { hand: pair, pays: -1 }`, ':3: pays must be a number from 0'],
  [`${FLUSH}  - { hand: pair, pays: [1, 2] }`, ':3: pays must be'],
  [`${FLUSH}  - { hand: pair, pays: [1, 250] }`, ':3: pays must be'],
  [`${FLUSH}  - { hand: pair, pays: 4,000 }`, ':3: a comma ends a value'],
  [`${FLUSH}  - { hand: pair, ranks: J, Q, pays: 1 }`, ':3: a comma ends a value'],
  [`${FLUSH}  - { hand: pair, ranks: , pays: 1 }`, ':3: ranks has no value'],
  [`${FLUSH}  - { hand: pair, ranks: [1], pays: 1 }`, ':3: unknown rank "1"'],
  [`${FLUSH}  - { hand: pair, ranks: A-4, pays: 1 }`, ':3: a span rises'],
  [`${FLUSH}  - { hand: flush, kicker: A, pays: 1 }`, ':3: flush has no kicker'],
  [`${FLUSH}  - flush`, ':3: a row is a map'],
  ['pays: []', ':1: "pays" must be a list of rows'],
  [`pays:\n${'  - { wilds: 1, pays: 1 }\n'.repeat(101)}`, ':1: a paytable has at most 100 rows'],
  ['flush 6', ': a paytable is a map'],
])('%j is refused', (text, message) => {
  expect(() => checkTableText(text, 'table.yaml')).toThrow(`table.yaml${message}`);
});

test('keys and hands may be spelt freely, and a row is named after its conditions', () => {
  const text = 'Draw: no\nPAYS:\n- { Hand: Four of a Kind, ranks: a, kicker: [4, 3, 2], natural: yes, pays: "2,000" }';
  expect(checkTableText(text, 'table.yaml')).toMatchObject({
    draw: false,
    rows: [{ name: 'natural four of a kind (A) with 2-4', hand: 'fourOfAKind', pays: 2000 }, { name: 'nothing' }],
  });
});
