import type { Grid } from './maps/grid.ts';
import type { Moves } from './moves.ts';
import { SEARCH_STATUSES, type Search, type SearchStatus } from './search.ts';
import { Workspace } from './workspace.ts';

/** A* or jump point search, as the WebAssembly kernel runs them. */
export class KernelSearch implements Search {
  iterations = 0;
  length = 0;
  diagonals = 0;
  spots: ArrayLike<number>;
  #ownSpots: number[] | undefined = [];
  readonly #grid: Grid;
  readonly #jumps: boolean;
  readonly #moves: Moves;
  readonly #workspace: Workspace;
  #ticket = 0;
  #map = 0;
  #hasSearched = false;

  constructor(grid: Grid, jumps: boolean, moves: Moves) {
    this.spots = this.#ownSpots!;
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

  lendSpots(): void {
    this.spots = this.#workspace.path;
    this.#ownSpots = undefined;
  }

  run(start: number, goal: number, cap: number, partial: boolean): SearchStatus {
    if (!this.#workspace.holds(this.#ticket)) this.#load();
    const { kernel, result, path } = this.#workspace;
    const { width, height } = this.#grid;
    // Jumps are remembered from the second search on, so that a single query pays nothing for it.
    const mapNumber = this.#hasSearched ? this.#ticket + 1 : 0;
    this.#hasSearched = true;
    const status = this.#jumps
      ? kernel.jumpPoints(this.#map, width, height, start, goal, cap, partial ? 1 : 0, this.#moves, mapNumber)
      : kernel.aStar(this.#map, width, start, goal, cap, partial ? 1 : 0, this.#moves);
    const length = result[1]!;
    const spots = this.#ownSpots;
    if (spots) {
      // Growing step by step would leave a long path's worth of garbage several times over.
      if (spots.length < length) spots.length = length;
      for (let index = 0; index < length; index++) spots[index] = path[index]!;
    }
    this.iterations = result[0]!;
    this.length = length;
    this.diagonals = result[2]!;
    return SEARCH_STATUSES[status]!;
  }
}
