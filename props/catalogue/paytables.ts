import * as fc from 'fast-check';
import { createRandom, type Random } from '../../sim/core/random/random.ts';
import { type Card, formatCards, RANK_LETTERS, rankOf } from '../../sim/engines/poker/cards/cards.ts';
import { combinations } from '../../sim/engines/poker/cards/combinations.ts';
import { CATEGORIES } from '../../sim/engines/poker/evaluate/categories.ts';
import { forEachDistinctDeal, orderedDeck } from '../../sim/engines/poker/paytables/draw/deals.ts';
import type { PayRow } from '../../sim/engines/poker/paytables/pay-rows.ts';
import { definePaytable, type Paytable } from '../../sim/engines/poker/paytables/paytable.ts';
import { isWild, type Rules } from '../../sim/engines/poker/variants/rules.ts';
import { defineProps } from '../define-props.ts';
import { ensure, ensureClose, ensureEqual, ensureLikely } from './ensure.ts';
import { referenceHand } from './references/poker.ts';

const JUDGED_HANDS = 20;
const PLAYED_HANDS = 10_000;
/** Larger draws take too long to make one by one. */
const MOST_DRAWN = 3;

const sometimes = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const anyRanks = sometimes(fc.subarray([...RANK_LETTERS], { minLength: 5 }));
const anyRow = fc.record({
  hand: fc.constantFrom(...CATEGORIES),
  ranks: anyRanks,
  kicker: anyRanks,
  natural: sometimes(fc.boolean()),
  wilds: fc.oneof(fc.constant(undefined), sometimes(fc.nat(2))),
  pays: fc.nat(50).map((tenths) => tenths / 10),
});
// The short deck has a seventh of the hands, and makes the rare ones common.
const anyTable = fc.record({
  deck: fc.constant('short'),
  wild: fc.constantFrom('', '6', 'Jh,Js', 'Ac,9d'),
  jokers: fc.nat(2),
  pays: fc
    .array(anyRow, { minLength: 8, maxLength: 16 })
    .map((rows) =>
      rows.map((row) => (/pair|house|^(three|four)/i.test(row.hand) ? row : { ...row, kicker: undefined })),
    ),
});
const anySize = fc.integer({ min: 5, max: 7 });
const anySeed = fc.nat().map(String);

const dealFrom = ({ deck, cards }: Paytable, random: Random) => random.shuffle(deck).slice(0, cards);

export const paytableProperties = defineProps({
  'paytables: a hand takes the best-paying row that it matches': fc.property(
    anyTable,
    anySize,
    anySeed,
    (options, cards, seed) => {
      const table = definePaytable({ ...options, cards, draw: false });
      for (let trial = 0; trial < JUDGED_HANDS; trial++) {
        const hand = dealFrom(table, createRandom(seed, trial));
        ensureEqual(formatCards(hand), table.rowOf(hand), referenceRow(table, hand));
      }
    },
  ),

  'paytables: a hold is worth what its draws pay, and none beats the best': fc.property(
    anyTable,
    anySeed,
    (options, seed) => {
      const table = definePaytable(options);
      const hand = dealFrom(table, createRandom(seed));
      const holds = table.holds(hand);
      const best = holds.find(({ cards }) => String(cards) === String(table.bestHold(hand)))!;
      for (const { cards, probabilities, return: mean } of holds) {
        const which = `holding [${formatCards(cards)}] of ${formatCards(hand)}`;
        ensure(mean <= best.return + 1e-9, () => `${which} beats the best hold`);
        if (hand.length - cards.length <= MOST_DRAWN)
          ensureEqual(which, probabilities, referenceChances(table, hand, cards));
        ensureClose(
          `the chances of ${which}`,
          probabilities.reduce((total, chance) => total + chance),
          1,
        );
      }
    },
  ),

  'paytables: the distinct deals stand for every deal once': fc.property(anyTable, (options) => {
    const table = definePaytable({ ...options, draw: false });
    const deck = orderedDeck(table.rules);
    const counts = table.rows.map(() => 0);
    forEachDistinctDeal(table.rules, (places, likeDeals) => {
      counts[table.rows.indexOf(table.rowOf([...places].map((place) => deck[place]!)))]! += likeDeals;
    });
    const counted = table.odds().rows.map(({ combinations }) => combinations);
    ensureEqual('hands in each row', counts, counted);
  }),

  'paytables: hands that are played come up as often as the exact odds say': fc.property(
    anyTable,
    anySize,
    anySeed,
    (options, cards, seed) => {
      const table = definePaytable({ ...options, cards, draw: cards === 5 });
      const random = createRandom(seed);
      const played = Array.from({ length: PLAYED_HANDS }, () => table.play(random));
      for (const [index, { name, probability }] of table.odds().rows.entries()) {
        ensureLikely(name, played.filter((row) => row === table.rows[index]).length, PLAYED_HANDS, probability);
      }
    },
  ),
});

// A paytable as its glass states it: look at each row in turn, and make every draw.

function referenceRow({ rows, rules }: Paytable, hand: Card[]): PayRow {
  const naturals = hand.filter((card) => !isWild(card, rules));
  const matching = rows.filter((row) => {
    if (row.wilds !== undefined && row.wilds !== hand.length - naturals.length) return false;
    if (row.natural === true) return makes(naturals, row, rules);
    return makes(hand, row, rules) && !(row.natural === false && makes(naturals, row, rules));
  });
  return matching.reduce((best, row) => (row.pays > best.pays ? row : best));
}

function makes(cards: Card[], { hand, ranks, kicker }: PayRow, rules: Rules): boolean {
  if (!hand) return true;
  if (cards.length < 5) return false;
  const { category, five } = referenceHand(cards, rules);
  const copies = (rank: number) => five.filter((card) => rankOf(card) === rank).length;
  const order = [...new Set(five.map(rankOf))].sort((a, b) => copies(b) - copies(a) || b - a);
  const aceIsLow = /^straight/.test(category) && order[0]! - order[1]! > 1;
  const [named, beside] = [order[aceIsLow ? 1 : 0]!, order[category === 'twoPair' ? 2 : 1]!];
  return (
    (category === hand || (category === 'royalFlush' && hand === 'straightFlush')) &&
    (!ranks || ranks.includes(RANK_LETTERS[named]!)) &&
    (!kicker || kicker.includes(RANK_LETTERS[beside]!))
  );
}

/** The share of a hold's draws that end in each row. */
function referenceChances(table: Paytable, hand: Card[], held: Card[]): number[] {
  const stock = table.deck.filter((card) => !hand.includes(card));
  const endings = combinations(stock, hand.length - held.length).map((drawn) => table.rowOf([...held, ...drawn]));
  return table.rows.map((row) => endings.filter((ending) => ending === row).length / endings.length);
}
