import { Flood, NO_CELL } from './flood.ts';
import type { Grid } from './maps/grid.ts';
import { type Moves, openCost, spotOf, spotX, spotY } from './moves.ts';
import { type Algorithm, SEARCH_STATUSES, type Search, type SearchStatus } from './search.ts';
import { Workspace } from './workspace.ts';

/** A* or jump point search, as the WebAssembly kernel runs them. */
class KernelSearch implements Search {
  iterations = 0;
  length = 0;
  diagonals = 0;
  spots: ArrayLike<number>;
  readonly #ownSpots: number[] = [];
  readonly #grid: Grid;
  readonly #jumps: boolean;
  readonly #moves: Moves;
  readonly #workspace: Workspace;
  #ticket = 0;
  #map = 0;
  #hasSearched = false;

  constructor(grid: Grid, jumps: boolean, moves: Moves) {
    this.spots = this.#ownSpots;
    this.#grid = grid;
    this.#jumps = jumps;
    this.#moves = moves;
    this.#workspace = Workspace.for(grid);
    this.#load();
  }

  #load(): void {
    this.#ticket = this.#workspace.load(this.#grid);
    this.#hasSearched = false;
    this.#map = this.#workspace.addressOf(this.#ticket);
    if (this.#jumps) this.#workspace.kernel.loadStops(this.#map, this.#grid.width, this.#grid.height);
  }

  keepPath(): void {
    const { length, spots: path } = this;
    const spots = this.#ownSpots;
    // Growing step by step would leave a long path's worth of garbage several times over.
    if (spots.length < length) spots.length = length;
    for (let index = 0; index < length; index++) spots[index] = path[index]!;
    this.spots = spots;
  }

  run(start: number, goal: number, cap: number, partial: boolean): SearchStatus {
    if (!this.#workspace.holds(this.#ticket)) this.#load();
    this.#workspace.lendPathTo(this);
    const { kernel, result, path } = this.#workspace;
    const { width, height } = this.#grid;
    // Jumps are remembered from the second search on, so that a single query pays nothing for it.
    const mapNumber = this.#hasSearched ? this.#ticket + 1 : 0;
    this.#hasSearched = true;
    const status = this.#jumps
      ? kernel.jumpPoints(this.#map, width, height, start, goal, cap, partial ? 1 : 0, this.#moves, mapNumber)
      : kernel.aStar(this.#map, width, start, goal, cap, partial ? 1 : 0, this.#moves);
    this.spots = path;
    this.iterations = result[0]!;
    this.length = result[1]!;
    this.diagonals = result[2]!;
    return SEARCH_STATUSES[status]!;
  }
}

/** One query by flow field: the field spreads from the goal until it meets the start. */
class FlowSearch implements Search {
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

/** One of the three searches with its settings. It trusts its arguments, and the grid not to change. */
export class Searcher {
  /** Holds the answer of the last `run`. */
  readonly search: Search;
  readonly #grid: Grid;
  readonly #cap: number;
  readonly #partial: boolean;

  constructor(grid: Grid, algorithm: Algorithm, cap: number, partial: boolean, moves: Moves = 8) {
    this.search =
      algorithm === 'flow' ? new FlowSearch(grid, moves) : new KernelSearch(grid, algorithm === 'jps', moves);
    this.#grid = grid;
    this.#cap = cap;
    this.#partial = partial;
  }

  run(fromX: number, fromY: number, toX: number, toY: number): SearchStatus {
    const { width, walls } = this.#grid;
    const { search } = this;
    const goalIsWall = walls[toY * width + toX] !== 0;
    if (walls[fromY * width + fromX] !== 0 || (goalIsWall && !this.#partial)) {
      search.iterations = search.length = 0;
      return 'blocked';
    }
    const status = search.run(spotOf(fromX, fromY), spotOf(toX, toY), this.#cap, this.#partial);
    return goalIsWall && status === 'unreachable' ? 'blocked' : status;
  }
}
