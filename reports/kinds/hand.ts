import { formatCount, formatNumber } from '../../sim/core/text/numbers.ts';
import type { HandDocument } from '../../sim/engines/poker/documents.ts';
import { shellCommand } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { type Cell, type Outline, optional, right } from '../render/outline.ts';
import { ruleFlags, titleWithRules } from './poker-rules.ts';

type Row = HandDocument['rows'][number];

export const hand: Kind<HandDocument> = {
  outline: handOutline,
  table: handTable,
  provenance: (document) => ({ params: document.params, commands: [commandOfHand(document)] }),
};

function commandOfHand({ file, rows, params }: HandDocument): string {
  const { hands, board } = rows[0]!;
  const line =
    hands.map(({ cards }) => cards.join(' ')).join(' vs ') + (board.length > 0 ? ` on ${board.join(' ')}` : '');
  return shellCommand(['hand', ...(file === undefined ? line.split(' ') : ['--file', file]), ruleFlags(params)]);
}

export function handOutline({ params, file, rows }: HandDocument): Outline {
  const first = rows[0]!;
  const fromFile = file !== undefined;
  const contested = rows.some((row) => row.hands.length > 1);
  const showsBoard = fromFile && rows.some((row) => row.board.length > 0);
  const isHiLo = first.lowWinners !== undefined;
  const columns = [
    right(fromFile ? 'Line' : ''),
    optional(showsBoard ? 'Board' : ''),
    'Cards',
    'Hand',
    fromFile || isHiLo ? optional('Best five') : 'Best five',
    isHiLo ? 'Low' : '',
    '',
  ];
  const cells = rows.flatMap((row) =>
    row.hands.map((hand, index): Cell[] => [
      index === 0 ? String(row.line ?? '') : '',
      index === 0 && showsBoard ? row.board.join(' ') : '',
      hand.cards.join(' '),
      hand.description,
      hand.best.join(' '),
      hand.low === null ? 'none' : (hand.low?.description ?? ''),
      { text: verdict(row, index), tone: 'good' },
    ]),
  );
  const subject = contested ? 'Showdown' : 'Hand';
  const onBoard = first.board.length > 0 ? ` on ${first.board.join(' ')}` : '';
  return {
    title: titleWithRules(
      fromFile ? `${subject}s in ${file === '-' ? 'standard input' : file}` : subject + onBoard,
      params,
    ),
    answer: fromFile ? `${formatCount(rows.length, subject.toLowerCase())}.` : answerFor(first),
    blocks: [block.table(columns, cells)],
  };
}

function verdict({ hands, winners }: Row, index: number): string {
  const { share } = hands[index]!;
  if (hands.length === 1 || share === 0) return '';
  if (share !== undefined) return share === 1 ? 'scoops' : `gets ${formatNumber(100 * share, 3)}%`;
  return !winners.includes(index) ? '' : winners.length === 1 ? 'wins' : 'ties';
}

function answerFor({ hands, winners, lowWinners }: Row): string {
  const among = (indexes: number[]) => hands.filter((_, index) => indexes.includes(index));
  const names = (indexes: number[]) =>
    among(indexes)
      .map((hand) => hand.cards.join(' '))
      .join(' and ');
  const high = among(winners)[0]?.description ?? '';
  const low = among(lowWinners ?? [])[0]?.low?.description;
  if (hands.length === 1) return lowWinners ? `${high}; ${low ?? 'no low'}` : high;
  if (!lowWinners || !low) {
    const pot = `${names(winners)} ${winners.length === 1 ? 'wins' : 'split the pot'} with ${high}.`;
    return lowWinners ? `${pot} Nobody has a low.` : pot;
  }
  const takes = (indexes: number[]) => `${names(indexes)} ${indexes.length === 1 ? 'wins' : 'split'}`;
  return `${takes(winners)} the high with ${high}. ${takes(lowWinners)} the low with ${low}.`;
}

function handTable({ rows }: HandDocument): Table {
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
  const place = ['row', 'line', 'hand', 'cards', 'board'] as const;
  const low = rows[0]!.lowWinners ? (['low', 'lowBest', 'lowWinner', 'share'] as const) : [];
  return tableOf(records, [...place, 'category', 'description', 'best', 'strength', 'winner', ...low]);
}
