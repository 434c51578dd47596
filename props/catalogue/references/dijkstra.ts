import { type Grid, isWall, type Point } from '../../../sim/engines/path/maps/grid.ts';

/** Whether a body `bodySize` cells square fits with its top left corner on this cell. */
export function fitsAt(grid: Grid, { x, y }: Point, bodySize = 1): boolean {
  for (let down = 0; down < bodySize; down++) {
    for (let across = 0; across < bodySize; across++) if (isWall(grid, x + across, y + down)) return false;
  }
  return true;
}

/** A step goes to one of the eight neighbours, or of four, and a diagonal needs room on both sides. */
export function isLegalStep(grid: Grid, from: Point, to: Point, bodySize = 1, moves = 8): boolean {
  if (moves === 4 && from.x !== to.x && from.y !== to.y) return false;
  const touched = [from, to, { x: from.x, y: to.y }, { x: to.x, y: from.y }];
  const isNeighbour = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) === 1;
  return isNeighbour && touched.every((cell) => fitsAt(grid, cell, bodySize));
}

/** The cost from `from` to every cell, at `y * width + x`; Infinity where there is no route. Slow and plain. */
export function dijkstra(grid: Grid, from: Point, bodySize = 1, moves = 8): number[] {
  const indexOf = ({ x, y }: Point) => y * grid.width + x;
  const costs: number[] = new Array(grid.width * grid.height).fill(Infinity);
  if (!fitsAt(grid, from, bodySize)) return costs;
  costs[indexOf(from)] = 0;
  const open = [from];
  while (open.length > 0) {
    const cell = open.sort((a, b) => costs[indexOf(b)]! - costs[indexOf(a)]!).pop()!;
    for (const down of [-1, 0, 1]) {
      for (const across of [-1, 0, 1]) {
        const next = { x: cell.x + across, y: cell.y + down };
        if (!isLegalStep(grid, cell, next, bodySize, moves)) continue;
        if (costs[indexOf(next)] === Infinity) open.push(next);
        costs[indexOf(next)] = Math.min(costs[indexOf(next)]!, costs[indexOf(cell)]! + Math.hypot(across, down));
      }
    }
  }
  return costs;
}
