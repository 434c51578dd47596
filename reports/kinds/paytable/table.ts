import type { PaytableDocument } from '../../../sim/engines/poker/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

/** A line for each row; if a hand was asked about, for each row of each hold. */
export function paytableTable({ rows, total, hand, holds }: PaytableDocument): Table {
  if (!holds) {
    const records = rows.map((row) => ({ ...row, row: row.name, total, contribution: row.pays * row.probability }));
    return tableOf(records, ['row', 'pays', 'combinations', 'total', 'probability', 'contribution']);
  }
  const records = holds.flatMap((hold, index) => {
    const shared = { ...hold, hand: hand?.join(' '), rank: index + 1, hold: hold.cards.join(' ') };
    return rows.map(({ name, pays }, row) => ({ ...shared, row: name, pays, probability: hold.probabilities[row] }));
  });
  return tableOf(records, ['hand', 'rank', 'hold', 'return', 'variance', 'row', 'pays', 'probability']);
}
