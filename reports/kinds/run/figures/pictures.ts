import type { MapSketch } from '../../../../sim/core/documents/presentation.ts';
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { PLAYING } from '../../../../sim/core/model/timeline.ts';
import { formatCompact, formatCount, formatNumber, formatSeconds } from '../../../../sim/core/text/numbers.ts';
import { pointLabel } from '../../../../sim/core/text/point-label.ts';
import { createGrid } from '../../../../sim/engines/path/maps/grid.ts';
import type { Spot } from '../../../charts/chart.ts';
import {
  binsOf,
  COLORS,
  type Figure,
  type FigureGroup,
  type Key,
  numberTick,
  percentTick,
  SERIES_COLORS,
} from '../../../charts/figure.ts';
import type { Picture } from '../../../kind.ts';
import { html, type Markup } from '../../../render/html/markup.ts';
import { curvePoints, curvesOf, stepName } from '../blocks/curves.ts';
import { moveFigures } from '../blocks/moves.ts';
import { adviceLines, type Tallied, talliesOf } from '../blocks/tallies.ts';
import { errorPhrase, meaningOf } from '../metrics.ts';
import { pointFigures } from './point.ts';
import { replayPictures } from './replays.ts';
import { sweepFigures } from './sweep.ts';

const MOST_ITEMS = 15;
const MOST_SPOTS = 400;
const MARK_COLORS = ['var(--following)', COLORS.main, COLORS.accent];
const LEAST_CHUNKS = 8;

function tallyFigures(document: RunDocument): FigureGroup {
  const lists = talliesOf(document);
  const maps = lists.flatMap((list) => (list.map ? placesFigure(list, list.map) : []));
  const bars = lists.filter(({ places }) => !places).map(itemsFigure);
  return { figures: [...bars, ...maps], replacesDrawing: maps.length > 0 };
}

function itemsFigure(list: Tallied): Figure {
  const { title, unit, total, items } = list;
  const rows = items.slice(0, MOST_ITEMS).map(({ label, count }) => {
    return { label, value: count / total, text: formatNumber(count) };
  });
  const part =
    items.length > MOST_ITEMS ? `; the ${MOST_ITEMS} commonest of ${formatCount(items.length, 'value')}` : '';
  return {
    title,
    caption: `Share of ${formatNumber(total)} ${unit}${part}`,
    notes: adviceLines(list),
    chart: { shape: 'bar', rows, format: percentTick, reach: [1] },
  };
}

function placesFigure({ title, unit, items }: Tallied, map: MapSketch): Figure {
  const toCentre = (map.patchCells - 1) / 2;
  const most = items[0]!.count;
  const spots = items.slice(0, MOST_SPOTS).map(({ value, count }): Spot => {
    const [x = 0, y = 0] = value.split(',').map(Number);
    return { x: x + toCentre, y: y + toCentre, color: COLORS.bad, weight: count / most };
  });
  const marks = map.marks.map((mark, index) => ({ ...mark, color: MARK_COLORS[index % MARK_COLORS.length]! }));
  const part = items.length > MOST_SPOTS ? `The worst ${MOST_SPOTS} of ${formatCount(items.length, 'place')}. ` : '';
  const marked = marks.flatMap(({ cells, color }) => cells.map((cell) => ({ ...cell, color })));
  const ground = createGrid(map.rows[0]!.length, map.rows.length, (x, y) => map.rows[y]![x] === '#');
  return {
    title,
    caption: `${part}Cells are x,y from the top left. A dot's area is the number of ${unit} there; the largest is ${formatNumber(most)}.`,
    legend: [{ label: unit, color: COLORS.bad }, ...marks].map(
      ({ label, color }): Key => ({ label, color, shape: 'dot' }),
    ),
    chart: { shape: 'map', ground, size: map, spots: [...spots, ...marked] },
  };
}

function timingFigures({ timing }: RunDocument): FigureGroup {
  const chunks = timing.chunks.filter(({ trials, seconds }) => trials > 0 && seconds > 0);
  if (chunks.length < LEAST_CHUNKS) return { figures: [] };
  const rates = chunks.map(({ trials, seconds }, index) => ({
    x: index + 1,
    mean: trials / seconds,
    low: null,
    high: null,
  }));
  const times = chunks.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const median = times[times.length >> 1]!;
  const figures: FigureGroup['figures'] = [
    {
      title: 'Throughput',
      caption: 'Trials a second on one worker, through an even sample of the chunks',
      chart: {
        shape: 'line',
        series: [rates],
        x: { format: formatCompact, label: 'chunk of the sample', whole: true },
        y: { format: formatCompact },
        reach: [0],
      },
    },
    {
      title: 'Spread of chunk times',
      caption: 'Share of those chunks by the time they took',
      legend: [{ label: `median ${formatSeconds(median)}`, color: COLORS.accent, shape: 'tick' }],
      chart: { shape: 'histogram', bins: binsOf(times), marked: median, format: formatSeconds },
    },
  ];
  return { heading: 'Timing', figures, trailing: true };
}

export function runPictures(run: RunDocument): Picture[] {
  const outcomes = run.results.length > 1 ? sweepFigures(run) : pointFigures(run);
  return [
    moveFigures(run),
    outcomes,
    ...glossary(run),
    tallyFigures(run),
    curveFigures(run),
    ...replayPictures(run),
    timingFigures(run),
  ];
}

function glossary(run: RunDocument): Markup[] {
  const entries = Object.entries(run.presentation?.outcomes ?? {}).flatMap(([name, { description }]) =>
    description ? html`<li><b>${meaningOf(run, name)}</b> <code>${name}</code>: ${description}</li>` : [],
  );
  return entries.length > 0
    ? [html`<details><summary>What the outcomes mean</summary><ul>${entries}</ul></details>`]
    : [];
}

function curveFigures(document: RunDocument): FigureGroup {
  const step = stepName(document);
  const { points: kept, which } = curvePoints(document);
  const figures = curvesOf(document).map(({ name, title, description, percent, lines }): Figure => {
    const subject = name === PLAYING ? 'Share of all trials' : `Mean of the trials that reached the ${step}`;
    const points = lines.map((items) => items.map((item) => ({ ...item, x: item.step })));
    const keys = lines.map((_, point) => {
      return { label: pointLabel(document, kept[point]!), color: SERIES_COLORS[point]!, shape: 'line' as const };
    });
    return {
      title: lines.flat().some(({ doubt }) => doubt) ? `${title} (in doubt)` : title,
      caption: `${description ? `${description}. ` : ''}${subject}${errorPhrase(document, 'inside')}${which ? `; ${which}` : ''}`,
      ...(lines.length > 1 && { legend: keys }),
      chart: {
        shape: 'line',
        series: points,
        x: { format: numberTick, label: step, whole: true },
        y: { format: percent ? percentTick : numberTick },
        reach: percent ? [0, 1] : [],
      },
    };
  });
  return { heading: 'Over time', figures };
}
