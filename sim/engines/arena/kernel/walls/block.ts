// The quick way to take a short step beside walls. A body narrower than a tile, and its step, lie on a block of two
// tiles by two. Its gap to any of them follows from where it is relative to the corner in their middle, so the map is
// read once and each test is a few sums. What is too close to call is left to the plain rule in collision.ts.
import { WHOLE_NUMBER_BIAS } from '../bodies';
import { fencedAt, TILE_SIZES, TILES_PER_PX, width } from './level';

export const MARGIN_PX: f64 = 1e-6;
export const NO_BLOCK = -1;

/** The tile that holds a point. */
// @inline
export function tileAt(point: v128): v128 {
  return f64x2.floor(f64x2.mul(point, v128.load(TILES_PER_PX)));
}

/** A bit for each wall among the tiles from `first` to `last`, in reading order; NO_BLOCK if they are too many. */
// @inline
export function wallsIn(first: v128, last: v128): i32 {
  const bias = f64x2.splat(WHOLE_NUMBER_BIAS);
  const tiles = v128.shuffle<i32>(f64x2.add(first, bias), f64x2.add(last, bias), 0, 2, 4, 6);
  const left = i32x4.extract_lane(tiles, 0);
  const top = i32x4.extract_lane(tiles, 1);
  const across = i32x4.extract_lane(tiles, 2) - left;
  const down = i32x4.extract_lane(tiles, 3) - top;
  if ((across | down) > 1) return NO_BLOCK;
  const upper = fencedAt(left, top);
  const lower = upper + usize((width + 2) & -down);
  const leftWalls = i32(load<u8>(upper)) | (i32(load<u8>(lower)) << 2);
  return leftWalls | (i32(load<u8>(upper + across)) << 1) | (i32(load<u8>(lower + across)) << 3);
}

// @inline
export function middleOf(first: v128): v128 {
  return f64x2.add(f64x2.mul(first, v128.load(TILE_SIZES)), v128.load(TILE_SIZES));
}

/** From a coordinate to the tiles before the middle, and to those after it. */
// @inline
export function squaredGapsAlong(px: f64, middle: f64): v128 {
  const offset = px - middle;
  const gaps = f64x2.pmax(f64x2.replace_lane(f64x2.splat(offset), 1, -offset), f64x2.splat(0));
  return f64x2.mul(gaps, gaps);
}

/** Those of the block's `walls` that are nearer than the root of `limit`. */
// @inline
export function wallsWithin(walls: i32, across: v128, down: v128, limit: v128): i32 {
  const upper = f64x2.lt(f64x2.add(across, v128.shuffle<f64>(down, down, 0, 0)), limit);
  const lower = f64x2.lt(f64x2.add(across, v128.shuffle<f64>(down, down, 1, 1)), limit);
  return walls & i32x4.bitmask(v128.shuffle<i32>(upper, lower, 0, 2, 4, 6));
}
