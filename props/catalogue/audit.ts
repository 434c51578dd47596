import * as fc from 'fast-check';
import { createRandom } from '../../sim/core/random/random.ts';
import { numberedNames } from '../../sim/engines/poker/audit/deal-log.ts';
import { questionsOf } from '../../sim/engines/poker/audit/questions.ts';
import { Tally } from '../../sim/engines/poker/audit/tally.ts';
import { deckCards, parseRules } from '../../sim/engines/poker/variants/rules.ts';
import { defineProps } from '../define-props.ts';
import { ensure, ensureEqual, ensureLikely } from './ensure.ts';
import { referenceEvents, referenceRepeats } from './references/audit.ts';

const LISTED_DEALS = 6;
const FAIR_DEALS = 3000;
const LEAST_TAIL = 1e-13;

const anyDealing = fc.record({
  deck: fc.constantFrom('standard', 'short'),
  jokers: fc.nat(1),
  undealt: fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 52 })),
  ordered: fc.boolean(),
  seed: fc.nat().map(String),
});
type Dealing = typeof anyDealing extends fc.Arbitrary<infer Value> ? Value : never;

/** Fair deals; with `again`, the first comes once more at the end. */
function dealFairly({ deck, jokers, undealt, ordered, seed }: Dealing, count: number, again = false) {
  const rules = parseRules({ deck, jokers });
  const names = numberedNames(deckCards(rules).length, 0);
  const tally = new Tally({ rules, cards: Math.max(1, names.length - undealt), ordered: ordered || undealt === 0 });
  const random = createRandom(seed);
  const deals = Array.from({ length: count }, () => random.shuffle(names.keys()).slice(0, tally.shape.cards));
  if (again) deals.push(deals[0]!);
  for (const deal of deals) tally.add(Uint8Array.from(deal));
  return { rules, names, tally, deals, questions: questionsOf(tally, names) };
}

export const auditProperties = defineProps({
  'audit: each count is how often its event happened': fc.property(anyDealing, fc.boolean(), (dealing, again) => {
    const { rules, names, tally, deals, questions } = dealFairly(dealing, LISTED_DEALS, again);
    const times = new Map<string, number>();
    for (const event of referenceEvents(deals, names, rules)) times.set(event, (times.get(event) ?? 0) + 1);
    for (const { what, observed } of questions.flatMap(({ name, cells }) => (name === 'repeats' ? [] : cells))) {
      ensureEqual(what, observed, times.get(what) ?? 0);
    }
    ensureEqual('repeats', tally.countRepeats(), referenceRepeats(deals, tally.shape.ordered));
  }),

  'audit: fair deals have the counts and the fit that the tests expect': fc.property(anyDealing, (dealing) => {
    for (const { name, trials, cells, fit } of dealFairly(dealing, FAIR_DEALS).questions) {
      for (const { what, observed, probability } of cells) ensureLikely(what, observed, trials, probability);
      const pValue = fit?.pValue ?? 0.5;
      ensure(pValue > LEAST_TAIL && pValue < 1 - LEAST_TAIL, () => `the fit of ${name} has the p-value ${pValue}`);
    }
  }),
});
