import { Flood, NO_CELL } from './flood.ts';
import type { Grid } from './maps/grid.ts';
import { type Moves, openCost, spotOf, spotX, spotY } from './moves.ts';
import type { Search, SearchStatus } from './search.ts';

/** One query by flow field: the field spreads from the goal until it meets the start. */
export class FlowSearch implements Search {
  iterations = 0;
  length = 0;
  diagonals = 0;
  readonly spots: number[] = [];
  readonly #width: number;
  readonly #flood: Flood;
  readonly #moves: Moves;

  constructor(grid: Grid, moves: Moves) {
    this.#width = grid.width;
    this.#flood = new Flood(grid, moves);
    this.#moves = moves;
  }

  run(start: number, goal: number, cap: number, partial: boolean): SearchStatus {
    const flood = this.#flood;
    // A partial path must begin at the start, so then the field spreads from there.
    const source = this.#cellOf(partial ? start : goal);
    const target = this.#cellOf(partial ? goal : start);
    flood.clear();
    flood.addSource(source);
    let nearest = source;
    let cell = flood.peek();
    for (this.iterations = 0; cell !== NO_CELL; cell = flood.peek()) {
      if (partial && this.#endsBetter(cell, nearest, goal)) nearest = cell;
      if (cell === target || this.iterations === cap) break;
      flood.settle(cell);
      this.iterations++;
    }
    this.#trace(partial ? nearest : cell === target ? target : NO_CELL);
    if (!partial) this.#reverse();
    return cell === target ? 'found' : cell === NO_CELL ? 'unreachable' : 'capped';
  }

  #cellOf(spot: number): number {
    return spotY(spot) * this.#width + spotX(spot);
  }

  #spotOf(cell: number): number {
    return spotOf(cell % this.#width, (cell / this.#width) | 0);
  }

  #costLeft(cell: number, goal: number): number {
    const spot = this.#spotOf(cell);
    return openCost(spotX(spot) - spotX(goal), spotY(spot) - spotY(goal), this.#moves);
  }

  #endsBetter(cell: number, best: number, goal: number): boolean {
    const nearer = this.#costLeft(best, goal) - this.#costLeft(cell, goal);
    return (nearer || this.#flood.costOf(best) - this.#flood.costOf(cell) || best - cell) > 0;
  }

  #trace(from: number): void {
    this.length = this.diagonals = 0;
    for (let cell = from; cell !== NO_CELL; cell = this.#flood.towardsSource(cell)) {
      const spot = this.#spotOf(cell);
      const previous = this.length > 0 ? this.spots[this.length - 1]! : spot;
      if (spotX(spot) !== spotX(previous) && spotY(spot) !== spotY(previous)) this.diagonals++;
      this.spots[this.length++] = spot;
    }
  }

  #reverse(): void {
    const spots = this.spots;
    for (let low = 0, high = this.length - 1; low < high; low++, high--) {
      const spot = spots[low]!;
      spots[low] = spots[high]!;
      spots[high] = spot;
    }
  }
}
