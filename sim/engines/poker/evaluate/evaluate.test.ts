import fc from 'fast-check';
import { expect, test } from 'vitest';
import { referenceHand, scoreFive } from '../../../../props/catalogue/references/poker.ts';
import { formatCard } from '../cards/cards.ts';
import { parseCards } from '../cards/parse-cards.ts';
import { forEachHand } from '../testing/every-hand.ts';
import { RULE_SAMPLES } from '../testing/rule-samples.ts';
import { deckCards, isWild, parseRules } from '../variants/rules.ts';
import { evaluate } from './evaluate.ts';
import { handValue } from './hand-value.ts';
import { categoryOf } from './strength.ts';

test('five cards have 7,462 strengths, in the order that the reference gives them', () => {
  const rules = parseRules();
  const examples = new Map();
  forEachHand(deckCards(rules), 5, (cards) => {
    // Suits can be renamed so that the lowest card is a club.
    if (cards[0] % 4 !== 0) return;
    const strength = evaluate(cards);
    if (!examples.has(strength)) examples.set(strength, scoreFive([...cards], rules));
  });
  const ordered = [...examples].sort(([a], [b]) => a - b);
  expect(ordered).toHaveLength(7462);
  expect(ordered.filter(([strength, { category }]) => categoryOf(strength) !== category)).toEqual([]);
  expect(ordered.filter(([, { score }], index) => index > 0 && score <= ordered[index - 1][1].score)).toEqual([]);
});

const anyRules = fc.oneof(
  fc.constantFrom(...RULE_SAMPLES),
  fc.record({ wild: fc.subarray(deckCards(parseRules()).map(formatCard), { maxLength: 12 }), jokers: fc.nat(4) }),
);
// Drawing from a short run of the deck, or from two suits, makes the rare categories common.
const anyHand = fc
  .tuple(anyRules, fc.nat(24), fc.constantFrom(12, 24, 56), fc.boolean())
  .chain(([options, from, span, twoSuits]) => {
    const rules = parseRules(options);
    const deck = deckCards(rules).filter((card) => !twoSuits || card % 4 < 2);
    const pool = [...deck, ...deck].slice(from, from + Math.min(span, deck.length));
    return fc.shuffledSubarray(pool, { minLength: 5, maxLength: 7 }).map((cards) => ({ cards, rules }));
  });

test('under any rules, a hand equals its best substitution, and shows five cards that make it', () => {
  const property = fc.property(anyHand, ({ cards, rules }) => {
    fc.pre(cards.filter((card) => isWild(card, rules)).length <= 4);
    const natural = parseRules({ deck: rules.deck });
    const expected = referenceHand(cards, rules);
    const value = handValue(cards, rules);
    expect(value.category).toBe(expected.category);
    // The fifth of a kind repeats a card, which only a joker can stand for.
    const five = expected.category === 'fiveOfAKind' ? [expected.five[0], 52, 53, 54, 55] : expected.five;
    expect(value.strength).toBe(evaluate(five, natural));

    const played = value.best.map((text) => parseCards(text.split('=').at(-1))[0]);
    expect(scoreFive(played, natural).score).toBe(expected.score);
    expect(new Set(played).size).toBe(value.category === 'fiveOfAKind' ? 4 : 5);
    expect(cards).toEqual(
      expect.arrayContaining(parseCards(value.best.map((text) => text.split('=')[0])).filter((card) => card < 52)),
    );
  });
  fc.assert(property, { seed: 7, numRuns: 700 });
});

test.each([
  [[0, 1, 2, 3], /5 to 7 cards/],
  [[0, 1, 2, 3, 3], /duplicate card 2s/],
  [[0, 1, 2, 3, 56], /56 is not/],
  [[0, 1, 2, 3, -1], /-1 is not/],
  [[0, 1, 2, 3, 4.5], /4.5 is not/],
])('%j is refused', (cards, message) => {
  expect(() => evaluate(cards)).toThrow(message);
});
