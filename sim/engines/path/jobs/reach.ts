import { findRegions } from '../../arena/navigation/regions.ts';
import type { PathQuery } from '../documents.ts';
import { type Grid, gridForBody, isWall, type Point } from '../maps/grid.ts';

/** One end of a query. A body may stand anywhere over a mark, but a typed cell is its top left corner. */
export interface End extends Point {
  isMark: boolean;
}

type Extent = Omit<NonNullable<PathQuery['sealed']>, 'around'>;

/** Which places a body of one size can walk between. With corners uncut, that is the same in four directions as in eight. */
export class Reach {
  readonly #stands: Grid;
  readonly #size: number;
  readonly #regions: Int32Array;
  readonly #extents = new Map<number, Extent>();

  constructor(map: Grid, bodySize: number) {
    this.#stands = gridForBody(map, bodySize);
    this.#size = bodySize;
    this.#regions = findRegions(this.#stands).labels;
  }

  /** Where the body stands at each end: in one region, if it can. An end at which it does not fit stays as it is. */
  place(from: End, to: End): { from: Point; to: Point; isJoined: boolean } {
    const [starts, goals] = [this.#standsAt(from), this.#standsAt(to)];
    const shared = [...starts.keys()].find((region) => goals.has(region));
    const pick = (stands: Map<number, Point>, { x, y }: End) =>
      stands.get(shared ?? [...stands.keys()][0]!) ?? { x, y };
    return { from: pick(starts, from), to: pick(goals, to), isJoined: shared !== undefined };
  }

  /** Of two stands that no route joins, the region of the one that has less room. */
  sealedBetween(from: Point, to: Point): PathQuery['sealed'] {
    const [start, goal] = [this.regionAt(from), this.regionAt(to)];
    if (start === goal || start === 0 || goal === 0) return undefined;
    if (this.#extents.size === 0) this.#measure();
    const [ofStart, ofGoal] = [this.#extents.get(start)!, this.#extents.get(goal)!];
    return ofStart.cells <= ofGoal.cells ? { around: 'from', ...ofStart } : { around: 'to', ...ofGoal };
  }

  /** 0 where the body does not fit. */
  regionAt({ x, y }: Point): number {
    return isWall(this.#stands, x, y) ? 0 : this.#regions[y * this.#stands.width + x]!;
  }

  /** A byte for each cell: 1 where a body that walks from one of these stands can cover it. */
  coveredFrom(stands: Point[]): Uint8Array {
    const { width } = this.#stands;
    const regions = new Set(stands.map((stand) => this.regionAt(stand)));
    const covered = new Uint8Array(this.#regions.length);
    // The last row that a stand met so far covers, for each column; and the last column, for the row at hand.
    const lastRows = new Int32Array(width).fill(-1);
    for (let y = 0, cell = 0; cell < covered.length; y++) {
      for (let x = 0, lastColumn = -1; x < width; x++, cell++) {
        if (regions.has(this.#regions[cell]!)) lastColumn = x + this.#size - 1;
        if (x <= lastColumn) lastRows[x] = y + this.#size - 1;
        if (y <= lastRows[x]!) covered[cell] = 1;
      }
    }
    return covered;
  }

  /** For each region in which the body can stand at this end, the first such stand. */
  #standsAt({ x, y, isMark }: End): Map<number, Point> {
    const stands = new Map<number, Point>();
    const slack = isMark ? this.#size : 1;
    for (let up = 0; up < slack; up++) {
      for (let left = 0; left < slack; left++) {
        const stand = { x: x - left, y: y - up };
        const region = this.regionAt(stand);
        if (region !== 0 && !stands.has(region)) stands.set(region, stand);
      }
    }
    return stands;
  }

  #measure(): void {
    const { width } = this.#stands;
    const far = this.#size - 1;
    for (let cell = 0; cell < this.#regions.length; cell++) {
      const region = this.#regions[cell]!;
      if (region === 0) continue;
      const [x, y] = [cell % width, Math.floor(cell / width)];
      if (!this.#extents.has(region)) this.#extents.set(region, { cells: 0, left: x, top: y, right: x, bottom: y });
      const extent = this.#extents.get(region)!;
      extent.cells++;
      extent.left = Math.min(extent.left, x);
      extent.right = Math.max(extent.right, x + far);
      extent.bottom = y + far;
    }
  }
}

/** Whether a body can walk from the first of these marks to each of the others. */
export function areJoined(map: Grid, bodySize: number, [first, ...others]: Point[]): boolean {
  if (others.length === 0) return true;
  const reach = new Reach(map, bodySize);
  return others.every((other) => reach.place({ ...other, isMark: true }, { ...first!, isMark: true }).isJoined);
}

/** The widest body below `tooWide` that has a route from every start, or 0 if none has. */
export function widestBody(map: Grid, starts: End[], goal: End, tooWide: number): number {
  let [passes, fails] = [0, tooWide];
  while (fails - passes > 1) {
    const size = (passes + fails) >> 1;
    const reach = new Reach(map, size);
    if (starts.every((start) => reach.place(start, goal).isJoined)) passes = size;
    else fails = size;
  }
  return passes;
}
