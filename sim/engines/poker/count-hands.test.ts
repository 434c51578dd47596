import { expect, test } from 'vitest';
import { sum } from './cards/combinations.ts';
import { countHands } from './count-hands.ts';
import { byCategory, CATEGORIES, TIER_COUNT } from './evaluate/categories.ts';
import { evaluate } from './evaluate/evaluate.ts';
import { tierOf } from './evaluate/strength.ts';
import { forEachHand } from './testing/every-hand.ts';
import { deckCards, parseRules } from './variants/rules.ts';

// From five of a kind down. Published: Cactus Kev (five cards), OEIS A002879 (seven) and OEIS A053080 (one joker).
// The last two rows come from a separate brute-force count.
test.each([
  [{ cards: 5 }, '0 4 36 624 3744 5108 10200 54912 123552 1098240 1302540'],
  [{ cards: 7 }, '0 4324 37260 224848 3473184 4047644 6180020 6461620 31433400 58627800 23294460'],
  [{ cards: 5, jokers: 1 }, '13 24 180 3120 6552 7804 20532 137280 123552 1268088 1302540'],
  [{ wild: 2 }, '609760 399484 1552732 7504920 9421824 7993600 19388800 20151920 19491840 36920040 10349640'],
  [{ deck: 'short' }, '0 1860 8700 44640 633024 175560 1169940 607200 3157056 2316600 233100'],
])('%j has the known counts', (options, known) => {
  const { total, counts } = countHands(options);
  expect(CATEGORIES.map((category) => counts[category]).join(' ')).toBe(known);
  expect(total).toBe(sum(Object.values(counts)));
});

test.each([
  { cards: 5, wild: '6c,7d,9h,Th,Ks,As', jokers: 4, deck: 'short' },
  { cards: 5, wild: '6,Jh,Js', deck: 'short' },
])('%j equals a count of every hand', (options) => {
  const rules = parseRules(options);
  const tiers = new Float64Array(TIER_COUNT);
  forEachHand(deckCards(rules), options.cards, (cards) => tiers[tierOf(evaluate(cards, rules))]++);
  expect(countHands(options).counts).toEqual(byCategory(tiers, rules.deck));
});

test('a deck that is all wild holds only five of a kind', () => {
  expect(countHands({ wild: [...'23456789TJQKA'] }).counts.fiveOfAKind).toBe(133_784_560);
});
