// A small level as plain data, and what blocks in it, one point at a time.
import type { Point } from '../../../sim/engines/path/maps/grid.ts';

/** The tiles of the one tileset, by their global ids. */
export const [FLOOR, BLOCK, WEDGE] = [1, 2, 3];
export const [ACROSS, DOWN, DIAGONALLY] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
export const TILE_PX = 16;
/** The wedge's collision shape. No flip maps it on to itself, and no edge meets the centre of a cell. */
export const WEDGE_CORNERS: Point[] = [
  { x: 0.31, y: 0.73 },
  { x: 15.17, y: 2.09 },
  { x: 3.23, y: 10.37 },
];

export interface PlainObject extends Point {
  /** A `tile` is the wedge, stretched. */
  form: 'rectangle' | 'ellipse' | 'capsule' | 'triangle' | 'hook' | 'line' | 'tile';
  width: number;
  height: number;
  rotation: number;
}

export interface PlainLevel {
  /** Global ids, with their flips. */
  rows: number[][];
  walls: PlainObject[];
  player: Point;
  spawns: Point[];
}

export function triangleOf({ width, height }: PlainObject): Point[] {
  return [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: 0, y: height },
  ];
}

export function lineOf({ width, height }: PlainObject): Point[] {
  return [
    { x: 0, y: 0 },
    { x: width, y: height / 3 },
    { x: width / 2, y: height },
  ];
}

/** An L whose arms are a tenth as thick as they are long. */
export function hookOf({ width, height }: PlainObject): Point[] {
  const shares = [0, 0, 1, 0, 1, 0.1, 0.1, 0.1, 0.1, 1, 0, 1];
  return Array.from({ length: 6 }, (_, index) => ({
    x: shares[2 * index]! * width,
    y: shares[2 * index + 1]! * height,
  }));
}

/** Whether a straight walk meets a solid shape. It looks every `stridePx`, so it misses only what is thinner. */
export function isSolidBetween(level: PlainLevel, from: Point, to: Point, stridePx: number): boolean {
  const strides = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / stridePx) || 1;
  for (let stride = 0; stride <= strides; stride++) {
    const share = stride / strides;
    if (isSolidAt(level, { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) })) return true;
  }
  return level.walls.some((wall) => {
    if (wall.form !== 'line') return false;
    const [a, b, joints] = [inFrameOf(wall, from), inFrameOf(wall, to), lineOf(wall)];
    return joints.slice(1).some((d, index) => {
      const c = joints[index]!;
      return sideOf(a, b, c) !== sideOf(a, b, d) && sideOf(c, d, a) !== sideOf(c, d, b);
    });
  });
}

/** Whether a point is in a block, or within `px` each way of a wedge's tile or of an object's own box. */
export function mayBeWall({ rows, walls }: PlainLevel, point: Point, px: number): boolean {
  const tileAt = (x: number, y: number) => (rows[Math.floor(y / TILE_PX)]?.[Math.floor(x / TILE_PX)] ?? FLOOR) & 0xff;
  const around = [-px, 0, px].flatMap((x) => [-px, 0, px].map((y) => tileAt(point.x + x, point.y + y)));
  // Tiles lie off the grid of cells unless a cell's side divides theirs.
  const isByTile = around.includes(WEDGE) || (TILE_PX % px === 0 ? around[4] === BLOCK : around.includes(BLOCK));
  return (
    isByTile ||
    walls.some((wall) => {
      const { x, y } = inFrameOf(wall, point);
      const middle = wall.form === 'tile' ? -wall.height / 2 : wall.height / 2;
      const reach = Math.SQRT2 * px;
      return Math.abs(x - wall.width / 2) < wall.width / 2 + reach && Math.abs(y - middle) < wall.height / 2 + reach;
    })
  );
}

export function isSolidAt({ rows, walls }: PlainLevel, { x, y }: Point): boolean {
  const [column, row] = [Math.floor(x / TILE_PX), Math.floor(y / TILE_PX)];
  const inTile = { x: x - column * TILE_PX, y: y - row * TILE_PX };
  return tileCovers(rows[row]?.[column] ?? FLOOR, inTile) || walls.some((wall) => objectCovers(wall, { x, y }));
}

/** Tiled flips diagonally first, so that is undone last. */
function tileCovers(gid: number, point: Point): boolean {
  if ((gid & 0xff) !== WEDGE) return (gid & 0xff) === BLOCK;
  const [x, y] = [gid & ACROSS ? TILE_PX - point.x : point.x, gid & DOWN ? TILE_PX - point.y : point.y];
  return isInTriangle(WEDGE_CORNERS, gid & DIAGONALLY ? { x: y, y: x } : { x, y });
}

/** From the object's corner, along its own sides. */
function inFrameOf(wall: PlainObject, point: Point): Point {
  const distance = Math.hypot(point.x - wall.x, point.y - wall.y);
  const angle = Math.atan2(point.y - wall.y, point.x - wall.x) - (wall.rotation * Math.PI) / 180;
  return { x: distance * Math.cos(angle), y: distance * Math.sin(angle) };
}

function objectCovers(wall: PlainObject, point: Point): boolean {
  const { form, width, height } = wall;
  const { x, y } = inFrameOf(wall, point);
  if (form === 'line') return false;
  if (form === 'capsule') {
    const radius = Math.min(width, height) / 2;
    const beyond = (at: number, side: number) => Math.max(Math.abs(at - side / 2) - (side / 2 - radius), 0);
    // The reader's capsule is a polygon, a hair inside the round one.
    return Math.hypot(beyond(x, width), beyond(y, height)) < 0.9996 * radius;
  }
  const [across, down] = [x / width, y / height];
  if (form === 'ellipse') return Math.hypot(across - 0.5, down - 0.5) < 0.5;
  if (form === 'tile') return tileCovers(WEDGE, { x: across * TILE_PX, y: (down + 1) * TILE_PX });
  if (across <= 0 || down <= 0 || across >= 1 || down >= 1) return false;
  return form === 'triangle' ? across + down < 1 : form === 'rectangle' || Math.min(across, down) < 0.1;
}

function sideOf(from: Point, to: Point, { x, y }: Point): number {
  return Math.sign((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
}

function isInTriangle(corners: Point[], point: Point): boolean {
  const sides = corners.map((from, index) => sideOf(from, corners[(index + 1) % 3]!, point));
  return sides.every((side) => side === sides[0]);
}
