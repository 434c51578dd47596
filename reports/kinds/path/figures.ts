import type { PathDocument, PathQuery } from '../../../sim/engines/path/documents.ts';
import { COLORS, type Figure, type FigureGroup, numberTick } from '../../charts/figure.ts';
import { binsOf, histogramChart } from '../../charts/histogram-chart.ts';
import { shadedMapChart } from '../../charts/map-chart.ts';
import { storedSketch } from './drawing.ts';

const MOST_PATHS = 50;
const SEALED_COLOR = `color-mix(in srgb, ${COLORS.bad} 30%, var(--floor))`;
const LEAST_SPREAD_QUERIES = 10;

export function pathFigures(document: PathDocument): FigureGroup[] {
  const maps = mapFigure(document);
  return [{ figures: [...maps, ...spreadFigures(document)], replacesDrawing: maps.length > 0 }];
}

export function mapFigure({ map, queries, params }: PathDocument): Figure[] {
  const sketch = storedSketch(map);
  const isLost = ({ status }: PathQuery) => map.sketch !== undefined && status !== 'found';
  const lost = queries.filter(isLost);
  const shown = [...lost, ...queries.filter((query) => (query.path ?? map.sketch) && !isLost(query))].slice(
    0,
    MOST_PATHS,
  );
  if (!sketch?.rows[0] || shown.length === 0) return [];
  const cells = sketch.rows.join('');
  const shades = Int8Array.from(cells, (cell) => '#x'.indexOf(cell));
  const raster = { columns: sketch.rows[0].length, rows: sketch.rows.length, shades };
  // Where the dots are marks, the line is that of the middle of the body.
  const toCentre = map.player ? (params.bodySize - 1) / 2 : 0;
  const hasPaths = shown.some(({ path }) => path);
  const ends = shown.flatMap((query) => [
    { ...(query.spawn ?? query.from), color: isLost(query) ? COLORS.bad : COLORS.good },
    { ...(map.player ?? query.to), color: COLORS.accent },
  ]);
  return [
    {
      title: !hasPaths ? 'The map' : shown.length > 1 ? 'The paths' : 'The path',
      legend: [
        { label: 'start', color: COLORS.good, shape: 'dot' },
        ...(lost.length > 0 ? [{ label: 'no route', color: COLORS.bad, shape: 'dot' as const }] : []),
        { label: 'goal', color: COLORS.accent, shape: 'dot' },
        ...(hasPaths ? [{ label: 'path', color: COLORS.main, shape: 'line' as const }] : []),
        ...(cells.includes('x') ? [{ label: 'sealed off', color: SEALED_COLOR }] : []),
      ],
      wide: true,
      plot: shadedMapChart(
        raster,
        [COLORS.wall, SEALED_COLOR],
        ends,
        shown.map(({ path = [] }) => path.map(({ x, y }) => ({ x: x + toCentre, y: y + toCentre }))),
        map,
      ),
    },
  ];
}

function spreadFigures({ queries }: PathDocument): Figure[] {
  const spreads = {
    'Path length': queries.flatMap(({ cost }) => cost ?? []),
    'Nodes expanded': queries.map(({ iterations }) => iterations),
  };
  return Object.entries(spreads)
    .filter(([, values]) => values.length >= LEAST_SPREAD_QUERIES)
    .map(([title, values]) => ({
      title,
      caption: 'Share of queries by value',
      plot: histogramChart(binsOf(values), null, { format: numberTick }),
    }));
}
