// Paints shapes on a grid, a row at a time. A cell is a wall when a shape covers its centre.
import type { Grid, Point } from '../grid.ts';
import { type Box, boxOf, moved, type Shape } from './shapes.ts';

/**
 * In cells. Every point is tested this far right of and below where it is, which is far more than any rounding. So a
 * centre on a shape's left or top edge is inside, one on its right or bottom edge is outside, and every machine agrees.
 */
export const NUDGE = 1e-7;
export const CENTRE = 0.5 + NUDGE;

export function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x + NUDGE), y: Math.floor(y + NUDGE) };
}

interface Boxed extends Shape {
  box: Box;
}

/** A shape measured in cells, ready to be painted in many places. */
export interface Stamp extends Boxed {
  /** With x and y swapped, so that its rows are the shape's columns. */
  mirrored: Boxed;
  /** An upright rectangle with its corners on those of cells, as most tiles are. */
  isWholeCells: boolean;
}

export function stampOf(inPixels: Shape, cellSize: number): Stamp {
  const boxed = (shape: Shape) => ({ ...shape, box: boxOf(shape) });
  const shape = boxed(moved(inPixels, ({ x, y }) => ({ x: x / cellSize, y: y / cellSize })));
  const { form, points, box } = shape;
  const corners = [box.top, box.bottom].flatMap((y) => [box.left, box.right].map((x) => ({ x, y })));
  const isWholeCells =
    form === 'polygon' &&
    points.length === 4 &&
    box.left < box.right &&
    box.top < box.bottom &&
    Object.values(box).every(Number.isInteger) &&
    corners.every(({ x, y }) => points.some((point) => point.x === x && point.y === y)) &&
    points.every(({ x, y }, index) => x === points.at(index - 1)!.x || y === points.at(index - 1)!.y);
  return { ...shape, mirrored: boxed(moved(shape, ({ x, y }) => ({ x: y, y: x }))), isWholeCells };
}

/** Paints a stamp with its 0,0 at `x`, `y`, in cells. */
export function paint(grid: Grid, stamp: Stamp, x: number, y: number): void {
  if (stamp.form === 'line') paintLine(grid, stamp.points, x, y);
  else {
    eachRow(stamp, y, grid.height, (row, edges) => {
      for (let edge = 0; edge < edges.length; edge += 2) {
        fill(grid, row, Math.ceil(x + edges[edge]! - CENTRE), Math.ceil(x + edges[edge + 1]! - CENTRE));
      }
    });
  }
}

/** Gives the edges of a shape, with its 0,0 at `y`, along the centres of each row that it spans. */
export function eachRow(shape: Boxed, y: number, rows: number, visit: (row: number, edges: number[]) => void): void {
  const endRow = Math.min(Math.ceil(y + shape.box.bottom - CENTRE), rows);
  for (let row = Math.max(Math.ceil(y + shape.box.top - CENTRE), 0); row < endRow; row++) {
    visit(row, edgesAt(shape, row + CENTRE - y));
  }
}

export function edgesAt({ form, points }: Shape, y: number): number[] {
  return (form === 'ellipse' ? ellipseEdges : polygonEdges)(points, y);
}

function fill({ width, walls }: Grid, row: number, from: number, to: number): void {
  const [first, end] = [row * width + Math.max(from, 0), row * width + Math.min(to, width)];
  if (first < end) walls.fill(1, first, end);
}

/** Where a level line enters and leaves a polygon, from left to right. */
function polygonEdges(points: Point[], y: number): number[] {
  const edges: number[] = [];
  let from = points.at(-1)!;
  for (const to of points) {
    if (from.y <= y !== to.y <= y) {
      const x = xAt(from, to, y);
      let place = edges.length;
      for (; place > 0 && edges[place - 1]! > x; place--) edges[place] = edges[place - 1]!;
      edges[place] = x;
    }
    from = to;
  }
  return edges;
}

/** Its rim is centre + u cos t + v sin t. Solving that for the given y leaves a middle, and half a chord either side. */
function ellipseEdges(points: Point[], y: number): number[] {
  const centre = points[0]!;
  const [u, v] = points.slice(1).map((end) => ({ x: end.x - centre.x, y: end.y - centre.y })) as [Point, Point];
  const down = y - centre.y;
  const reachSquared = u.y * u.y + v.y * v.y;
  if (down * down >= reachSquared) return [];
  const middle = centre.x + (down * (u.x * u.y + v.x * v.y)) / reachSquared;
  const half = (Math.abs(u.x * v.y - u.y * v.x) * Math.sqrt(reachSquared - down * down)) / reachSquared;
  return [middle - half, middle + half];
}

/** A line has no inside, and would leave no trace on any grid. So it blocks every cell that it passes through. */
function paintLine(grid: Grid, points: Point[], x: number, y: number): void {
  const joints = points.map((point) => ({ x: x + point.x + NUDGE, y: y + point.y + NUDGE }));
  for (const [index, joint] of joints.slice(1).entries()) {
    const [upper, lower] = [joints[index]!, joint].sort((a, b) => a.y - b.y) as [Point, Point];
    for (let row = Math.max(Math.floor(upper.y), 0); row <= lower.y && row < grid.height; row++) {
      const enters = row <= upper.y ? upper.x : xAt(upper, lower, row);
      const leaves = row + 1 >= lower.y ? lower.x : xAt(upper, lower, row + 1);
      fill(grid, row, Math.floor(Math.min(enters, leaves)), Math.floor(Math.max(enters, leaves)) + 1);
    }
  }
}

function xAt(from: Point, to: Point, y: number): number {
  return from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
}
