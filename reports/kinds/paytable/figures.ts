import { formatNumber, formatPercent } from '../../../sim/core/text/numbers.ts';
import type { PaytableDocument } from '../../../sim/engines/poker/documents.ts';
import { type Figure, type FigureGroup, numberTick, percentTick } from '../../charts/figure.ts';
import { rowsChart } from '../../charts/rows-chart.ts';
import { holdWords } from './outline.ts';

const CHARTED_HOLDS = 8;

export function paytableFigures({ rows, holds, return: mean, variance }: PaytableDocument): FigureGroup[] {
  if (holds) {
    const bars = holds.slice(0, CHARTED_HOLDS).map((hold) => {
      return { label: holdWords(hold.cards), value: hold.return, text: formatNumber(hold.return) };
    });
    const plot = rowsChart(bars, { shape: 'bar', format: numberTick });
    return [{ figures: [{ title: 'The best holds', caption: 'Expected pay for a bet of 1', plot }] }];
  }
  if (variance === 0) return [];
  const shares = (title: string, caption: string, shareOf: (row: (typeof rows)[number]) => number): Figure => {
    const bars = rows.map((row) => ({ label: row.name, value: shareOf(row), text: formatPercent(shareOf(row)) }));
    return { title, caption, plot: rowsChart(bars, { shape: 'bar', format: percentTick }) };
  };
  const figures = [
    shares('Where the return comes from', 'Share of what is bet', ({ pays, probability }) => pays * probability),
    shares('Where the swings come from', 'Share of the variance', ({ pays, probability }) => {
      return ((pays - mean) ** 2 * probability) / variance;
    }),
  ];
  return [{ figures }];
}
