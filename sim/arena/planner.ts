import { NO_CELL } from '../path/flood.ts';
import { isOnGrid, type Point } from '../path/grid.ts';
import { Pathfinder } from '../path/pathfinder.ts';
import type { SearchStatus } from '../path/search.ts';
import type { Lanes } from './lanes.ts';
import type { ArenaParams } from './params.ts';
import type { Route } from './route.ts';
import type { SearchLedger } from './search-ledger.ts';
import { SharedField } from './shared-field.ts';

const SPARE_NODES = 5;

// A pathfinder keeps nothing between searches, so the trials on a fixed level share one.
const pathfinders = new WeakMap<Lanes, Pathfinder>();

/** The pathfinder as zombies see it: it takes pixels, and fills a route with pixels. */
export class Planner {
  readonly lanes: Lanes;
  readonly field: SharedField;
  readonly #params: ArenaParams;
  readonly #ledger: SearchLedger;
  #pathfinder: Pathfinder | undefined;

  constructor(lanes: Lanes, params: ArenaParams, ledger: SearchLedger) {
    this.lanes = lanes;
    this.field = new SharedField(lanes, params.path.maxIterations, ledger);
    this.#params = params;
    this.#ledger = ledger;
  }

  /** A search of its own for one route, which begins at the stand nearest to `from`. */
  search(route: Route, from: Point, toX: number, toY: number): SearchStatus {
    const { lanes } = this;
    const fromColumn = lanes.indexAt(from.x) | 0;
    const fromRow = lanes.indexAt(from.y) | 0;
    const toColumn = lanes.indexAt(toX) | 0;
    const toRow = lanes.indexAt(toY) | 0;
    route.clear();
    if (!isOnGrid(lanes.grid, fromColumn, fromRow) || !isOnGrid(lanes.grid, toColumn, toRow)) {
      this.#ledger.record(0, false);
      return 'blocked';
    }
    this.#pathfinder ??= this.#sharedPathfinder();
    const pathfinder = this.#pathfinder;
    const status = pathfinder.search(fromColumn, fromRow, toColumn, toRow);
    for (let index = 0; index < pathfinder.length; index++) route.add(pathfinder.xAt(index), pathfinder.yAt(index));
    this.#ledger.record(pathfinder.iterations, status === 'capped');
    return status;
  }

  /** Reads from the shared field as much of the way to `goal` as `walker` can use before it looks again. */
  readField(route: Route, walker: Point & { speed: number }, goal: Point): SearchStatus {
    const { lanes } = this;
    const { dt, path } = this.#params;
    const start = lanes.standOver(walker.x, walker.y);
    if (start === NO_CELL) return 'blocked';
    this.field.aimAt(lanes.standOver(goal.x, goal.y));
    const reachPx = walker.speed * (path.repathSeconds + dt) + path.nodeTolerance;
    return this.field.trace(route, start, Math.ceil(reachPx / lanes.tileSize) + SPARE_NODES);
  }

  #sharedPathfinder(): Pathfinder {
    const { ai, path } = this.#params;
    const options = { algorithm: path.algorithm, maxIterations: path.maxIterations, partial: ai === 'robust' };
    if (!pathfinders.has(this.lanes)) pathfinders.set(this.lanes, new Pathfinder(this.lanes.grid, options));
    return pathfinders.get(this.lanes)!;
  }
}
