import type { PathDocument } from '../../../sim/engines/path/documents.ts';
import type { Point } from '../../../sim/engines/path/maps/grid.ts';
import { MOST_DRAWN, type Sketch, sketchOf } from '../../../sim/engines/path/maps/sketch.ts';
import type { Block } from '../../render/outline.ts';

export function storedSketch({ sketch, rows }: PathDocument['map']): Sketch | undefined {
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
  return [{ type: 'verbatim', lines }];
}
