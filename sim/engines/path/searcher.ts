import { FlowSearch } from './flow-search.ts';
import { KernelSearch } from './kernel-search.ts';
import type { Grid } from './maps/grid.ts';
import { type Moves, spotOf } from './moves.ts';
import type { Algorithm, Search, SearchStatus } from './search.ts';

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
