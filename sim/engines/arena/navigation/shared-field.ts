import { Flood, NO_CELL } from '../../path/flood.ts';
import { spotOf } from '../../path/moves.ts';
import type { SearchStatus } from '../../path/search.ts';
import type { ArenaParams } from '../params.ts';
import type { Lanes } from './lanes.ts';
import type { Route } from './route.ts';
import type { SearchLedger } from './search-ledger.ts';

/**
 * A flow field towards the player that all zombies of one size read. It grows by one search of at most the cap
 * a tick, so it covers any map in the end; until then, the cells that it lacks are served by the field before it.
 */
export class SharedField {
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
