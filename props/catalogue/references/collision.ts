import { type Grid, isWall, type Point } from '../../../sim/engines/path/maps/grid.ts';

/** How far a point is from the nearest wall or edge of the map, in pixels, by looking at every tile. */
export function clearance(grid: Grid, tileSize: number, { x, y }: Point): number {
  if (!(x >= 0 && y >= 0 && x <= grid.width * tileSize && y <= grid.height * tileSize)) return 0;
  let leastSquared = Infinity;
  for (let row = -1; row <= grid.height; row++) {
    for (let column = -1; column <= grid.width; column++) {
      if (!isWall(grid, column, row)) continue;
      const across = x - Math.min(Math.max(x, column * tileSize), (column + 1) * tileSize);
      const down = y - Math.min(Math.max(y, row * tileSize), (row + 1) * tileSize);
      leastSquared = Math.min(leastSquared, across * across + down * down);
    }
  }
  return Math.sqrt(leastSquared);
}

/** The rule for a move no longer than the radius: try X and undo it if it overlaps a wall, then the same for Y. */
export function slideOnce(grid: Grid, tileSize: number, from: Point & { radius: number }, move: Point): Point {
  const fits = (place: Point) => clearance(grid, tileSize, place) >= from.radius;
  const x = fits({ x: from.x + move.x, y: from.y }) ? from.x + move.x : from.x;
  const y = fits({ x, y: from.y + move.y }) ? from.y + move.y : from.y;
  return { x, y };
}
