import { markdownTable } from 'markdown-table';
import { type Comparison, median } from './measurement.ts';

/** A comparison with its figures, one for each round. */
export interface Measured extends Comparison {
  ourFigures: number[];
  theirFigures: number[];
}

export const show = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 3, notation: value < 1e6 ? 'standard' : 'compact' });

function withRange(values: number[], unit: string): string {
  const range = values.length > 1 ? ` (${show(Math.min(...values))} to ${show(Math.max(...values))})` : '';
  return `${show(median(values))} ${unit}${range}`;
}

function cellsOf({ work, unit, against, ourFigures, theirFigures }: Measured): string[] {
  if (!against) return [work, withRange(ourFigures, unit)];
  const ratios = ourFigures.map((figure, round) => figure / theirFigures[round]!);
  return [
    work,
    `${show(median(ourFigures))} ${unit}`,
    against.name,
    show(median(theirFigures)),
    withRange(ratios, '×'),
  ];
}

export function tableOf(rows: Measured[]): string {
  return markdownTable([['Work', 'shufflekit', 'Against', 'Its figure', 'Ratio'], ...rows.map(cellsOf)]);
}
