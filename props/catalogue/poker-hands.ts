import * as fc from 'fast-check';
import { createRandom } from '../../sim/core/random/random.ts';
import { type Card, formatCard, formatCards, SUIT_LETTERS } from '../../sim/engines/poker/cards/cards.ts';
import { combinations } from '../../sim/engines/poker/cards/combinations.ts';
import { parseCards } from '../../sim/engines/poker/cards/parse-cards.ts';
import { countHands } from '../../sim/engines/poker/count-hands.ts';
import { Dealer } from '../../sim/engines/poker/dealer.ts';
import { byCategory, CATEGORIES, TIER_COUNT } from '../../sim/engines/poker/evaluate/categories.ts';
import { evaluate } from '../../sim/engines/poker/evaluate/evaluate.ts';
import { pokerValue } from '../../sim/engines/poker/evaluate/hand-value.ts';
import { categoryOf, tierOf } from '../../sim/engines/poker/evaluate/strength.ts';
import { ACE_TO_FIVE, EIGHT_OR_BETTER } from '../../sim/engines/poker/variants/games.ts';
import { deckCards, isWild, parseRules } from '../../sim/engines/poker/variants/rules.ts';
import { defineProps } from '../define-props.ts';
import { anyCards, anyDeal, anyHand, anyRules, type Hand } from './arbitraries/poker.ts';
import { ensure, ensureEqual, ensureLikely } from './ensure.ts';
import { referenceHand, referenceLow } from './references/poker.ts';

const LISTED_DEALS = 2000;
const COUNTED_DEALS = 200_000;

const anyDealing = fc.record({ rules: anyRules(), cards: fc.integer({ min: 5, max: 7 }), seed: fc.nat().map(String) });

export const dealProperties = defineProps({
  'poker deals: hands are legal, and classified and counted as the evaluator would': fc.property(
    anyDealing,
    fc.integer({ min: 1, max: LISTED_DEALS }),
    ({ rules, cards, seed }, count) => {
      const dealer = new Dealer(cards, parseRules(rules));
      const deck = deckCards(dealer.rules);
      const tiers = new Int32Array(TIER_COUNT);
      for (const { cards: hand, tier } of dealer.deals(createRandom(seed), count)) {
        ensure(
          new Set(hand).size === cards && hand.every((card) => card <= deck.at(-1)!),
          () => `dealt ${formatCards(hand)}`,
        );
        ensure(tierOf(evaluate(hand, dealer.rules)) === tier, () => `gave ${formatCards(hand)} the tier ${tier}`);
        tiers[tier]!++;
      }
      ensureEqual('tier', dealer.countTiers(createRandom(seed), count), tiers);
    },
  ),

  'poker deals: every card is dealt equally often': fc.property(anyDealing, ({ rules, cards, seed }) => {
    const dealer = new Dealer(cards, parseRules(rules));
    const deck = deckCards(dealer.rules);
    const times = new Int32Array(deck.at(-1)! + 1);
    for (const deal of dealer.deals(createRandom(seed), LISTED_DEALS)) for (const card of deal.cards) times[card]!++;
    for (const card of deck) ensureLikely(formatCard(card), times[card]!, LISTED_DEALS, cards / deck.length);
  }),

  'poker deals: dealt hands come up as often as the exact counts say': fc.property(
    anyDealing,
    ({ rules, cards, seed }) => {
      const { total, counts } = countHands({ ...rules, cards });
      const tiers = new Dealer(cards, parseRules(rules)).countTiers(createRandom(seed), COUNTED_DEALS);
      const dealt = byCategory(tiers, rules.deck);
      for (const category of CATEGORIES)
        ensureLikely(category, dealt[category], COUNTED_DEALS, counts[category] / total);
      ensureEqual(
        'hands counted',
        CATEGORIES.reduce((sum, category) => sum + counts[category], 0),
        total,
      );
    },
  ),
});

// The reference tries every stand-in in every five, which past this many wild cards takes seconds.
const MOST_REFERENCE_WILDS = 3;

const SPELLINGS: Record<string, (rank: string, suit: string) => string> = {
  'rank first': (rank, suit) => rank + suit,
  'suit first': (rank, suit) => suit + rank.replace('T', '10').toLowerCase(),
  capitals: (rank, suit) => rank.replace('T', '10') + suit.toUpperCase(),
  signs: (rank, suit) => rank + '♣♦♥♠'[SUIT_LETTERS.indexOf(suit)],
};

const anyLowCards = anyCards({ minLength: 6, maxLength: 8 });

/** Hands that differ in one card are mostly decided by a kicker. */
function nearHands(cards: Card[], size = cards.length - 1): Card[][] {
  return [cards.slice(0, size), cards.slice(1, size + 1)];
}

function orderOf<Item>(items: Item[]): fc.Arbitrary<Item[]> {
  return fc.shuffledSubarray(items, { minLength: items.length });
}

function strengthOf({ cards, wild, deck }: Hand): number {
  return pokerValue(cards, wild, { deck }).strength;
}

export const handProperties = defineProps({
  'poker: the order of the cards changes nothing': fc.property(
    anyHand(),
    orderOf([0, 1, 2, 3, 4, 5, 6]),
    (hand, order) => {
      const cards = order.flatMap((place) => hand.cards[place] ?? []);
      ensureEqual(cards.join(' '), strengthOf({ ...hand, cards }), strengthOf(hand));
    },
  ),

  'poker: renaming the suits changes nothing': fc.property(anyHand(), orderOf([...SUIT_LETTERS]), (hand, suits) => {
    const rename = (text: string) => text.replace(/[cdhs]/g, (suit) => suits[SUIT_LETTERS.indexOf(suit)]!);
    const cards = hand.cards.map(rename);
    ensureEqual(cards.join(' '), strengthOf({ ...hand, cards, wild: rename(hand.wild) }), strengthOf(hand));
  }),

  'poker: seven cards equal the best five of them': fc.property(anyDeal(6, 7), (hand) => {
    const [cards, rules] = [parseCards(hand.cards), parseRules(hand)];
    const bestOfFives = Math.max(...combinations(cards, 5).map((five) => evaluate(five, rules)));
    ensureEqual('strength', evaluate(cards, rules), bestOfFives);
  }),

  'poker: the five cards shown make the hand that is named': fc.property(anyHand(), (hand) => {
    const { best, description } = pokerValue(hand.cards, hand.wild, hand);
    const held = best.map((card) => card.split('=')[0]!);
    const isHeld = (card: string) =>
      held.filter((it) => it === card).length <= hand.cards.filter((it) => it === card).length;
    ensure(held.length === 5 && held.every(isHeld), () => `shows ${best.join(' ')}`);
    ensureEqual(`${description}, as ${best.join(' ')}`, strengthOf({ ...hand, cards: held }), strengthOf(hand));
  }),

  'poker: making a card wild never lowers a hand': fc.property(anyHand(), fc.nat(6), (hand, place) => {
    const wild = `${hand.wild},${hand.cards[place % hand.cards.length]}`;
    ensure(strengthOf({ ...hand, wild }) >= strengthOf(hand), () => `it is lower with ${wild} wild`);
  }),

  'poker: the fast evaluator names and orders hands as the reference does': fc.property(anyDeal(6, 8), (deal) => {
    const [cards, rules] = [parseCards(deal.cards), parseRules(deal)];
    const size = cards.filter((card) => isWild(card, rules)).length > MOST_REFERENCE_WILDS ? 5 : cards.length - 1;
    const hands = nearHands(cards, size);
    const [first, second] = hands.map((hand) => {
      const [strength, { category, score }] = [evaluate(hand, rules), referenceHand(hand, rules)];
      ensureEqual(formatCards(hand), categoryOf(strength), category);
      return { strength, score };
    });
    const order = Math.sign(first!.strength - second!.strength);
    ensureEqual(hands.map(formatCards).join(' against '), order, Math.sign(first!.score - second!.score));
  }),

  'poker: razz names and orders hands as the reference does': fc.property(anyLowCards, (texts) => {
    const [first, second] = nearHands(parseCards(texts)).map((hand) => {
      const [{ strength, category, best }, expected] = [ACE_TO_FIVE.value(hand, parseRules()), referenceLow(hand)];
      ensureEqual(formatCards(hand), category, expected.category);
      ensureEqual(`${formatCards(hand)}, as ${best.join(' ')}`, referenceLow(parseCards(best)).score, expected.score);
      return { strength, score: expected.score };
    });
    ensureEqual('the order', Math.sign(first!.strength - second!.strength), Math.sign(second!.score - first!.score));
  }),

  'poker: a low is eight or better when the reference says so': fc.property(anyLowCards, (texts) => {
    for (const hand of nearHands(parseCards(texts))) {
      const expected = referenceLow(hand).isEightOrBetter ? ACE_TO_FIVE.strength(hand, parseRules()) : 0;
      ensureEqual(formatCards(hand), EIGHT_OR_BETTER.strength(hand, parseRules()), expected);
    }
  }),

  'poker: printing then parsing returns the same cards, in any spelling': fc.property(
    anyCards({ minLength: 0, maxLength: 12, jokers: 2 }),
    fc.constantFrom(...Object.keys(SPELLINGS)),
    fc.constantFrom(' ', '', ', '),
    (cards, spelling, gap) => {
      const text = cards.map(([rank, suit]) => (suit ? SPELLINGS[spelling]!(rank!, suit) : 'joker')).join(gap);
      ensureEqual(text, formatCards(parseCards(text)), cards.join(' '));
    },
  ),
});
