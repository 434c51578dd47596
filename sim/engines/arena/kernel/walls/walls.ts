// What the walls have to say about circles and boxes. To touch a wall is not to overlap it, and beyond the map all is
// wall. In this file a vector is a point: x in the first lane and y in the second.
import { WHOLE_NUMBER_BIAS } from '../bodies';
import { X, Y } from '../columns';
import { fencedAt, LAST_TILE, MAP_PX, MAP_TILES, TILE_SIZES, TILES_PER_PX, wallCounts, width } from './level';

// @inline
export function point(x: f64, y: f64): v128 {
  return f64x2.replace_lane(f64x2.splat(x), 1, y);
}

// @inline
export function columnOf(tile: v128): i32 {
  return i32x4.extract_lane(f64x2.add(tile, f64x2.splat(WHOLE_NUMBER_BIAS)), 0);
}

// @inline
export function rowOf(tile: v128): i32 {
  return i32x4.extract_lane(f64x2.add(tile, f64x2.splat(WHOLE_NUMBER_BIAS)), 2);
}

// @inline
export function positionOf(body: usize): v128 {
  return v128.load64_lane(body + Y, v128.load64_zero(body, X), 1);
}

/** The top left tile that a circle passes over between two points. */
// @inline
export function firstTile(from: v128, to: v128, radius: v128): v128 {
  return f64x2.floor(f64x2.div(f64x2.sub(f64x2.pmin(from, to), radius), v128.load(TILE_SIZES)));
}

/** The tile just beyond the bottom right one. */
// @inline
export function endTile(from: v128, to: v128, radius: v128): v128 {
  return f64x2.ceil(f64x2.div(f64x2.add(f64x2.pmax(from, to), radius), v128.load(TILE_SIZES)));
}

// @inline
export function isAllFloor(first: v128, end: v128): bool {
  if (!i64x2.all_true(v128.and(f64x2.ge(first, f64x2.splat(0)), f64x2.le(end, v128.load(MAP_TILES))))) return false;
  const top = wallCounts + usize((rowOf(first) * (width + 1)) << 2);
  const bottom = wallCounts + usize((rowOf(end) * (width + 1)) << 2);
  const left = usize(columnOf(first) << 2);
  const right = usize(columnOf(end) << 2);
  return load<i32>(bottom + right) - load<i32>(bottom + left) === load<i32>(top + right) - load<i32>(top + left);
}

/** The squares of how far a point lies outside a tile's column, and outside its row. */
// @inline
function squaredGaps(centre: v128, tile: v128): v128 {
  const size = v128.load(TILE_SIZES);
  const corner = f64x2.mul(tile, size);
  const outside = f64x2.pmax(f64x2.sub(corner, centre), f64x2.sub(centre, f64x2.add(corner, size)));
  const gaps = f64x2.pmax(outside, f64x2.splat(0));
  return f64x2.mul(gaps, gaps);
}

// @inline
export function overlaps(x: f64, y: f64, radius: f64): bool {
  const centre = point(x, y);
  const reach = f64x2.splat(radius);
  const farSide = f64x2.add(centre, reach);
  const isOnMap = v128.and(f64x2.ge(centre, reach), f64x2.le(farSide, v128.load(MAP_PX)));
  if (!i64x2.all_true(isOnMap)) return true;
  const scale = v128.load(TILES_PER_PX);
  const first = f64x2.floor(f64x2.mul(f64x2.sub(centre, reach), scale));
  const last = f64x2.pmin(f64x2.floor(f64x2.mul(farSide, scale)), v128.load(LAST_TILE));
  for (let row = rowOf(first); row <= rowOf(last); row++) {
    for (let column = columnOf(first); column <= columnOf(last); column++) {
      if (load<u8>(fencedAt(column, row)) === 0) continue;
      const gaps = squaredGaps(centre, point(f64(column), f64(row)));
      if (f64x2.extract_lane(gaps, 0) + f64x2.extract_lane(gaps, 1) < radius * radius) return true;
    }
  }
  return false;
}

const PINNED: usize = memory.data(16, 16);

/** How far a ray along a unit vector gets from a point on the map before a wall, up to `most` px (the walk of Amanatides and Woo). */
export function rayLength(x: f64, y: f64, directionX: f64, directionY: f64, most: f64): f64 {
  const size = v128.load(TILE_SIZES);
  const from = point(x, y);
  const direction = point(directionX, directionY);
  const tile = f64x2.floor(f64x2.div(from, size));
  const nextLine = f64x2.add(f64x2.mul(tile, size), v128.and(size, f64x2.gt(direction, f64x2.splat(0))));
  const toLine = f64x2.div(f64x2.sub(nextLine, from), direction);
  const toLines = v128.bitselect(f64x2.splat(Infinity), toLine, f64x2.eq(direction, f64x2.splat(0)));
  const perLine = f64x2.div(size, f64x2.abs(direction));
  const stepX = 2 * i32(directionX > 0) - 1;
  const stepY = (2 * i32(directionY > 0) - 1) * (width + 2);
  let cell = fencedAt(columnOf(tile), rowOf(tile));
  // Each is the same in both lanes: masks choose between vectors without a branch, which could not be predicted.
  const perColumn = v128.shuffle<f64>(perLine, perLine, 0, 0);
  const perRow = v128.shuffle<f64>(perLine, perLine, 1, 1);
  let toColumn = v128.shuffle<f64>(toLines, toLines, 0, 0);
  let toRow = v128.shuffle<f64>(toLines, toLines, 1, 1);
  // V8 works out a value where it is first used, even in a loop. These stores make it do so once, here.
  v128.store(PINNED, perColumn);
  v128.store(PINNED, perRow);
  store<i32>(PINNED, stepX - stepY);
  for (let length: f64 = 0; length < most; ) {
    if (load<u8>(cell) !== 0) return length;
    const entersColumn = f64x2.lt(toColumn, toRow);
    length = f64x2.extract_lane(f64x2.pmin(toRow, toColumn), 0);
    toColumn = f64x2.add(toColumn, v128.and(perColumn, entersColumn));
    toRow = f64x2.add(toRow, v128.andnot(perRow, entersColumn));
    cell += stepY + ((stepX - stepY) & i32x4.extract_lane(entersColumn, 0));
  }
  return most;
}
