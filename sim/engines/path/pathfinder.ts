import { parseAmount } from '../../core/input/amount.ts';
import { InputError, quote } from '../../core/input/errors.ts';
import { unknownName } from '../../core/input/unknown-name.ts';
import { checkGrid, checkOnGrid, type Grid, gridForBody, MOST_CELLS_A_SIDE, type Point } from './maps/grid.ts';
import { type Moves, spotX, spotY } from './moves.ts';
import { ALGORITHMS, type Algorithm, NO_CAP, type Search, type SearchStatus } from './search.ts';
import { Searcher } from './searcher.ts';

export interface PathOptions {
  /** Default: `astar`. All three find shortest paths. */
  algorithm?: Algorithm | undefined;
  /** The most nodes that one search may expand. Default: no cap. */
  maxIterations?: number | undefined;
  /** The body is a square this many cells wide, and the path is that of its top left cell. Default: 1. */
  bodySize?: number | undefined;
  /** 4 allows no diagonal steps. Default: 8. */
  moves?: Moves | undefined;
  /** When the goal is not reached, give the path to the nearest cell that was. Default: false. */
  partial?: boolean | undefined;
}

export interface PathResult {
  status: SearchStatus;
  /** The length of the path: 1 for a straight step, √2 for a diagonal. Null when there is no path. */
  cost: number | null;
  /** Nodes expanded. */
  iterations: number;
  /** Every cell from the start to the end. Empty unless the goal was found or a partial path was asked for. */
  path: Point[];
}

/** Finds shortest paths on a copy of a grid, in eight directions or four, never cutting a corner. */
export class Pathfinder {
  readonly #grid: Grid;
  readonly #search: Search;
  readonly #searcher: Searcher;

  constructor(grid: Grid, options: PathOptions = {}) {
    const { algorithm = 'astar', maxIterations = Infinity, bodySize = 1, moves = 8, partial = false } = options;
    checkGrid(grid);
    if (!ALGORITHMS.includes(algorithm)) throw unknownName('algorithm', String(algorithm), ALGORITHMS);
    this.#grid = gridForBody(grid, parseAmount('bodySize', bodySize, 1, MOST_CELLS_A_SIDE));
    this.#searcher = new Searcher(this.#grid, algorithm, checkedCap(maxIterations), partial, checkedMoves(moves));
    this.#search = this.#searcher.search;
  }

  /** The path between two cells, as a new object. */
  find(from: Point, to: Point): PathResult {
    const status = this.search(from.x, from.y, to.x, to.y);
    return { status, cost: this.cost, iterations: this.iterations, path: this.path() };
  }

  /** As `find`, without allocating: the answer stays in `cost`, `iterations`, `length`, `xAt` and `yAt`. */
  search(fromX: number, fromY: number, toX: number, toY: number): SearchStatus {
    checkOnGrid(this.#grid, fromX, fromY);
    checkOnGrid(this.#grid, toX, toY);
    return this.#searcher.run(fromX, fromY, toX, toY);
  }

  /** The length of the last path, or null when there was none. */
  get cost(): number | null {
    const { length, diagonals } = this.#search;
    return length === 0 ? null : length - 1 - diagonals + diagonals * Math.SQRT2;
  }

  /** Nodes expanded by the last search. */
  get iterations(): number {
    return this.#search.iterations;
  }

  /** Cells in the last path, both ends included. */
  get length(): number {
    return this.#search.length;
  }

  /** The cells of the last path, as a new list. */
  path(): Point[] {
    return Array.from({ length: this.length }, (_, index) => ({ x: this.xAt(index), y: this.yAt(index) }));
  }

  /** The column of a cell of the last path; index 0 is the start. */
  xAt(index: number): number {
    return spotX(this.#spotAt(index));
  }

  /** The row of a cell of the last path; index 0 is the start. */
  yAt(index: number): number {
    return spotY(this.#spotAt(index));
  }

  #spotAt(index: number): number {
    const { length, spots } = this.#search;
    if (!(index >= 0 && index < length)) throw new RangeError(`the path has ${length} cells, and none at ${index}`);
    return spots[length - 1 - index]!;
  }
}

export function checkedCap(maxIterations: number): number {
  if (maxIterations === Infinity) return NO_CAP;
  return Math.min(parseAmount('maxIterations', maxIterations, 0, Number.MAX_SAFE_INTEGER), NO_CAP);
}

export function checkedMoves(given: number | string, name = 'moves'): Moves {
  const moves = Number(given);
  if (moves === 4 || moves === 8) return moves;
  throw new InputError(`${name} must be 4 or 8, not ${quote(String(given))}`);
}

/** One query. For many on the same grid, keep a `Pathfinder`. */
export function findPath(grid: Grid, from: Point, to: Point, options?: PathOptions): PathResult {
  return new Pathfinder(grid, options).find(from, to);
}
