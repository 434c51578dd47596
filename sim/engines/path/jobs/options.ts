import { type OptionsOf, option, required } from '../../../core/input/options.ts';
import { CONTROL_OPTIONS } from '../../../jobs/job.ts';
import type { Point } from '../maps/grid.ts';

/** A list, or text such as `'wall,water'`. */
export type Names = string | readonly string[];
const names = (flag: string, help: string) => option.texts<Names>(`${flag} <names>`, help, { joinedBy: ',' });

const ROUTE_OPTIONS = {
  /** A cell, or text such as `'3,4'`. Default: each spawn that the map marks. */
  from: option.text<Point | string>(
    '--from <x,y>',
    'the start: column and row, from 0,0 at the top left (default: each spawn)',
  ),
  /** Default: the player that the map marks. */
  to: option.text<Point | string>('--to <x,y>', 'the goal (default: the player)'),
  /** Give a `verdict`, and count in `failures` the spawns that have no sure route. Paths are not kept. Default: false. */
  check: option.toggle('--check', 'exit 1 unless every spawn has a route'),
  /** `astar` (the default), `jps` or `flow`. */
  algorithm: option.text('--algorithm <name>', 'astar, jps or flow (default: astar)'),
  /** Give up after expanding this many nodes. Default: no cap. */
  maxIterations: option.amount('--max-iterations <count>', 'give up after expanding this many nodes (default: no cap)'),
  /** The side of a square body, in cells. Default: 1. */
  bodySize: option.amount(
    '--body-size <cells>',
    'the side of a square body, whose top left cell follows the path (default: 1)',
  ),
  /** 4 allows no diagonal steps. Default: 8. */
  moves: option.amount('--moves <count>', '8, or 4 for no diagonals (default: 8)'),
  /** When the goal is out of reach, go to the nearest cell. Default: false. */
  partial: option.toggle('--partial', 'when the goal is out of reach, go to the nearest cell'),
  /** In a Tiled or LDtk level, the names of what blocks. Default: the usual words, as for `player` and `spawns`. */
  walls: names(
    '--walls',
    'what blocks in a level: layers, objects, classes, true properties, IntGrid values (default: walls, collides, solid and the like)',
  ),
  /** Names that only look like marks of collision. They neither block nor make a check inconclusive. */
  notWalls: names('--not-walls', 'names that only look like marks of collision, and do not block'),
  player: names('--player', 'the object or entity that is the player (default: player)'),
  spawns: names('--spawns', 'the objects or entities that are spawns (default: zombie, enemy, spawn)'),
  /** One level of an LDtk project. Default: the first. */
  level: option.text('--level <name>', "one level of an LDtk project, or '*' for all (default: the first)"),
  /** The side of a cell, in a level's pixels. Default: the side of a tile. */
  cellSize: option.amount('--cell-size <px>', 'a finer grid, for shapes off the tile grid (default: the tile size)'),
  ...CONTROL_OPTIONS,
};

export const PATH_OPTIONS = {
  /** The path of a map file. */
  file: required(option.code<string>()),
  ...ROUTE_OPTIONS,
  /** A Moving AI `.scen` file, whose queries are answered and checked instead of `from` and `to`. */
  scenarioFile: option.text('--scen <file>', 'run every query of a .scen file, and exit 1 if a length differs'),
};
export type FindPathsOptions = OptionsOf<typeof PATH_OPTIONS>;

export const LEVELS_OPTIONS = {
  /** With `level: '*'`, an LDtk project stands for all its levels. */
  files: required(
    option.texts(
      '<map...>',
      'a Tiled or LDtk level, a Moving AI .map, or a drawing with # (wall), . (floor), P (player) and Z (spawn)',
    ),
  ),
  ...ROUTE_OPTIONS,
};
export type CheckLevelsOptions = OptionsOf<typeof LEVELS_OPTIONS>;
