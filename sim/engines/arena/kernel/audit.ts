// Looks at every body in every tick for one that is inside a wall. It shares no code with the collision that it checks,
// and no data but the map and the positions.
import { firstZombie, player, zombiesEnd } from './bodies';
import { AUDITED_BOTTOM, AUDITED_LEFT, AUDITED_RIGHT, AUDITED_TOP, PAIR_BYTES, RADIUS, X, Y } from './columns';
import { height, tileSize, WALLS, width } from './walls/level';
import { BATCH_BYTES, endOfBatch, lowestNoted, noteUnless } from './worklist';

const ROUNDING_PX: f64 = 1e-6;

/** How many bodies are inside a wall or off the map. */
export function countOverlaps(): i32 {
  let count = i64x2.bitmask(isWhereAudited(player)) & 1 ? 0 : i32(inspect(player));
  for (let batch = firstZombie; batch < zombiesEnd; batch += BATCH_BYTES) {
    let noted: u64 = 0;
    let pair = batch;
    for (const end = endOfBatch(batch); pair < end; pair += PAIR_BYTES) noted = noteUnless(isWhereAudited(pair), noted);
    for (; noted !== 0; noted &= noted - 1) count += i32(inspect(lowestNoted(noted, pair)));
  }
  return count;
}

/** Whether each of a pair is where the audit has already seen that it would be clear. */
// @inline
function isWhereAudited(pair: usize): v128 {
  const x = v128.load(pair, X);
  const y = v128.load(pair, Y);
  const inColumns = v128.and(f64x2.gt(x, v128.load(pair, AUDITED_LEFT)), f64x2.lt(x, v128.load(pair, AUDITED_RIGHT)));
  const inRows = v128.and(f64x2.gt(y, v128.load(pair, AUDITED_TOP)), f64x2.lt(y, v128.load(pair, AUDITED_BOTTOM)));
  return v128.and(inColumns, inRows);
}

/** Whether a body overlaps any tile under it. A vector here is x and y, in tiles. */
// @inline
function inspect(body: usize): bool {
  const size = f64x2.splat(tileSize);
  const position = v128.load64_lane(body + Y, v128.load64_zero(body, X), 1);
  const centre = f64x2.div(position, size);
  const radius = f64x2.div(f64x2.splat(load<f64>(body, RADIUS) - ROUNDING_PX), size);
  const first = f64x2.floor(f64x2.sub(centre, radius));
  const last = f64x2.floor(f64x2.add(centre, radius));
  const tiles = i32x4.trunc_sat_f64x2_s_zero(first);
  const lastTiles = i32x4.trunc_sat_f64x2_s_zero(last);
  const left = i32x4.extract_lane(tiles, 0);
  const top = i32x4.extract_lane(tiles, 1);
  const right = i32x4.extract_lane(lastTiles, 0);
  const bottom = i32x4.extract_lane(lastTiles, 1);
  if (!i64x2.all_true(f64x2.gt(centre, radius)) || right >= width || bottom >= height) return true;

  if (isFloor(left, top, right, bottom)) {
    remember(
      body,
      f64x2.mul(f64x2.add(first, radius), size),
      f64x2.mul(f64x2.sub(f64x2.add(last, f64x2.splat(1)), radius), size),
    );
    return false;
  }
  const reach = f64x2.extract_lane(radius, 0);
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (isWall(column, row)) {
        const corner = f64x2.replace_lane(f64x2.splat(f64(column)), 1, f64(row));
        const gap = f64x2.sub(centre, f64x2.pmin(f64x2.pmax(centre, corner), f64x2.add(corner, f64x2.splat(1))));
        const squares = f64x2.mul(gap, gap);
        if (f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1) < reach * reach) return true;
      }
    }
  }
  // Beside a wall, only the very spot is known to be clear. That serves a body that is pinned there.
  remember(body, f64x2.sub(position, f64x2.splat(ROUNDING_PX / 4)), f64x2.add(position, f64x2.splat(ROUNDING_PX / 4)));
  return false;
}

// @inline
function isWall(column: i32, row: i32): i32 {
  return load<u8>(usize(row * width + column), WALLS);
}

/** A quick yes for a body on at most two tiles each way, which is the usual one; else tile by tile. */
// @inline
function isFloor(left: i32, top: i32, right: i32, bottom: i32): bool {
  let walls = isWall(left, top) | isWall(right, top) | isWall(left, bottom) | isWall(right, bottom);
  if (((right - left) | (bottom - top)) <= 1) return walls === 0;
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) walls |= isWall(column, row);
  }
  return walls === 0;
}

// @inline
function remember(body: usize, least: v128, most: v128): void {
  store<f64>(body, f64x2.extract_lane(least, 0), AUDITED_LEFT);
  store<f64>(body, f64x2.extract_lane(least, 1), AUDITED_TOP);
  store<f64>(body, f64x2.extract_lane(most, 0), AUDITED_RIGHT);
  store<f64>(body, f64x2.extract_lane(most, 1), AUDITED_BOTTOM);
}
