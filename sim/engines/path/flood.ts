import type { Grid } from './maps/grid.ts';
import { DIAGONAL_COST, type Moves, ONWARD_MOVES, STEP_X, STEP_Y, STRAIGHT_COST, STRAIGHT_MOVES } from './moves.ts';
import { Workspace } from './workspace.ts';

// A cell's state is 0 until it is reached; then these flags, and the direction of arrival in the low three bits.
const REACHED = 8;
const SOURCE = 16;
const SETTLED = 32;
const DIRECTION_BITS = 7;
const BY_DIAGONAL = 4;

export const NO_CELL = -1;

/**
 * Dijkstra's search outwards from some cells, which can stop and carry on later. Steps have only two costs, so two
 * first-in first-out queues stay sorted by themselves and stand in for a heap. A cell enters each at most once.
 */
export class Flood {
  readonly #moves: Uint8Array;
  readonly #cellSteps: Int32Array;
  readonly #states: Uint8Array;
  readonly #costs: Float64Array;
  readonly #straightQueue: Int32Array;
  readonly #diagonalQueue: Int32Array;
  #straightHead = 0;
  #straightTail = 0;
  #diagonalHead = 0;
  #diagonalTail = 0;

  constructor(grid: Grid, moves: Moves = 8) {
    const cells = grid.walls.length;
    const legalMoves = Workspace.for(grid).legalMoves(grid);
    this.#moves = moves === 4 ? legalMoves.map((legal) => legal & STRAIGHT_MOVES) : legalMoves;
    this.#cellSteps = Int32Array.from(STEP_X, (stepX, direction) => STEP_Y[direction]! * grid.width + stepX);
    this.#states = new Uint8Array(cells);
    this.#costs = new Float64Array(cells);
    this.#straightQueue = new Int32Array(cells);
    this.#diagonalQueue = new Int32Array(cells);
  }

  /** Forgets the last flood, in time proportional to its size. */
  clear(): void {
    for (let index = 0; index < this.#straightTail; index++) this.#states[this.#straightQueue[index]!] = 0;
    for (let index = 0; index < this.#diagonalTail; index++) this.#states[this.#diagonalQueue[index]!] = 0;
    this.#straightHead = this.#straightTail = this.#diagonalHead = this.#diagonalTail = 0;
  }

  /** Sources are added after `clear`, each once, before the first `settle`. */
  addSource(cell: number): void {
    this.#states[cell] = REACHED | SOURCE;
    this.#costs[cell] = 0;
    this.#straightQueue[this.#straightTail++] = cell;
  }

  /** The cheapest cell that is reached but not settled, or NO_CELL when the flood is complete. */
  peek(): number {
    const states = this.#states;
    // A diagonal step that was the first to reach a cell can be beaten by a straight one, but not the other way round.
    while (
      this.#diagonalHead < this.#diagonalTail &&
      !(states[this.#diagonalQueue[this.#diagonalHead]!]! & BY_DIAGONAL)
    ) {
      this.#diagonalHead++;
    }
    const straight = this.#straightHead < this.#straightTail ? this.#straightQueue[this.#straightHead]! : NO_CELL;
    if (this.#diagonalHead === this.#diagonalTail) return straight;
    const diagonal = this.#diagonalQueue[this.#diagonalHead]!;
    return straight !== NO_CELL && this.#costs[straight]! <= this.#costs[diagonal]! ? straight : diagonal;
  }

  /** Expands the cell that `peek` has just returned. */
  settle(cell: number): void {
    const states = this.#states;
    const costs = this.#costs;
    const state = states[cell]!;
    if (state & BY_DIAGONAL) this.#diagonalHead++;
    else this.#straightHead++;
    states[cell] = state | SETTLED;
    const legal = this.#moves[cell]!;
    let untried = state & SOURCE ? legal : ONWARD_MOVES[((state & DIRECTION_BITS) << 8) | legal]!;
    for (; untried !== 0; untried &= untried - 1) {
      const direction = 31 - Math.clz32(untried & -untried);
      const next = cell + this.#cellSteps[direction]!;
      const cost = costs[cell]! + (direction < 4 ? STRAIGHT_COST : DIAGONAL_COST);
      if (states[next] !== 0 && costs[next]! <= cost) continue;
      states[next] = REACHED | direction;
      costs[next] = cost;
      if (direction < 4) this.#straightQueue[this.#straightTail++] = next;
      else this.#diagonalQueue[this.#diagonalTail++] = next;
    }
  }

  /** Settles up to `cap` more cells, and returns how many. */
  spread(cap: number): number {
    let iterations = 0;
    for (let cell = this.peek(); cell !== NO_CELL && iterations < cap; cell = this.peek()) {
      this.settle(cell);
      iterations++;
    }
    return iterations;
  }

  isSettled(cell: number): boolean {
    return (this.#states[cell]! & SETTLED) !== 0;
  }

  /** In units of STRAIGHT_COST. */
  costOf(cell: number): number {
    return this.#costs[cell]!;
  }

  /** The next cell on the way from a reached cell to its source; NO_CELL at the source. */
  towardsSource(cell: number): number {
    const state = this.#states[cell]!;
    return state & SOURCE ? NO_CELL : cell - this.#cellSteps[state & DIRECTION_BITS]!;
  }
}
