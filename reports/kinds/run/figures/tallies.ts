import type { MapSketch } from '../../../../sim/core/documents/presentation.ts';
import type { RunDocument } from '../../../../sim/core/documents/run.ts';
import { formatCount, formatNumber } from '../../../../sim/core/text/numbers.ts';
import { createGrid } from '../../../../sim/engines/path/maps/grid.ts';
import { COLORS, type Figure, type FigureGroup, type Key, percentTick } from '../../../charts/figure.ts';
import { mapChart, type Spot } from '../../../charts/map-chart.ts';
import { rowsChart } from '../../../charts/rows-chart.ts';
import { adviceLines, type Tallied, talliesOf } from '../blocks/tallies.ts';

const MOST_BARS = 15;
const MOST_SPOTS = 400;
const MARK_COLORS = ['var(--following)', COLORS.main, COLORS.accent];

export function tallyFigures(document: RunDocument): FigureGroup {
  const lists = talliesOf(document);
  const maps = lists.flatMap((list) => (list.map ? placesFigure(list, list.map) : []));
  const bars = lists.filter(({ places }) => !places).map(itemsFigure);
  return { figures: [...bars, ...maps], replacesDrawing: maps.length > 0 };
}

function itemsFigure(list: Tallied): Figure {
  const { title, unit, total, items } = list;
  const rows = items.slice(0, MOST_BARS).map(({ label, count }) => {
    return { label, value: count / total, text: formatNumber(count) };
  });
  const part = items.length > MOST_BARS ? `; the ${MOST_BARS} commonest of ${formatCount(items.length, 'value')}` : '';
  return {
    title,
    caption: `Share of ${formatNumber(total)} ${unit}${part}`,
    notes: adviceLines(list),
    plot: rowsChart(rows, { shape: 'bar', format: percentTick, reach: [1] }),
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
  const grid = createGrid(map.rows[0]!.length, map.rows.length, (x, y) => map.rows[y]![x] === '#');
  return {
    title,
    caption: `${part}A dot's area is the number of ${unit} there; the largest is ${formatNumber(most)}.`,
    legend: [{ label: unit, color: COLORS.bad }, ...marks].map(
      ({ label, color }): Key => ({ label, color, shape: 'dot' }),
    ),
    plot: mapChart(
      grid,
      [...spots, ...marks.flatMap(({ cells, color }) => cells.map((cell) => ({ ...cell, color })))],
      [],
      map,
    ),
  };
}
