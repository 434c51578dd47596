import type { CountDocument } from '../../sim/documents/count.ts';
import type { HandDocument } from '../../sim/documents/hand.ts';
import { type Table, tableOf } from './table.ts';

export function handTable({ rows }: HandDocument): Table {
  const records = rows.flatMap(({ line, board, hands, winners }, row) =>
    hands.map((value, hand) => ({
      ...value,
      row,
      line,
      hand,
      cards: value.cards.join(' '),
      board: board.join(' '),
      best: value.best.join(' '),
      winner: winners.includes(hand),
    })),
  );
  return tableOf(records, [
    'row',
    'line',
    'hand',
    'cards',
    'board',
    'category',
    'description',
    'best',
    'strength',
    'winner',
  ]);
}

export function countTable({ params, counts, total }: CountDocument): Table {
  const records = Object.entries(counts).map(([category, count]) => {
    return { ...params, category, count, total, probability: count / total };
  });
  return tableOf(records, ['cards', 'wild', 'jokers', 'deck', 'category', 'count', 'total', 'probability']);
}
