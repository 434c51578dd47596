import { z } from 'zod';
import { defineModel } from '../../../core/model/model.ts';
import { spelledOut } from '../../../core/model/presentation.ts';
import { formatCards } from '../cards/cards.ts';
import { countHands } from '../count-hands.ts';
import { Dealer } from '../dealer.ts';
import { categoriesOf, TIER_CATEGORIES } from '../evaluate/categories.ts';
import { FEWEST_CARDS, MOST_CARDS } from '../evaluate/evaluate.ts';
import { handValue } from '../evaluate/hand-value.ts';
import { parseRules } from '../variants/rules.ts';
import { ruleParameters } from './parameters.ts';

/** Deals one hand from a fresh deck, and names its category. */
export const poker = defineModel({
  name: 'poker',
  description: 'How often each category of poker hand is dealt',
  version: '1',
  defaultTrials: 10_000_000,
  params: z.object({
    cards: z.int().min(FEWEST_CARDS).max(MOST_CARDS).default(MOST_CARDS).describe('Cards in a hand'),
    ...ruleParameters,
  }),
  prepare: (params) => new Dealer(params.cards, parseRules(params)),
  outcomes: ({ deck }) => ({ category: { values: spelledOut(categoriesOf(deck)) } }),
  categories: ({ deck }) => ({ category: categoriesOf(deck) }),
  exact(params) {
    const { total, counts } = countHands(params);
    return { category: Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, count / total])) };
  },
  batch: {
    blockTrials: 32_768,
    tally(dealer, random, count, tally) {
      for (const [tier, deals] of dealer.countTiers(random, count).entries()) {
        if (deals > 0) tally('category', TIER_CATEGORIES[tier]!, deals);
      }
    },
    *outcomes(dealer, random, count) {
      for (const { cards, tier } of dealer.deals(random, count)) {
        yield {
          category: TIER_CATEGORIES[tier]!,
          // Worded on demand: the search for the first royal flush passes thousands of deals.
          get cards() {
            return formatCards(cards);
          },
          get description() {
            return handValue(cards, dealer.rules).description;
          },
        };
      }
    },
  },
});
