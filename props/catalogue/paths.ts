import * as fc from 'fast-check';
import { parseMap } from '../../sim/path/parse-map.ts';
import { findPath, Pathfinder, type PathOptions } from '../../sim/path/pathfinder.ts';
import { ALGORITHMS } from '../../sim/path/search.ts';
import { anyPathQuery, type PathQuery } from '../arbitraries/grids.ts';
import { defineProps } from '../define-props.ts';
import { dijkstra, fitsAt, isLegalStep } from '../references/dijkstra.ts';
import { ensure, ensureClose, ensureEqual } from './ensure.ts';

// Jump point search reads rows and columns a machine word at a time, so some maps are longer than two words.
const anyQuery = fc.oneof(
  { withCrossShrink: true },
  { weight: 6, arbitrary: anyPathQuery() },
  { weight: 1, arbitrary: anyPathQuery({ maxWidth: 140, maxHeight: 4 }) },
  { weight: 1, arbitrary: anyPathQuery({ maxWidth: 4, maxHeight: 140 }) },
);
const algorithm = fc.constantFrom(...ALGORITHMS);
const maxIterations = fc.oneof(fc.nat(8), fc.nat(100));
const bodySize = fc.constantFrom(1, 1, 1, 2, 3);
const anyOptions = fc.record({ algorithm, maxIterations, bodySize, partial: fc.boolean() }, { requiredKeys: [] });

function search({ map, from, to }: PathQuery, options: PathOptions) {
  return findPath(parseMap(map), from, to, options);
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

  "paths: every search costs what Dijkstra's does": fc.property(anyQuery, bodySize, (query, bodySize) => {
    const { from, to } = query;
    const grid = parseMap(query.map);
    const shortest = dijkstra(grid, from, bodySize)[to.y * grid.width + to.x]!;
    const isBlocked = !fitsAt(grid, from, bodySize) || !fitsAt(grid, to, bodySize);
    for (const algorithm of ALGORITHMS) {
      const { status, cost } = findPath(grid, from, to, { algorithm, bodySize });
      ensureEqual(algorithm, status, isBlocked ? 'blocked' : shortest === Infinity ? 'unreachable' : 'found');
      if (status === 'found') ensureClose(algorithm, cost!, shortest);
    }
  }),

  'paths: steps are legal, cut no corner and add up to the cost': fc.property(
    anyQuery,
    anyOptions,
    (query, options) => {
      const grid = parseMap(query.map);
      const { status, cost, path } = search(query, options);
      if (status === 'found') ensureEqual('end', path.at(-1), query.to);
      if (path.length > 0) ensureEqual('start', path[0], query.from);
      let length = 0;
      for (const [index, to] of path.slice(1).entries()) {
        const from = path[index]!;
        ensure(isLegalStep(grid, from, to, options.bodySize), () => `stepped ${from.x},${from.y} to ${to.x},${to.y}`);
        length += Math.hypot(to.x - from.x, to.y - from.y);
      }
      ensureClose('cost', cost ?? 0, length);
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
