import type { Point } from '../grid.ts';

/**
 * Points in pixels: a polygon's corners, a line's joints, or an ellipse's centre and the ends of two half axes. So any
 * move, turn, flip or stretch of a shape is that of its points.
 */
export interface Shape {
  form: 'polygon' | 'line' | 'ellipse' | 'point';
  points: Point[];
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function rectangle(width: number, height: number): Shape {
  if (width === 0 && height === 0) return { form: 'point', points: [{ x: 0, y: 0 }] };
  const points = [0, 1, 2, 3].map((corner) => ({ x: corner % 3 ? width : 0, y: corner > 1 ? height : 0 }));
  return { form: 'polygon', points };
}

export function ellipse(width: number, height: number): Shape {
  const centre = { x: width / 2, y: height / 2 };
  return { form: 'ellipse', points: [centre, { ...centre, x: width }, { ...centre, y: height }] };
}

// The sides of a capsule's round end. They stray from the circle by 0.03% of its radius.
const ARC_SIDES = 64;

/** A rectangle whose shorter sides are half circles. */
export function capsule(width: number, height: number): Shape {
  const radius = Math.min(width, height) / 2;
  const points = [0, 1, 2, 3].flatMap((corner) => {
    const centre = { x: corner % 3 ? radius : width - radius, y: corner > 1 ? radius : height - radius };
    return Array.from({ length: ARC_SIDES / 2 + 1 }, (_, step) => {
      return placing(centre.x, centre.y, 90 * corner + (180 * step) / ARC_SIDES)({ x: radius, y: 0 });
    });
  });
  return width === 0 && height === 0 ? rectangle(0, 0) : { form: 'polygon', points };
}

export function moved({ form, points }: Shape, move: (point: Point) => Point): Shape {
  return { form, points: points.map(move) };
}

/** Turns a point clockwise about 0,0, and then puts 0,0 at `x`, `y`. */
export function placing(x: number, y: number, degrees = 0): (point: Point) => Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return (point) => ({ x: x + point.x * cos - point.y * sin, y: y + point.x * sin + point.y * cos });
}

export function emptyBox(): Box {
  return { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
}

export function stretch(box: Box, left: number, top: number, right: number, bottom: number): void {
  box.left = Math.min(box.left, left);
  box.top = Math.min(box.top, top);
  box.right = Math.max(box.right, right);
  box.bottom = Math.max(box.bottom, bottom);
}

export function boxOf({ form, points }: Shape): Box {
  const box = emptyBox();
  if (form === 'ellipse') {
    const [{ x, y }, first, second] = points as [Point, Point, Point];
    const [across, down] = [Math.hypot(first.x - x, second.x - x), Math.hypot(first.y - y, second.y - y)];
    stretch(box, x - across, y - down, x + across, y + down);
  } else for (const { x, y } of points) stretch(box, x, y, x, y);
  return box;
}

export function centreOf(shape: Shape): Point {
  const { left, top, right, bottom } = boxOf(shape);
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}
