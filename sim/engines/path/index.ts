export { FlowField } from './flow-field.ts';
export { drawGrid } from './maps/draw-grid.ts';
export {
  parseQueryFile,
  /** @deprecated The earlier name of `parseQueryFile`. */
  parseQueryFile as parseScenario,
  type RecordedQuery,
  /** @deprecated The earlier name of `RecordedQuery`. */
  type RecordedQuery as ScenarioQuery,
} from './maps/formats/query-file.ts';
export { createGrid, type Grid, isWall, type Point } from './maps/grid.ts';
export type { GameMap, MapOptions } from './maps/parse-map.ts';
export type { PathOptions, PathResult } from './pathfinder.ts';
export { filesOfMap, findPath, Pathfinder, parseMap } from './public.ts';
export { ALGORITHMS, type Algorithm, type SearchStatus } from './search.ts';
