import { sum } from '../../../sim/engines/poker/cards/combinations.ts';
import type { AuditDocument, AuditTest } from '../../../sim/engines/poker/documents.ts';
import { COLORS, type Figure, type FigureGroup, percentTick } from '../../charts/figure.ts';
import { heatMap } from '../../charts/heat-map.ts';
import { rowsChart } from '../../charts/rows-chart.ts';
import { formatBias, formatSize, TEST_TITLES } from './words.ts';

/** The interval of a rarer count would dwarf the others. */
const LEAST_CHARTED_EXPECTED = 5;

export function auditFigures({ tests, names }: AuditDocument): FigureGroup[] {
  const maps = tests.flatMap((test) => (test.grid ? gridFigure(test, test.grid, names) : []));
  return [{ figures: [...maps, ...worstFigures(tests)] }];
}

function gridFigure({ name }: AuditTest, grid: number[][], names: string[]): Figure {
  const fair = sum(grid[0]!) / names.length;
  const cells = grid.flatMap((counts, row) =>
    counts.map((count, column) => ({ row, column, value: count / fair - 1 })),
  );
  const positions = names.map((_, position) => String(position + 1));
  const x =
    name === 'positions'
      ? { label: 'card', values: names.map((card) => card.replace('card ', '')) }
      : { label: 'position in the last deal', values: positions };
  const { plot, legend } = heatMap(cells, x, { label: 'position', values: positions.slice(0, grid.length) }, true);
  const noise = formatSize(2 * Math.sqrt((1 - 1 / names.length) / fair));
  const caption = `Against a fair share. A fair dealer shows no pattern, and 19 cells in 20 within ±${noise}`;
  return { title: TEST_TITLES[name], caption, plot, legend };
}

function worstFigures(tests: AuditTest[]): Figure[] {
  const cells = tests.flatMap(({ worst }) => worst.find(({ expected }) => expected >= LEAST_CHARTED_EXPECTED) ?? []);
  if (cells.length === 0) return [];
  const rows = cells.map(({ what, bias: { mean, low, high }, biased }) => {
    return { label: what, value: mean, low, high, text: formatBias(mean), color: biased ? COLORS.bad : COLORS.main };
  });
  const plot = rowsChart(rows, { shape: 'dot', origin: 0, format: percentTick });
  const caption = 'Against a fair share. A count is biased when its interval misses zero';
  return [{ title: 'The least likely count of each test', caption, plot, wide: true }];
}
