import type { HandDocument } from '../../../sim/engines/poker/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

export function handTable({ rows }: HandDocument): Table {
  const records = rows.flatMap(({ line, board, hands, winners, lowWinners }, row) =>
    hands.map((value, hand) => ({
      ...value,
      row,
      line,
      hand,
      cards: value.cards.join(' '),
      board: board.join(' '),
      best: value.best.join(' '),
      winner: winners.includes(hand),
      low: value.low?.description,
      lowBest: value.low?.best.join(' '),
      lowWinner: lowWinners?.includes(hand),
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
    ...(rows[0]!.lowWinners ? (['low', 'lowBest', 'lowWinner', 'share'] as const) : []),
  ]);
}
