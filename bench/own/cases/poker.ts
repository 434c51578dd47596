import { createRandom } from '../../../sim/core/random/random.ts';
import type { RuleOptions } from '../../../sim/engines/poker/variants/rules.ts';
import type { BenchCase, BenchSuite } from '../../gate/define-bench.ts';

const CARDS = 7;
// Enough that the processor cannot learn the branches by heart.
const HANDS = 10_000;
const DEALS = 32_768;

function evaluating(options: RuleOptions): BenchCase<() => number> {
  return {
    async setup() {
      const { evaluate } = await import('../../../sim/engines/poker/evaluate/evaluate.ts');
      const { deckCards, parseRules } = await import('../../../sim/engines/poker/variants/rules.ts');
      const [rules, random] = [parseRules(options), createRandom('hands')];
      const deck = deckCards(rules);
      const hands = Array.from({ length: HANDS }, () => random.shuffle(deck).slice(0, CARDS));
      return () => {
        let best = 0;
        for (const hand of hands) best = Math.max(best, evaluate(hand, rules));
        return best;
      };
    },
    run: (evaluateAll) => evaluateAll(),
    unit: 'hands',
    unitsPerCall: HANDS,
  };
}

function dealing(options: RuleOptions): BenchCase<() => unknown> {
  return {
    async setup() {
      const { Dealer } = await import('../../../sim/engines/poker/dealer.ts');
      const { parseRules } = await import('../../../sim/engines/poker/variants/rules.ts');
      const [dealer, random] = [new Dealer(CARDS, parseRules(options)), createRandom('deals')];
      return () => dealer.countTiers(random, DEALS);
    },
    run: (dealBlock) => dealBlock(),
    unit: 'deals',
    unitsPerCall: DEALS,
  };
}

export const pokerCases: BenchSuite = {
  'poker: evaluate': evaluating({}),
  'poker: evaluate wild': evaluating({ wild: '2' }),
  'poker: deal': dealing({}),
  'poker: deal wild': dealing({ wild: '2' }),
};
