import type { PathDocument, PathQuery } from '../../../sim/engines/path/documents.ts';
import type { Point } from '../../../sim/engines/path/maps/grid.ts';
import { MOST_DRAWN, type Sketch, sketchOf } from '../../../sim/engines/path/maps/sketch.ts';
import { binsOf, COLORS, type Figure, type FigureGroup, numberTick } from '../../charts/figure.ts';
import * as block from '../../render/block.ts';
import type { Block } from '../../render/outline.ts';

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
  const ground = {
    columns: sketch.rows[0].length,
    rows: sketch.rows.length,
    shades,
    colors: [COLORS.wall, SEALED_COLOR],
  };
  // Where the dots are marks, the line is that of the middle of the body.
  const toCentre = map.player ? (params.bodySize - 1) / 2 : 0;
  const paths = shown.map(({ path = [] }) => path.map(({ x, y }) => ({ x: x + toCentre, y: y + toCentre })));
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
      chart: { shape: 'map', ground, size: map, spots: ends, paths },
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
      chart: { shape: 'histogram', bins: binsOf(values), format: numberTick },
    }));
}

function storedSketch({ sketch, rows }: PathDocument['map']): Sketch | undefined {
  return sketch ?? (rows && { step: 1, rows });
}

export function drawing({ map, queries }: PathDocument): Block[] {
  const stored = storedSketch(map);
  if (!stored?.rows[0]) return [];
  const shown = sketchOf(stored.rows[0].length, stored.rows.length, (x, y) => stored.rows[y]![x]!, MOST_DRAWN);
  const step = stored.step * shown.step;
  const cells = shown.rows.map((row) => [...row.replaceAll('.', '·')]);
  const mark = ({ x, y }: Point, character: string) => cells[Math.floor(y / step)]?.splice(x / step, 1, character);
  const lost = map.sketch ? queries.filter(({ status }) => status !== 'found') : [];
  // Where some fail, the routes of the others would only hide the cause.
  const paths = (lost.length > 0 ? lost : queries).map(({ path = [] }) => path);
  for (const cell of paths.flat()) mark(cell, 'o');
  for (const { from, spawn } of queries) mark(spawn ?? from, 'S');
  for (const { from, spawn, doubt } of queries) if (doubt) mark(spawn ?? from, '?');
  for (const { from, spawn } of lost) mark(spawn ?? from, '!');
  for (const { to } of queries) mark(map.player ?? to, 'G');
  const legend = [
    'S start   G goal',
    lost.length > 0 ? '! no route' : '',
    queries.some(({ doubt }) => doubt) ? '? in doubt' : '',
    paths.some((path) => path.length > 0) ? 'o path' : '',
    '# wall',
    queries.some(({ sealed }) => sealed) ? 'x sealed off' : '',
  ];
  const scale = step > 1 ? [`A character stands for ${step} × ${step} cells.`] : [];
  const lines = [...cells.map((row) => row.join('')), '', legend.filter(Boolean).join('   '), ...scale];
  return [block.verbatim(lines)];
}
