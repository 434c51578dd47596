import * as fc from 'fast-check';
import { createRandom } from '../../sim/core/random/random.ts';
import { spellOut } from '../../sim/core/text/numbers.ts';
import { numberedNames } from '../../sim/engines/poker/audit/deal-log.ts';
import { questionsOf } from '../../sim/engines/poker/audit/questions.ts';
import { Tally } from '../../sim/engines/poker/audit/tally.ts';
import { deckCards, parseRules, type Rules } from '../../sim/engines/poker/variants/rules.ts';
import { defineProps } from '../define-props.ts';
import { ensure, ensureEqual, ensureLikely } from './ensure.ts';
import { referenceHand } from './references/poker.ts';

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

// What an audit counts, found by listing in words all that happens in each deal.

/** Every event of the deals, as often as it happens. A card is its index in the deck. */
function referenceEvents(deals: number[][], names: string[], rules: Rules): string[] {
  const deck = deckCards(rules);
  const step = (from: number, to: number): string => {
    const ahead = (to - from + deck.length) % deck.length;
    return `the next card lay ${ahead <= deck.length / 2 ? `${ahead} later` : `${deck.length - ahead} earlier`}`;
  };
  return deals.flatMap((deal, index) => {
    const last = deals[index - 1] ?? [];
    const events = deal.flatMap((card, position) => {
      const [next, before] = [deal[position + 1], `the last deal's card ${last.indexOf(card) + 1}`];
      return [
        `${names[card]} is dealt`,
        `${names[card]} in position ${position + 1}`,
        ...deal.filter((other) => other > card).map((other) => `${names[card]} with ${names[other]}`),
        ...(last.includes(card) ? [`${before} is dealt`, `${before} in position ${position + 1}`] : []),
        ...(next === undefined ? [] : [`${names[card]} then ${names[next]}`, `${step(card, next)} in a fresh deck`]),
        ...(next === undefined || index === 0
          ? []
          : [`${step(last.indexOf(card), last.indexOf(next))} in the last deal`]),
      ];
    });
    const hand = deal.slice(0, 7).map((card) => deck[card]!);
    if (hand.length >= 5) events.push(`${spellOut(referenceHand(hand, rules).category)} in ${hand.length} cards`);
    return events;
  });
}

/** How many deals start with the nine cards of an earlier one, or without an order, hold the same cards. */
function referenceRepeats(deals: number[][], ordered: boolean): number {
  return deals.length - new Set(deals.map((deal) => String(ordered ? deal.slice(0, 9) : deal.toSorted()))).size;
}
