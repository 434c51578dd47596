import type { HistoryDocument } from '../../../bench/gate/documents.ts';
import { formatCompact } from '../../../sim/core/text/numbers.ts';
import type { Figure, FigureGroup } from '../../charts/figure.ts';
import { lineChart } from '../../charts/line-chart.ts';
import { leftOut } from '../bench/figures.ts';
import { trendsOf } from './outline.ts';

const MOST_TRENDS = 24;

export function historyFigures(document: HistoryDocument): FigureGroup[] {
  const trends = trendsOf(document);
  const numbers = new Map(document.runs.map((run, index) => [run, index + 1]));
  const figures = trends.slice(0, MOST_TRENDS).map(({ name, unit, points }): Figure => {
    const line = points.map(({ run, timing }) => ({ ...timing, x: numbers.get(run)!, mean: timing.unitsPerSecond }));
    return {
      title: name,
      caption: `${unit} a second, inside the 95% interval`,
      plot: lineChart([line], {
        x: { format: String, label: 'run, oldest first', whole: true },
        y: { format: formatCompact },
        reach: [0],
      }),
    };
  });
  return [{ figures, note: leftOut(trends.length, MOST_TRENDS) }];
}
