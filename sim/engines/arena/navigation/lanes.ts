import { NO_CELL } from '../../path/flood.ts';
import { type Grid, gridForBody, isWall, type Point } from '../../path/maps/grid.ts';
import { Pathfinder, type PathOptions, type PathResult } from '../../path/pathfinder.ts';
import type { Searcher } from '../../path/searcher.ts';
import { findRegions, largestRegion, type Regions } from './regions.ts';

/** Whole paths for bodies of one size, from pixels to pixels. */
export class PixelPaths {
  readonly #lanes: Lanes;
  readonly #pathfinder: Pathfinder;

  constructor(lanes: Lanes, options: PathOptions) {
    this.#lanes = lanes;
    this.#pathfinder = new Pathfinder(lanes.grid, options);
  }

  find(from: Point, to: Point): PathResult {
    const lanes = this.#lanes;
    if (!lanes.isOnMap(from) || !lanes.isOnMap(to)) return { status: 'blocked', cost: null, iterations: 0, path: [] };
    const start = this.#standNear(from, undefined);
    const goal = this.#standNear(to, lanes.regionOf(from));
    const pathfinder = this.#pathfinder;
    const status = pathfinder.search(start.x, start.y, goal.x, goal.y);
    const { cost, iterations, length } = pathfinder;
    const path: Point[] = [];
    for (let node = 0; node < length; node++) {
      path.push({ x: lanes.pixelAt(pathfinder.xAt(node)), y: lanes.pixelAt(pathfinder.yAt(node)) });
    }
    return { status, cost: cost === null ? null : cost * lanes.tileSize, iterations, path };
  }

  /** Beside a wall, the stand nearest to a wide body may be in it while another that covers the position is not. */
  #standNear({ x, y }: Point, region: number | undefined): Point {
    const lanes = this.#lanes;
    const { width } = lanes.grid;
    const stand = lanes.standOver(x, y, region);
    if (stand === NO_CELL) return { x: Math.max(lanes.indexAt(x), 0), y: Math.max(lanes.indexAt(y), 0) };
    return { x: stand % width, y: Math.floor(stand / width) };
  }
}

/** The side, in tiles, of the smallest square of tiles that holds a body. */
export function bodyTiles(radius: number, tileSize: number): number {
  return Math.ceil((2 * radius) / tileSize);
}

/**
 * Where bodies of one size can stand and walk. A stand is the centre of a clear square of tiles, named by the square's
 * top left cell; for a body no wider than a tile, it is simply the centre of a floor cell.
 */
export class Lanes {
  readonly grid: Grid;
  readonly size: number;
  readonly tileSize: number;
  /** Made by the first search. It keeps nothing between searches, so the trials on a fixed level share it. */
  searcher: Searcher | undefined;
  #regions: Regions | undefined;
  #largestRegion: Int32Array | undefined;

  constructor(map: Grid, tileSize: number, size: number) {
    this.grid = gridForBody(map, size);
    this.size = size;
    this.tileSize = tileSize;
  }

  get regions(): Regions {
    this.#regions ??= findRegions(this.grid);
    return this.#regions;
  }

  get largestRegion(): Int32Array {
    this.#largestRegion ??= largestRegion(this.regions);
    return this.#largestRegion;
  }

  isOnMap({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x / this.tileSize < this.grid.width && y / this.tileSize < this.grid.height;
  }

  /** The column or row of the stand nearest to a pixel coordinate. */
  indexAt(px: number): number {
    return Math.floor(px / this.tileSize - (this.size - 1) / 2);
  }

  /** The pixel coordinate of the stands in a column or row. */
  pixelAt(index: number): number {
    return (index + this.size / 2) * this.tileSize;
  }

  centreOf(stand: number): Point {
    const { width } = this.grid;
    return { x: this.pixelAt(stand % width), y: this.pixelAt(Math.floor(stand / width)) };
  }

  /** The region of the stand nearest to a position; 0 if a wall is in the way of that stand. */
  regionAt(x: number, y: number): number {
    const column = this.indexAt(x);
    const row = this.indexAt(y);
    return isWall(this.grid, column, row) ? 0 : this.regions.labels[row * this.grid.width + column]!;
  }

  /** The nearest stand whose square covers a position, in `region` if one is given; or NO_CELL. */
  standOver(x: number, y: number, region?: number): number {
    const lastColumn = Math.floor(x / this.tileSize);
    const lastRow = Math.floor(y / this.tileSize);
    let nearest = NO_CELL;
    let least = Infinity;
    for (let row = lastRow - this.size + 1; row <= lastRow; row++) {
      for (let column = lastColumn - this.size + 1; column <= lastColumn; column++) {
        const stand = row * this.grid.width + column;
        if (isWall(this.grid, column, row) || (region !== undefined && this.regions.labels[stand] !== region)) continue;
        const across = this.pixelAt(column) - x;
        const down = this.pixelAt(row) - y;
        if (across * across + down * down >= least) continue;
        nearest = stand;
        least = across * across + down * down;
      }
    }
    return nearest;
  }

  /** The region that a body is in; 0 if it has squeezed in where no square fits. */
  regionOf({ x, y }: Point): number {
    const stand = this.standOver(x, y);
    return stand === NO_CELL ? 0 : this.regions.labels[stand]!;
  }

  hasRoute(from: Point, to: Point): boolean {
    return this.standOver(to.x, to.y, this.regionOf(from)) !== NO_CELL;
  }
}
