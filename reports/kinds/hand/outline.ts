import { formatCount, formatNumber } from '../../../sim/core/text/numbers.ts';
import type { HandDocument } from '../../../sim/engines/poker/documents.ts';
import type { Cell, Column, Outline } from '../../render/outline.ts';
import { titleWithRules } from './poker-rules.ts';

type Row = HandDocument['rows'][number];

export function handOutline({ params, file, rows }: HandDocument): Outline {
  const first = rows[0]!;
  const fromFile = file !== undefined;
  const contested = rows.some((row) => row.hands.length > 1);
  const showsBoard = fromFile && rows.some((row) => row.board.length > 0);
  const isHiLo = first.lowWinners !== undefined;
  const columns: Column[] = [
    { title: fromFile ? 'Line' : '', align: 'right' },
    { title: showsBoard ? 'Board' : '', optional: true },
    { title: 'Cards' },
    { title: 'Hand' },
    { title: 'Best five', ...((fromFile || isHiLo) && { optional: true }) },
    { title: isHiLo ? 'Low' : '' },
    { title: '' },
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
    blocks: [{ type: 'table', columns, rows: cells }],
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
