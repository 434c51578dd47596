// A paytable as its glass states it: look at each row in turn, and make every draw.
import { type Card, RANK_LETTERS, rankOf } from '../../../sim/engines/poker/cards/cards.ts';
import { combinations } from '../../../sim/engines/poker/cards/combinations.ts';
import type { PayRow } from '../../../sim/engines/poker/paytables/pay-rows.ts';
import type { Paytable } from '../../../sim/engines/poker/paytables/paytable.ts';
import { isWild, type Rules } from '../../../sim/engines/poker/variants/rules.ts';
import { referenceHand } from './poker.ts';

export function referenceRow({ rows, rules }: Paytable, hand: Card[]): PayRow {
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
export function referenceChances(table: Paytable, hand: Card[], held: Card[]): number[] {
  const stock = table.deck.filter((card) => !hand.includes(card));
  const endings = combinations(stock, hand.length - held.length).map((drawn) => table.rowOf([...held, ...drawn]));
  return table.rows.map((row) => endings.filter((ending) => ending === row).length / endings.length);
}
