import { parseAmount } from '../../core/input/amount.ts';
import { checkOptions } from '../../core/input/check-options.ts';
import { Flood, NO_CELL } from './flood.ts';
import { checkGrid, checkOnGrid, type Grid, gridForBody, isWall, MOST_CELLS_A_SIDE, type Point } from './maps/grid.ts';
import { STRAIGHT_COST } from './moves.ts';
import { checkedCap, checkedMoves, type PathOptions } from './pathfinder.ts';

/** The way to one goal from every cell at once, for a whole swarm to share. It can be built a little at a time. */
export class FlowField {
  readonly #grid: Grid;
  readonly #flood: Flood;

  /** `bodySize` and `moves` are as for `Pathfinder`. */
  constructor(grid: Grid, options: Pick<PathOptions, 'bodySize' | 'moves'> = {}) {
    checkOptions('FlowField', options, 'bodySize moves');
    const { bodySize = 1, moves = 8 } = options;
    checkGrid(grid);
    this.#grid = gridForBody(grid, parseAmount('bodySize', bodySize, 1, MOST_CELLS_A_SIDE));
    this.#flood = new Flood(this.#grid, checkedMoves(moves));
  }

  /** Empties the field and sets its goal; `spread` then fills it. A goal in a wall leaves it empty. */
  aimAt({ x, y }: Point): void {
    checkOnGrid(this.#grid, x, y);
    this.#flood.clear();
    if (!isWall(this.#grid, x, y)) this.#flood.addSource(y * this.#grid.width + x);
  }

  /** Covers up to `maxIterations` more cells, nearest first (by default all), and returns how many. */
  spread(maxIterations: number = Infinity): number {
    return this.#flood.spread(checkedCap(maxIterations));
  }

  /** Whether every cell with a route to the goal is covered. */
  get isComplete(): boolean {
    return this.#flood.peek() === NO_CELL;
  }

  /** The length of the shortest path to the goal, to twelve digits; null where the field has not reached. */
  costFrom({ x, y }: Point): number | null {
    const cell = this.#coveredCell(x, y);
    return cell === NO_CELL ? null : this.#flood.costOf(cell) / STRAIGHT_COST;
  }

  /** The cell to step to; null at the goal, and where the field has not reached. */
  nextFrom({ x, y }: Point): Point | null {
    const cell = this.#coveredCell(x, y);
    const next = cell === NO_CELL ? NO_CELL : this.#flood.towardsSource(cell);
    return next === NO_CELL ? null : { x: next % this.#grid.width, y: Math.floor(next / this.#grid.width) };
  }

  #coveredCell(x: number, y: number): number {
    checkOnGrid(this.#grid, x, y);
    const cell = y * this.#grid.width + x;
    return this.#flood.isSettled(cell) ? cell : NO_CELL;
  }
}
