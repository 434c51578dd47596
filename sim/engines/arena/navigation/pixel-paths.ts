import { NO_CELL } from '../../path/flood.ts';
import type { Point } from '../../path/maps/grid.ts';
import { Pathfinder, type PathOptions, type PathResult } from '../../path/pathfinder.ts';
import type { Lanes } from './lanes.ts';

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
