import { formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import type { Change, DifferenceDocument } from '../../../sim/jobs/compare/document.ts';
import { COLORS, type Figure, type FigureGroup, SERIES_COLORS } from '../../charts/figure.ts';
import { tickFor } from '../../charts/metric-rows.ts';
import { type Row, rowsChart } from '../../charts/rows-chart.ts';
import { changeName, clearest, varies } from './outline.ts';

const MOST_ROWS = 20;
const MOST_FIGURES = 12;

export function differenceFigures({ changes, confidence }: DifferenceDocument): FigureGroup[] {
  // Shares have one unit, so they can have one axis; every other metric has its own.
  const groups = new Map<string | undefined, Change[]>();
  for (const change of changes.filter((it) => varies(it) && it.difference.mean !== null)) {
    const key = change.type === 'proportion' ? undefined : change.metric;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(change);
  }
  const figures = [...groups].slice(0, MOST_FIGURES).map(([metric, group]): Figure => {
    if (group.length === 1) return pairFigure(group[0]!, confidence);
    const label = (change: Change) => (metric === undefined ? changeName(change) : change.point);
    const rows = clearest(group, MOST_ROWS).map((change) => changeRow(label(change), change));
    const part = group.length > MOST_ROWS ? `; the ${MOST_ROWS} clearest` : '';
    return {
      title: metric ?? 'Shares of trials',
      caption: `Second minus first, with the ${intervalTitle(confidence)}${part}`,
      legend: [
        { label: 'excludes zero', color: COLORS.main, shape: 'dot' },
        { label: 'includes zero', color: COLORS.quiet, shape: 'dot' },
      ],
      plot: rowsChart(rows, { shape: 'dot', origin: 0, format: tickFor(group[0]!) }),
    };
  });
  return [{ figures }];
}

function pairFigure(change: Change, confidence: number): Figure {
  const percent = change.type === 'proportion';
  const rows = (['first', 'second'] as const).map((side, index): Row => {
    const { value: text } = formatEstimate(change[side], { percent });
    return { ...change[side], label: side, value: change[side].mean, text, color: SERIES_COLORS[index] };
  });
  const { value, interval } = formatEstimate(change.difference, { percent, signed: true });
  return {
    title: changeName(change),
    caption: `Difference ${value} (${intervalTitle(confidence)}: ${interval})`,
    plot: rowsChart(rows, { shape: 'bar', format: tickFor(change) }),
  };
}

function changeRow(label: string, { difference, type, differs }: Change): Row {
  const { value: text } = formatEstimate(difference, { percent: type === 'proportion', signed: true });
  return { ...difference, label, value: difference.mean, text, color: differs ? COLORS.main : COLORS.quiet };
}
