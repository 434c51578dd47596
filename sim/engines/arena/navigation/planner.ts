import { Flood, NO_CELL } from '../../path/flood.ts';
import { isOnGrid, type Point } from '../../path/maps/grid.ts';
import { spotOf } from '../../path/moves.ts';
import type { SearchStatus } from '../../path/search.ts';
import { Searcher } from '../../path/searcher.ts';
import type { ArenaParams } from '../params.ts';
import type { Lanes } from './lanes.ts';
import type { Route } from './route.ts';
import type { SearchLedger } from './search-ledger.ts';

/**
 * A flow field towards the player that all zombies of one size read. It grows by one search of at most the cap
 * a tick, so it covers any map in the end; until then, the cells that it lacks are served by the field before it.
 */
class SharedField {
  readonly #lanes: Lanes;
  readonly #path: ArenaParams['path'];
  readonly #ledger: SearchLedger;
  #newest: Flood | undefined;
  #previous: Flood | undefined;
  #goal = NO_CELL;
  #isGrowing = false;
  #hasGrownThisTick = false;

  constructor(lanes: Lanes, path: ArenaParams['path'], ledger: SearchLedger) {
    this.#lanes = lanes;
    this.#path = path;
    this.#ledger = ledger;
  }

  get isGrowing(): boolean {
    return this.#isGrowing;
  }

  beginTick(): void {
    this.#hasGrownThisTick = false;
    if (this.#isGrowing) this.#grow();
  }

  /** Starts a new field if the goal has moved and the last field is finished. */
  aimAt(goal: number): void {
    if (goal === this.#goal || goal === NO_CELL || this.#isGrowing || this.#hasGrownThisTick) return;
    [this.#newest, this.#previous] = [this.#previous ?? new Flood(this.#lanes.grid, this.#path.moves), this.#newest];
    this.#goal = goal;
    this.#newest.clear();
    this.#newest.addSource(goal);
    this.#grow();
  }

  /** Fills `route` with up to `mostNodes` of the way from `start`. Where there is none, it leaves `route` alone. */
  trace(route: Route, start: number, mostNodes: number): SearchStatus {
    const flood = this.#newest?.isSettled(start) || !this.#isGrowing ? this.#newest : this.#previous;
    if (!flood?.isSettled(start)) return this.#isGrowing ? 'capped' : 'unreachable';
    const { width } = this.#lanes.grid;
    const spots: number[] = [];
    for (let cell = start; cell !== NO_CELL && spots.length < mostNodes; cell = flood.towardsSource(cell)) {
      spots.push(spotOf(cell % width, (cell / width) | 0));
    }
    route.takeFrom(this.#lanes, spots.reverse(), spots.length, mostNodes);
    return 'found';
  }

  #grow(): void {
    const iterations = this.#newest!.spread(this.#path.maxIterations);
    this.#isGrowing = this.#newest!.peek() !== NO_CELL;
    this.#hasGrownThisTick = true;
    this.#ledger.record(iterations, this.#isGrowing);
  }
}

// A zombie keeps at least this much of a long path, which it replaces long before it has walked it.
const LEAST_NODES_KEPT = 128;
const SPARE_NODES = 5;

interface Walker extends Point {
  speed: number;
  route: Route;
}

/** The pathfinder as zombies see it: it takes pixels, and fills a route with pixels. */
export class Planner {
  readonly lanes: Lanes;
  readonly field: SharedField;
  readonly #params: ArenaParams;
  readonly #ledger: SearchLedger;

  constructor(lanes: Lanes, params: ArenaParams, ledger: SearchLedger) {
    this.lanes = lanes;
    this.field = new SharedField(lanes, params.path, ledger);
    this.#params = params;
    this.#ledger = ledger;
  }

  /** A search for this zombie alone. The path begins at the stand nearest to `from`, and the route `skipped` nodes on. */
  search(zombie: Walker, from: Point, toX: number, toY: number, skipped = 0): SearchStatus {
    const { lanes } = this;
    const { route } = zombie;
    const fromColumn = lanes.indexAt(from.x) | 0;
    const fromRow = lanes.indexAt(from.y) | 0;
    const toColumn = lanes.indexAt(toX) | 0;
    const toRow = lanes.indexAt(toY) | 0;
    if (!isOnGrid(lanes.grid, fromColumn, fromRow) || !isOnGrid(lanes.grid, toColumn, toRow)) {
      route.clear();
      this.#ledger.record(0, false);
      return 'blocked';
    }
    lanes.searcher ??= this.#createSearcher();
    const status = lanes.searcher.run(fromColumn, fromRow, toColumn, toRow);
    const { length, iterations, spots } = lanes.searcher.search;
    const kept = length > LEAST_NODES_KEPT ? Math.max(LEAST_NODES_KEPT, this.#nodesNeeded(zombie)) : length;
    route.takeFrom(lanes, spots, Math.max(length - skipped, 0), Math.max(kept - skipped, 0));
    this.#ledger.record(iterations, status === 'capped');
    return status;
  }

  #createSearcher(): Searcher {
    const { ai, path } = this.#params;
    return new Searcher(this.lanes.grid, path.algorithm, path.maxIterations, ai === 'robust', path.moves);
  }

  /** Reads the way to `goal` from the shared field. Where the field has none, the zombie keeps its route. */
  readField(zombie: Walker, goal: Point): SearchStatus {
    const start = this.lanes.standOver(zombie.x, zombie.y);
    if (start === NO_CELL) return 'blocked';
    // For a wide body, stands of two regions can cover the goal, and only the one in its own region is of use.
    const ownGoal = this.lanes.standOver(goal.x, goal.y, this.lanes.regions.labels[start]);
    this.field.aimAt(ownGoal === NO_CELL ? this.lanes.standOver(goal.x, goal.y) : ownGoal);
    return this.field.trace(zombie.route, start, this.#nodesNeeded(zombie));
  }

  /** More than a zombie can pass before its next search, even if it cuts every corner. */
  #nodesNeeded({ speed }: Walker): number {
    const { dt, path } = this.#params;
    const reachPx = speed * (path.repathSeconds + dt) + path.nodeTolerance;
    return Math.ceil((2 * reachPx) / this.lanes.tileSize) + SPARE_NODES;
  }
}
