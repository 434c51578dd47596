export { drawGrid } from './draw-grid.ts';
export { FlowField } from './flow-field.ts';
export { createGrid, type Grid, isWall, type Point } from './grid.ts';
export { type GameMap, parseMap } from './parse-map.ts';
export { parseScenario, type ScenarioQuery } from './parse-scenario.ts';
export { findPath, Pathfinder, type PathOptions, type PathResult } from './pathfinder.ts';
export { ALGORITHMS, type Algorithm, type SearchStatus } from './search.ts';
