import { RunError } from '../../core/input/errors.ts';
import { type Kernel, loadKernel } from '../../core/load-kernel.ts';
import { wasmBase64 } from './generated/search.ts';
import type { Grid } from './maps/grid.ts';
import { ONWARD_MOVES } from './moves.ts';

interface SearchExports {
  reserve(cells: number, slotCount: number): number;
  slotAddress(slot: number): number;
  wallsAddress(width: number): number;
  movesAddress(map: number): number;
  onwardMovesAddress(): number;
  resultAddress(): number;
  pathAddress(): number;
  loadMoves(map: number, width: number, height: number): void;
  loadStops(map: number, width: number, height: number): void;
  aStar(map: number, width: number, start: number, goal: number, cap: number, partial: number, moves: number): number;
  jumpPoints(
    map: number,
    width: number,
    height: number,
    from: number,
    to: number,
    cap: number,
    partial: number,
    moves: number,
    mapNumber: number,
  ): number;
}

/** A search whose last path still lies in the workspace. */
interface Borrower {
  keepPath(): void;
}

const SLOT_COUNT = 8;
const LEAST_CELLS = 2 ** 12;
const MOST_CELLS_KEPT = 2 ** 20;

const workspaces = new Map<number, { deref(): Workspace | undefined }>();

/**
 * An instance of the search kernel, shared by all maps of about one size so that a new pathfinder costs no new memory.
 * It holds the maps loaded last; a map that has lost its slot is simply loaded again.
 */
export class Workspace {
  readonly kernel: Kernel<SearchExports>;
  /** Iterations, cells in the path and diagonal steps in the path, of the last search. */
  readonly result: Int32Array;
  /** The spots of the last path, end first. */
  readonly path: Int32Array;
  readonly #bytes: Uint8Array;
  #loads = 0;
  #borrower: Borrower | undefined;

  static for({ width, height }: Grid): Workspace {
    const cells = Math.max(1 << (32 - Math.clz32(width * height - 1)), LEAST_CELLS);
    const known = workspaces.get(cells)?.deref();
    if (known) return known;
    const workspace = new Workspace(cells);
    // WebAssembly memory never shrinks, so a large workspace lives only as long as its pathfinders.
    workspaces.set(cells, cells > MOST_CELLS_KEPT ? new WeakRef(workspace) : { deref: () => workspace });
    return workspace;
  }

  private constructor(cells: number) {
    this.kernel = loadKernel<SearchExports>(wasmBase64);
    if (!this.kernel.reserve(cells, SLOT_COUNT)) throw new RunError('not enough memory to search a map of this size');
    const { buffer } = this.kernel.memory;
    this.#bytes = new Uint8Array(buffer);
    this.#bytes.set(ONWARD_MOVES, this.kernel.onwardMovesAddress());
    this.result = new Int32Array(buffer, this.kernel.resultAddress(), 3);
    this.path = new Int32Array(buffer, this.kernel.pathAddress(), cells);
  }

  /** Works out the legal moves of a grid, and returns a ticket for `holds` and `addressOf`. */
  load({ width, height, walls }: Grid): number {
    const ticket = this.#loads++;
    this.lendPathTo(undefined);
    this.#bytes.set(walls, this.kernel.wallsAddress(width));
    this.kernel.loadMoves(this.addressOf(ticket), width, height);
    return ticket;
  }

  /** Call before `path` is written over. So a path is copied only if another search needs its room. */
  lendPathTo(borrower: Borrower | undefined): void {
    if (borrower === this.#borrower) return;
    this.#borrower?.keepPath();
    this.#borrower = borrower;
  }

  holds(ticket: number): boolean {
    return this.#loads - ticket <= SLOT_COUNT;
  }

  addressOf(ticket: number): number {
    return this.kernel.slotAddress(ticket % SLOT_COUNT);
  }

  /** For each cell, the set of its legal moves. */
  legalMoves(grid: Grid): Uint8Array {
    const address = this.kernel.movesAddress(this.addressOf(this.load(grid)));
    return this.#bytes.slice(address, address + grid.walls.length);
  }
}
