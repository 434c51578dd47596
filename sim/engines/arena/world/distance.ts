import type { Point } from '../../path/maps/grid.ts';

export function squaredDistance(from: Point, to: Point): number {
  const across = to.x - from.x;
  const down = to.y - from.y;
  return across * across + down * down;
}

// Not Math.hypot, which engines round differently.
export function distanceBetween(from: Point, to: Point): number {
  return Math.sqrt(squaredDistance(from, to));
}
