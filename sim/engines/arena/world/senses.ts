import { InputError } from '../../../core/input/errors.ts';
import type { Point } from '../../path/maps/grid.ts';
import type { PathResult } from '../../path/pathfinder.ts';
import { MOST_BODY_TILES } from '../limits.ts';
import type { Lanes } from '../navigation/lanes.ts';
import { PixelPaths } from '../navigation/pixel-paths.ts';
import { checkPoint } from './controls.ts';
import { distanceBetween } from './distance.ts';
import type { Scene } from './scene.ts';

/** What users' code may ask about the map. */
export class Senses {
  readonly #scene: Scene;
  readonly #paths = new Map<Lanes, PixelPaths>();

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  findPath(from: Point, to: Point, radius: number | undefined): PathResult {
    const { level, params } = this.#scene;
    const widest = (MOST_BODY_TILES * level.tileSize) / 2;
    if (radius !== undefined && !(radius > 0 && radius <= widest)) {
      throw new InputError(`findPath needs a radius above 0 and up to ${widest}, not ${radius}`);
    }
    const lanes = level.lanes(radius);
    if (!this.#paths.has(lanes)) this.#paths.set(lanes, new PixelPaths(lanes, params.path));
    return this.#paths.get(lanes)!.find(from, to);
  }

  hasLineOfSight(from: Point, to: Point): boolean {
    const { level, bodies } = this.#scene;
    checkPoint('hasLineOfSight', from);
    checkPoint('hasLineOfSight', to);
    if (!level.lanes().isOnMap(from)) return false;
    const distance = distanceBetween(from, to);
    if (distance === 0) return true;
    bodies.enter();
    const [directionX, directionY] = [(to.x - from.x) / distance, (to.y - from.y) / distance];
    return bodies.kernel.rayLength(from.x, from.y, directionX, directionY, distance) >= distance;
  }
}
