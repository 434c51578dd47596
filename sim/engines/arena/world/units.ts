import type { Point } from '../../path/maps/grid.ts';

/** An interval as a whole number of ticks, at least one. */
export function ticksIn(seconds: number, dt: number): number {
  return Math.max(1, Math.round(seconds / dt));
}

export function squaredDistance(from: Point, to: Point): number {
  const across = to.x - from.x;
  const down = to.y - from.y;
  return across * across + down * down;
}

// Not Math.hypot, which engines round differently.
export function distanceBetween(from: Point, to: Point): number {
  return Math.sqrt(squaredDistance(from, to));
}
