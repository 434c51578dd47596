import { describe, expect, test } from 'vitest';
import { createRandom } from '../../core/random/random.ts';
import { chiSquareTail } from '../../core/stats/estimate/distributions.ts';
import { choose, combinations, sum } from './cards/combinations.ts';
import { countHands } from './count-hands.ts';
import { Dealer } from './dealer.ts';
import { byCategory, TIER_COUNT } from './evaluate/categories.ts';
import { evaluate } from './evaluate/evaluate.ts';
import { tierOf } from './evaluate/strength.ts';
import { RULE_SAMPLES } from './testing/rule-samples.ts';
import { deckCards, parseRules } from './variants/rules.ts';

function fitOf(observed, expected) {
  const cells = expected.map((mean, index) => [observed[index], mean]).filter(([, mean]) => mean >= 10);
  return chiSquareTail(sum(cells.map(([count, mean]) => (count - mean) ** 2 / mean)), cells.length - 1);
}

describe.each(RULE_SAMPLES.flatMap((options) => [5, 6, 7].map((cards) => ({ cards, ...options }))))('%j', (options) => {
  const rules = parseRules(options);
  const dealer = new Dealer(options.cards, rules);

  test('each deal is legal, has the tier that the evaluator gives it, and is counted', () => {
    const counted = new Int32Array(TIER_COUNT);
    const lastCard = deckCards(rules).at(-1);
    const wrong = [];
    for (const { cards, tier } of dealer.deals(createRandom('deals'), 8001)) {
      if (cards.length !== options.cards || Math.max(...cards) > lastCard) wrong.push(cards);
      if (tierOf(evaluate(cards, rules)) !== tier) wrong.push(cards);
      counted[tier]++;
    }
    expect(wrong).toEqual([]);
    expect(sum(counted)).toBe(8001);
    expect(dealer.countTiers(createRandom('deals'), 8001)).toEqual(counted);
  });

  test('two million deals fit the exact counts', () => {
    const { total, counts } = countHands(options);
    const observed = Object.values(byCategory(dealer.countTiers(createRandom('fit'), 2e6), rules.deck));
    const expected = Object.values(counts).map((count) => (2e6 * count) / total);
    expect(fitOf(observed, expected)).toBeGreaterThan(1e-4);
  });
});

test('every two cards are dealt together equally often', () => {
  const deals = 100_000;
  const together = new Float64Array(52 * 52);
  for (const { cards } of new Dealer(7, parseRules()).deals(createRandom('pairs'), deals)) {
    for (const first of cards) for (const second of cards) together[52 * first + second]++;
  }
  const share = choose(7, 2) / choose(52, 2);
  const scores = combinations(deckCards(parseRules()), 2).map(
    ([first, second]) => (together[52 * first + second] - deals * share) / Math.sqrt(deals * share * (1 - share)),
  );
  expect(Math.max(...scores.map(Math.abs))).toBeLessThan(4.8);
});

test('the first deals of a stream do not depend on how many are asked for, nor on earlier use', () => {
  const dealer = new Dealer(7, parseRules());
  const many = dealer.deals(createRandom('start'), 2000);
  const first = many.next().value;
  dealer.countTiers(createRandom('other'), 5000);
  expect([first, ...many].slice(0, 700)).toEqual([...dealer.deals(createRandom('start'), 700)]);
});

test('a seed keeps its deals; a change here needs a new version of the poker model', () => {
  const counted = new Dealer(7, parseRules()).countTiers(createRandom('frozen'), 10_000);
  expect(counted.join(' ')).toBe('1743 4403 2429 435 435 297 235 0 18 5 0 0');
});
