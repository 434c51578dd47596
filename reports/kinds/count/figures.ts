import { formatNumber, spellOut } from '../../../sim/core/text/numbers.ts';
import type { CountDocument } from '../../../sim/engines/poker/documents.ts';
import { categoriesOf } from '../../../sim/engines/poker/evaluate/categories.ts';
import { type FigureGroup, percentTick } from '../../charts/figure.ts';
import { rowsChart } from '../../charts/rows-chart.ts';

export function countFigures({ params, counts, total }: CountDocument): FigureGroup[] {
  const rows = categoriesOf(params.deck)
    .filter((category) => counts[category] > 0)
    .map((category) => {
      const value = counts[category] / total;
      return { label: spellOut(category), value, text: `${formatNumber(100 * value, 3)}%` };
    });
  const plot = rowsChart(rows, { shape: 'dot', log: true, format: percentTick, reach: [1] });
  return [{ figures: [{ title: 'Exact frequencies', caption: 'Share of all hands, on a log scale', plot }] }];
}
