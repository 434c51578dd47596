import { checkKeys, checkOptions } from '../../core/input/check-options.ts';
import { LEVEL_OPTIONS } from './maps/formats/format.ts';
import type { Grid, Point } from './maps/grid.ts';
import * as maps from './maps/parse-map.ts';
import * as paths from './pathfinder.ts';

export { FlowField } from './flow-field.ts';
export { parseQueryFile, type RecordedQuery } from './maps/formats/query-file.ts';
export { createGrid, type Grid, isWall, type Point } from './maps/grid.ts';
export type { GameMap, MapOptions } from './maps/parse-map.ts';
export { drawGrid } from './maps/sketch.ts';
export type { PathOptions, PathResult } from './pathfinder.ts';
export type { Algorithm, SearchStatus } from './search.ts';

// What users call. Our own callers hand the same functions wider objects, so the names of options are checked here.

const MAP_OPTIONS = ['file', 'files', 'spell', ...LEVEL_OPTIONS];
const PATH_OPTIONS = 'algorithm maxIterations bodySize moves partial';

/** Reads a map in any known format, or else as a drawing: `#` for walls, `.` for floor, `P` the player and `Z` a spawn. */
export function parseMap(text: string, options: maps.MapOptions = {}): maps.GameMap {
  checkKeys('parseMap', 'option', options, MAP_OPTIONS);
  return maps.parseMap(text, options);
}

/** The other files that `parseMap` needs. Put their texts in `options.files` and ask again, until none is new. */
export function filesOfMap(text: string, options: maps.MapOptions = {}): string[] {
  checkKeys('filesOfMap', 'option', options, MAP_OPTIONS);
  return maps.filesOfMap(text, options);
}

/** Finds shortest paths on a copy of a grid, in eight directions or four, never cutting a corner. */
export class Pathfinder extends paths.Pathfinder {
  constructor(grid: Grid, options?: paths.PathOptions) {
    checkOptions('Pathfinder', options, PATH_OPTIONS);
    super(grid, options);
  }
}

/** One query. For many on the same grid, keep a `Pathfinder`. */
export function findPath(grid: Grid, from: Point, to: Point, options?: paths.PathOptions): paths.PathResult {
  checkOptions('findPath', options, PATH_OPTIONS);
  return paths.findPath(grid, from, to, options);
}
