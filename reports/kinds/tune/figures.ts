import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatEstimate, intervalTitle } from '../../../sim/core/text/estimates.ts';
import type { TuneDocument } from '../../../sim/jobs/tune/document.ts';
import type { Range } from '../../../sim/jobs/vary/document.ts';
import { COLORS, type Figure, type FigureGroup, type Key, numberTick, percentTick } from '../../charts/figure.ts';
import { lineChart } from '../../charts/line-chart.ts';
import { rowsChart } from '../../charts/rows-chart.ts';

const MOST_CHOICES = 30;
/** Of the range: points nearer than this to one with more trials would only blur the curve. */
const LEAST_GAP = 1 / 40;

export function tuneFigures(document: TuneDocument): FigureGroup[] {
  const [range, ...others] = document.vary;
  if (document.points.length === 0) return [];
  if (others.length > 0) return [{ figures: document.progress.length > 0 ? [progressFigure(document)] : [] }];
  const isNumeric = range!.choices?.every((choice) => typeof choice === 'number') ?? true;
  return [{ figures: [isNumeric ? responseFigure(document, range!) : choicesFigure(document, range!)] }];
}

function frameOf({ goal }: TuneDocument) {
  const reference = typeof goal.aim === 'number' ? goal.aim : undefined;
  const legend: Key[] = reference === undefined ? [] : [{ label: 'goal', color: COLORS.accent, shape: 'line' }];
  return { reference, legend, y: { format: goal.share ? percentTick : numberTick } };
}

function responseFigure(document: TuneDocument, { parameter, whole, choices }: Range): Figure {
  const { goal, points, confirmed, confidence } = document;
  const { reference, legend, y } = frameOf(document);
  const fresh = confirmed.map(({ values, estimate }) => ({ x: Number(values[parameter]), ...estimate }));
  const tried = points
    .toSorted((a, b) => b.trials - a.trials)
    .map((point) => ({ x: Number(point.values[parameter]), ...point }));
  const places = tried.map(({ x }) => x);
  const gap = LEAST_GAP * (Math.max(...places) - Math.min(...places));
  const curve = [...fresh];
  for (const point of tried) if (curve.every(({ x }) => Math.abs(x - point.x) > gap)) curve.push(point);
  return {
    title: `${goal.metric} by ${parameter}`,
    caption: `With the ${intervalTitle(confidence)}, which is wide where few trials ruled a value out`,
    legend,
    wide: true,
    plot: lineChart([curve], { x: { format: numberTick, label: parameter, whole: whole && !choices }, y, reference }),
  };
}

function choicesFigure(document: TuneDocument, { parameter }: Range): Figure {
  const { goal, points, confidence } = document;
  const { reference, y } = frameOf(document);
  const rows = points
    .toSorted((a, b) => b.trials - a.trials)
    .slice(0, MOST_CHOICES)
    .sort((a, b) => (b.mean ?? 0) - (a.mean ?? 0))
    .map((point) => ({
      ...point,
      label: settingText(point.values[parameter]),
      value: point.mean,
      text: formatEstimate(point, { percent: goal.share }).value,
    }));
  return {
    title: `${goal.metric} by ${parameter}`,
    caption: `As the search saw it, with the ${intervalTitle(confidence)}`,
    plot: rowsChart(rows, { shape: 'dot', ...y, ...(reference !== undefined && { origin: reference }) }),
  };
}

function progressFigure(document: TuneDocument): Figure {
  const { reference, legend, y } = frameOf(document);
  const curve = document.progress.map((step) => ({ ...step, x: step.trials }));
  return {
    title: `${document.goal.metric} at the leading point`,
    caption:
      'As the search saw it. The leader was picked for looking good, so only the fresh trials give a fair estimate',
    legend,
    wide: true,
    plot: lineChart([curve], { x: { format: numberTick, label: 'trials spent', log: true }, y, reference }),
  };
}
