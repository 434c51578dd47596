import { parseAmount } from '../../../core/input/amount.ts';
import { at, InputError, quote } from '../../../core/input/errors.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { Control } from '../../../host/progress.ts';
import type { PathDocument } from '../documents.ts';
import { checkOnGrid, type Grid, MOST_CELLS_A_SIDE, type Point } from '../maps/grid.ts';
import { checkedMoves } from '../pathfinder.ts';
import { ALGORITHMS, type Algorithm } from '../search.ts';

type Names = string | readonly string[] | undefined;

/** Amounts, cells and lists of names may also be text, such as `'5k'`, `'3,4'` and `'wall,water'`. */
export interface FindPathsOptions extends Control {
  /** The path of a map file. */
  file: string;
  /** Default: each spawn that the map marks. */
  from?: Point | string | undefined;
  /** Default: the player that the map marks. */
  to?: Point | string | undefined;
  /** A Moving AI `.scen` file, whose queries are answered and checked instead of `from` and `to`. */
  scenarioFile?: string | undefined;
  /** `astar` (the default), `jps` or `flow`. */
  algorithm?: string | undefined;
  /** Give up after expanding this many nodes. Default: no cap. */
  maxIterations?: number | string | undefined;
  /** The side of a square body, in cells. Default: 1. */
  bodySize?: number | string | undefined;
  /** 4 allows no diagonal steps. Default: 8. */
  moves?: number | string | undefined;
  /** When the goal is out of reach, go to the nearest cell. Default: false. */
  partial?: boolean | undefined;
  /** Give a `verdict`, and count in `failures` the spawns that have no sure route. Paths are not kept. Default: false. */
  check?: boolean | undefined;
  /** In a Tiled or LDtk level, the names of what blocks. Default: the usual words, as for `player` and `spawns`. */
  walls?: Names;
  /** Names that only look like marks of collision. They neither block nor make a check inconclusive. */
  notWalls?: Names;
  player?: Names;
  spawns?: Names;
  /** One level of an LDtk project. Default: the first. */
  level?: string | undefined;
  /** The side of a cell, in a level's pixels. Default: the side of a tile. */
  cellSize?: number | string | undefined;
}

export type PathParams = PathDocument['params'];

export function paramsOf(options: FindPathsOptions): PathParams {
  const { file, maxIterations, cellSize, level, scenarioFile, from, to, check } = options;
  if (typeof file !== 'string') throw new InputError('file must be the path of a map');
  if (scenarioFile !== undefined && (from !== undefined || to !== undefined)) {
    throw new InputError('give either --scen, or --from and --to');
  }
  if (scenarioFile !== undefined && check) throw new InputError('--scen checks lengths by itself: leave out --check');
  const ofLevel = {
    walls: namesOf('--walls', options.walls),
    notWalls: namesOf('--not-walls', options.notWalls),
    player: namesOf('--player', options.player),
    spawns: namesOf('--spawns', options.spawns),
    level,
    cellSize: cellSize === undefined ? undefined : parseAmount('--cell-size', cellSize, 1, 2 ** 20),
  };
  return {
    algorithm: parseAlgorithm(options.algorithm ?? 'astar'),
    maxIterations: maxIterations === undefined ? null : parseAmount('--max-iterations', maxIterations, 0, 1e15),
    bodySize: parseAmount('--body-size', options.bodySize ?? 1, 1, MOST_CELLS_A_SIDE),
    moves: checkedMoves(options.moves ?? 8, '--moves'),
    partial: options.partial ?? false,
    ...Object.fromEntries(Object.entries(ofLevel).filter(([, value]) => value !== undefined)),
  };
}

function namesOf(flag: string, given: Names): string[] | undefined {
  if (given === undefined) return undefined;
  const names = (typeof given === 'string' ? given.split(',') : given).map((name) => name.trim()).filter(Boolean);
  if (names.length === 0) throw new InputError(`${flag} needs a name`);
  return names;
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

function parseAlgorithm(text: string): Algorithm {
  const name = text.trim().toLowerCase().replace('a*', 'astar');
  const algorithm = ALGORITHMS.find((known) => known === name);
  if (!algorithm) throw unknownName('algorithm', text, ALGORITHMS);
  return algorithm;
}
