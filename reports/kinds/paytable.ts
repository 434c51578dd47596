import { formatOneIn } from '../../sim/core/text/estimates.ts';
import { formatFixed, formatNumber, formatPercent, formatSeconds } from '../../sim/core/text/numbers.ts';
import type { PaytableDocument } from '../../sim/engines/poker/documents.ts';
import type { Chart } from '../charts/chart.ts';
import { type Figure, type FigureGroup, numberTick, percentTick } from '../charts/figure.ts';
import { shellCommand } from '../commands/shell-command.ts';
import { type Kind, type Table, tableOf } from '../kind.ts';
import * as block from '../render/block.ts';
import { BAR_COLUMN, type Block, type Cell, type Outline, optional, quiet, right } from '../render/outline.ts';
import { titleWithRules } from './poker-rules.ts';

type Holds = NonNullable<PaytableDocument['holds']>;

const RETURN_DECIMALS = 4;
const CHARTED_HOLDS = 8;

export const paytable: Kind<PaytableDocument> = {
  faultOf({ rows, holds = [] }) {
    const hold = holds.findIndex(({ probabilities }) => probabilities.length !== rows.length);
    return hold < 0 ? undefined : { path: ['holds', hold, 'probabilities'], message: 'there must be one for each row' };
  },
  outline: paytableOutline,
  warnings: ({ warnings }) => warnings,
  table: paytableTable,
  pictures: paytableFigures,
  provenance: ({ params }) => ({ params }),
};

export function paytableOutline(document: PaytableDocument): Outline {
  const { name, file, params, hand, holds, timing } = document;
  const title = titleWithRules(name ?? (file ? `Paytable ${file}` : 'Paytable'), params);
  const command = file && shellCommand(['paytable', file, ...(hand ? ['--hand', ...hand] : [])]);
  const ending = block.repeat(`Exact, in ${formatSeconds(timing.wallSeconds)}.`, command);
  const whole: Block[] = [rowsTable(document), block.text(spreadSentence(document))];
  if (!hand || !holds) return { title, answer: returnSentence(document), blocks: [...whole, ...ending] };
  return {
    title,
    answer: holdSentence(hand, holds),
    blocks: [holdsTable(document, holds), block.text(returnSentence(document)), ...ending],
  };
}

const holdWords = (cards: string[]): string => (cards.length > 0 ? cards.join(' ') : 'nothing');

function returnSentence({ params, return: mean }: PaytableDocument): string {
  const play = params.draw ? 'Under the best play' : `On ${params.cards} cards as they are dealt`;
  const edge = `${mean > 1 ? 'player' : 'house'} has an edge of ${formatPercent(Math.abs(1 - mean), RETURN_DECIMALS)}`;
  return `${play}, the table returns ${formatPercent(mean, RETURN_DECIMALS)} of what is bet: the ${edge}.`;
}

function spreadSentence({ variance, rows }: PaytableDocument): string {
  const paying = rows.reduce((share, { pays, probability }) => share + (pays > 0 ? probability : 0), 0);
  const spread = `the variance is ${formatNumber(variance, 6)} and the standard deviation ${formatNumber(Math.sqrt(variance))}`;
  return `${formatPercent(paying, 2)} of hands pay. For a bet of 1, ${spread}.`;
}

function holdSentence(hand: string[], [best, second]: Holds): string {
  const lead = formatNumber(best!.return - second!.return, 3);
  const margin =
    best!.return - second!.return < 1e-12 * best!.return || lead === '0' ? 'as much as' : `${lead} more than`;
  const worth = `That returns ${formatNumber(best!.return, 5)} for a bet of 1`;
  return `From ${hand.join(' ')}, hold ${holdWords(best!.cards)}. ${worth}, ${margin} holding ${holdWords(second!.cards)}.`;
}

function rowsTable({ rows }: PaytableDocument): Block {
  const most = Math.max(...rows.map(({ pays, probability }) => pays * probability));
  return block.table(
    ['Row', right('Pays'), right('Probability'), optional(right('1 in')), right('Return'), BAR_COLUMN],
    rows.map(({ name, pays, probability }): Cell[] => [
      name,
      formatNumber(pays, 10),
      probability > 0 ? formatPercent(probability, 6) : { text: 'never', tone: 'warning' },
      formatOneIn(probability),
      formatPercent(pays * probability, RETURN_DECIMALS),
      { bar: most > 0 ? (pays * probability) / most : 0 },
    ]),
  );
}

function holdsTable({ rows }: PaytableDocument, holds: Holds): Block {
  const best = holds[0]!.return;
  return block.table(
    ['Hold', right('Return'), right('Loses'), optional(right('Pays')), optional('Most of it from')],
    holds.map(({ cards, return: mean, probabilities }, index): Cell[] => {
      const parts = rows.map(({ pays }, row) => pays * probabilities[row]!);
      const paying = probabilities.reduce((share, chance, row) => share + (rows[row]!.pays > 0 ? chance : 0), 0);
      return [
        { text: holdWords(cards), tone: index === 0 ? 'strong' : undefined },
        formatFixed(mean, RETURN_DECIMALS),
        index === 0 ? '' : formatFixed(best - mean, RETURN_DECIMALS),
        formatPercent(paying),
        quiet(mean > 0 ? rows[parts.indexOf(Math.max(...parts))]!.name : ''),
      ];
    }),
  );
}

/** A line for each row; if a hand was asked about, for each row of each hold. */
function paytableTable({ rows, total, hand, holds }: PaytableDocument): Table {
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

function paytableFigures({ rows, holds, return: mean, variance }: PaytableDocument): FigureGroup[] {
  if (holds) {
    const bars = holds.slice(0, CHARTED_HOLDS).map((hold) => {
      return { label: holdWords(hold.cards), value: hold.return, text: formatNumber(hold.return) };
    });
    const chart: Chart = { shape: 'bar', rows: bars, format: numberTick };
    return [{ figures: [{ title: 'The best holds', caption: 'Expected pay for a bet of 1', chart }] }];
  }
  if (variance === 0) return [];
  const shares = (title: string, caption: string, shareOf: (row: (typeof rows)[number]) => number): Figure => {
    const bars = rows.map((row) => ({ label: row.name, value: shareOf(row), text: formatPercent(shareOf(row)) }));
    return { title, caption, chart: { shape: 'bar', rows: bars, format: percentTick } };
  };
  const figures = [
    shares('Where the return comes from', 'Share of what is bet', ({ pays, probability }) => pays * probability),
    shares('Where the swings come from', 'Share of the variance', ({ pays, probability }) => {
      return ((pays - mean) ** 2 * probability) / variance;
    }),
  ];
  return [{ figures }];
}
