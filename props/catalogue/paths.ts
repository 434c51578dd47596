import * as fc from 'fast-check';
import type { Grid, Point } from '../../sim/engines/path/maps/grid.ts';
import { parseMap } from '../../sim/engines/path/maps/parse-map.ts';
import type { Moves } from '../../sim/engines/path/moves.ts';
import { findPath, Pathfinder, type PathOptions } from '../../sim/engines/path/pathfinder.ts';
import { ALGORITHMS } from '../../sim/engines/path/search.ts';
import { defineProps } from '../define-props.ts';
import { anyPathQuery, type PathQuery } from './arbitraries/grids.ts';
import { ensure, ensureClose, ensureEqual } from './ensure.ts';
import { dijkstra, fitsAt, isLegalStep } from './references/dijkstra.ts';

// Jump point search reads rows and columns a machine word at a time, so some maps are longer than two words.
const anyQuery = fc.oneof(
  { withCrossShrink: true },
  { weight: 6, arbitrary: anyPathQuery() },
  { weight: 1, arbitrary: anyPathQuery({ maxWidth: 140, maxHeight: 4 }) },
  { weight: 1, arbitrary: anyPathQuery({ maxWidth: 4, maxHeight: 140 }) },
);
// A wrong turn shows on few routes of a map, so these go from one start to every cell.
const anyStart = anyQuery.map(({ map, from }) => ({ map, from }));
const algorithm = fc.constantFrom(...ALGORITHMS);
const maxIterations = fc.oneof(fc.nat(8), fc.nat(100));
const bodySize = fc.constantFrom(1, 1, 1, 2, 3);
const moves = fc.constantFrom(8, 8, 4);
const anyOptions = fc.record(
  { algorithm, maxIterations, bodySize, moves, partial: fc.boolean() },
  { requiredKeys: [] },
);

function cellsOf({ width, height }: Grid): Point[] {
  return Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
}

function search({ map, from, to }: PathQuery, options: PathOptions) {
  return findPath(parseMap(map), from, to, options);
}

function ensureShortest(grid: Grid, from: Point, bodySize: number, moves: Moves): void {
  const shortest = dijkstra(grid, from, bodySize, moves);
  for (const algorithm of ALGORITHMS) {
    const pathfinder = new Pathfinder(grid, { algorithm, bodySize, moves });
    for (const [cell, to] of cellsOf(grid).entries()) {
      const isBlocked = !fitsAt(grid, from, bodySize) || !fitsAt(grid, to, bodySize);
      const status = isBlocked ? 'blocked' : shortest[cell] === Infinity ? 'unreachable' : 'found';
      const what = `${algorithm} to ${to.x},${to.y}`;
      ensureEqual(what, pathfinder.search(from.x, from.y, to.x, to.y), status);
      if (status === 'found') ensureClose(what, pathfinder.cost!, shortest[cell]!);
    }
  }
}

export const pathProperties = defineProps({
  'paths: no search goes past its cap': fc.property(
    anyQuery,
    fc.record({ algorithm, maxIterations, partial: fc.boolean() }),
    (query, options) => {
      const { iterations } = search(query, options);
      ensure(iterations <= options.maxIterations, () => `made ${iterations} iterations`);
    },
  ),

  'paths: a capped search is empty, and a cap that is not reached changes nothing': fc.property(
    anyQuery,
    fc.record({ algorithm, maxIterations }),
    (query, options) => {
      const uncapped = search(query, { algorithm: options.algorithm });
      const gaveUp = { status: 'capped', cost: null, iterations: options.maxIterations, path: [] };
      ensureEqual('result', search(query, options), uncapped.iterations > options.maxIterations ? gaveUp : uncapped);
    },
  ),

  "paths: every search costs what Dijkstra's does": fc.property(anyStart, bodySize, ({ map, from }, bodySize) => {
    ensureShortest(parseMap(map), from, bodySize, 8);
  }),

  "paths: in four directions too, every search costs what Dijkstra's does": fc.property(
    anyStart,
    bodySize,
    ({ map, from }, bodySize) => {
      ensureShortest(parseMap(map), from, bodySize, 4);
    },
  ),

  'paths: steps are legal, cut no corner and add up to the cost': fc.property(
    anyStart,
    anyOptions,
    (start, options) => {
      const grid = parseMap(start.map);
      const pathfinder = new Pathfinder(grid, options);
      for (const goal of cellsOf(grid)) {
        const { status, cost, path } = pathfinder.find(start.from, goal);
        const what = `to ${goal.x},${goal.y}`;
        if (status === 'found') ensureEqual(`${what}: end`, path.at(-1), goal);
        if (path.length > 0) ensureEqual(`${what}: start`, path[0], start.from);
        let length = 0;
        for (const [index, to] of path.slice(1).entries()) {
          const from = path[index]!;
          ensure(
            isLegalStep(grid, from, to, options.bodySize, options.moves),
            () => `${what}: stepped ${from.x},${from.y} to ${to.x},${to.y}`,
          );
          length += Math.hypot(to.x - from.x, to.y - from.y);
        }
        ensureClose(`${what}: cost`, cost ?? 0, length);
      }
    },
  ),

  'paths: remembered jumps give the paths and iterations of a first search': fc.property(
    anyStart,
    moves,
    ({ map, from }, moves) => {
      const grid = parseMap(map);
      const options = { algorithm: 'jps', moves } as const;
      const kept = new Pathfinder(grid, options);
      const goals = cellsOf(grid);
      const answers = goals.map((to) => kept.find(from, to));
      for (const [cell, to] of goals.entries()) {
        ensureEqual(`to ${to.x},${to.y}`, answers[cell], findPath(grid, from, to, options));
      }
    },
  ),

  'paths: earlier searches leave no trace on a pathfinder': fc.property(anyQuery, anyOptions, (query, options) => {
    const { from, to } = query;
    const pathfinder = new Pathfinder(parseMap(query.map), options);
    const first = pathfinder.find(from, to);
    pathfinder.find(to, { x: 0, y: 0 });
    ensureEqual('second result', pathfinder.find(from, to), first);
  }),
});
