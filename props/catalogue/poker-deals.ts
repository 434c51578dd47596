import * as fc from 'fast-check';
import { createRandom } from '../../sim/core/random/random.ts';
import { formatCard, formatCards } from '../../sim/engines/poker/cards/cards.ts';
import { countHands } from '../../sim/engines/poker/count-hands.ts';
import { Dealer } from '../../sim/engines/poker/dealer.ts';
import { byCategory, CATEGORIES, TIER_COUNT } from '../../sim/engines/poker/evaluate/categories.ts';
import { evaluate } from '../../sim/engines/poker/evaluate/evaluate.ts';
import { tierOf } from '../../sim/engines/poker/evaluate/strength.ts';
import { deckCards, parseRules } from '../../sim/engines/poker/variants/rules.ts';
import { defineProps } from '../define-props.ts';
import { anyRules } from './arbitraries/poker.ts';
import { ensure, ensureEqual, ensureLikely } from './ensure.ts';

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
