// The routes from a map's spawns to its player, and what stands in the way of those that fail.

import { at, InputError, quote } from '../../../core/input/errors.ts';
import type { PathDocument, PathQuery } from '../documents.ts';
import { listOfNames } from '../maps/describe-level.ts';
import { checkOnGrid, type Grid, isWall, type Point } from '../maps/grid.ts';
import type { GameMap } from '../maps/parse-map.ts';
import { sketchOf } from '../maps/sketch.ts';
import type { FindPathsOptions } from './options.ts';
import { type End, Reach, widestBody } from './reach.ts';

const MOST_SKETCHED = { width: 256, height: 256 };

export const UNANSWERED = { status: 'blocked', cost: null, iterations: 0 } as const;

export interface Routes extends Pick<PathDocument, 'widestBody'>, Pick<PathDocument['map'], 'sketch' | 'player'> {
  queries: PathQuery[];
}

export function routesOf(map: GameMap, options: FindPathsOptions, bodySize: number): Routes {
  const { starts, goal } = endsOf(map, options);
  const cell = ({ x, y }: Point) => ({ x, y });
  // Finding the map's regions takes longer than most searches, and two typed cells on a plain grid need no placing.
  if (!map.level && !options.check && ![...starts, goal].some(({ isMark }) => isMark)) {
    return { queries: [{ from: cell(starts[0]!), to: cell(goal), ...UNANSWERED }] };
  }
  const reach = new Reach(map, bodySize);
  let isCutOff = false;
  const queries = starts.map((start, index): PathQuery => {
    const { from, to, isJoined } = reach.place(start, goal);
    const spawn = start.isMark && { name: map.level?.spawnNames[index] ?? `spawn ${index + 1}`, ...cell(start) };
    const sealed = reach.sealedBetween(from, to);
    const [cramped] = (['from', 'to'] as const).filter((end) => reach.regionAt({ from, to }[end]) === 0);
    const stuck = cramped && { end: cramped, isInWall: isWall(map, { from, to }[cramped].x, { from, to }[cramped].y) };
    isCutOff ||= !isJoined;
    return {
      ...(spawn && { spawn }),
      from,
      to,
      ...UNANSWERED,
      ...(sealed && { sealed }),
      ...(stuck && { stuck }),
    };
  });
  const sealedCells = reach.coveredFrom(queries.flatMap((query) => (query.sealed ? [query[query.sealed.around]] : [])));
  const charAt = (x: number, y: number) =>
    map.walls[y * map.width + x] ? '#' : sealedCells[y * map.width + x] ? 'x' : '.';
  const widest = isCutOff ? widestBody(map, starts, goal, bodySize) : 0;
  return {
    queries,
    sketch: sketchOf(map.width, map.height, charAt, MOST_SKETCHED),
    ...(goal.isMark && { player: cell(goal) }),
    ...(widest > 0 && { widestBody: widest }),
  };
}

/** Which end of its routes a level does not mark, if any. */
export function lacking({ level, spawns, player }: GameMap, { from, to }: FindPathsOptions) {
  if (level && from === undefined && spawns.length === 0) return 'spawn';
  return level && to === undefined && !player ? 'player' : undefined;
}

function endsOf(map: GameMap, { from, to, check }: FindPathsOptions): { starts: End[]; goal: End } {
  const typed = (flag: string, given: Point | string) => ({ ...parseCell(flag, given, map), isMark: false });
  const mark = (cell: Point) => ({ ...cell, isMark: true });
  const starts = from === undefined ? map.spawns.map(mark) : [typed('--from', from)];
  const goal = to === undefined ? map.player && mark(map.player) : typed('--to', to);
  if (starts.length > 0 && goal) return { starts, goal };
  if (!map.level) {
    throw new InputError(
      `give --from X,Y and --to X,Y, ${check ? '' : 'or --scen FILE, '}or mark the map with Z and P`,
    );
  }
  const lacks = [
    starts.length === 0 &&
      'Nothing is called zombie, enemy or spawn: name the spawns with --spawns, or give --from X,Y.',
    !goal && 'Nothing is called player: name it with --player, or give --to X,Y.',
  ].filter(Boolean);
  const size = `its ${map.width} × ${map.height} cells`;
  throw new InputError(`there is no route to look for in ${size}. ${lacks.join(' ')} ${listOfNames(map.level.names)}`);
}

/** A point, or `3,4`, `3, 4` or `(3,4)`, which must be on the grid. */
export function parseCell(name: string, given: Point | string, grid: Grid): Point {
  const text = typeof given === 'string' ? given : `${given?.x},${given?.y}`;
  const match = /^[\s([]*(-?\d+)(?:\s*,\s*|\s+)(-?\d+)[\s)\]]*$/.exec(text);
  if (!match) throw new InputError(`${name} must be a column and a row, such as 3,4, not ${quote(text)}`);
  const cell = { x: Number(match[1]), y: Number(match[2]) };
  at(name, () => checkOnGrid(grid, cell.x, cell.y));
  return cell;
}
