// How the player and the zombies move among walls.
//
// A body has a leeway: a box of positions at which it touches no wall. It is inside that box, so any move that ends
// there is free, and most moves do. Only the rest look at the map. Neither that nor block.ts changes where a body ends.

import { WHOLE_NUMBER_BIAS } from '../bodies';
import {
  FROM_X,
  FROM_Y,
  HELD_TICK,
  LEEWAY_BOTTOM,
  LEEWAY_LEFT,
  LEEWAY_RIGHT,
  LEEWAY_TOP,
  RADIUS,
  REFUSED_X,
  REFUSED_Y,
  X,
  Y,
} from '../columns';
import { fencedAt, TILE_SIZES, TILES_PER_PX, width } from './level';
import { endTile, firstTile, isAllFloor, overlaps, point, positionOf } from './walls';

// The quick way to take a short step beside walls. A body narrower than a tile, and its step, lie on a block of two
// tiles by two. Its gap to any of them follows from where it is relative to the corner in their middle, so the map is
// read once and each test is a few sums. What is too close to call is left to the plain rule in collision.ts.

const MARGIN_PX: f64 = 1e-6;
const NO_BLOCK = -1;

/** The tile that holds a point. */
// @inline
export function tileAt(point: v128): v128 {
  return f64x2.floor(f64x2.mul(point, v128.load(TILES_PER_PX)));
}

/** A bit for each wall among the tiles from `first` to `last`, in reading order; NO_BLOCK if they are too many. */
// @inline
function wallsIn(first: v128, last: v128): i32 {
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
function middleOf(first: v128): v128 {
  return f64x2.add(f64x2.mul(first, v128.load(TILE_SIZES)), v128.load(TILE_SIZES));
}

/** From a coordinate to the tiles before the middle, and to those after it. */
// @inline
function squaredGapsAlong(px: f64, middle: f64): v128 {
  const offset = px - middle;
  const gaps = f64x2.pmax(f64x2.replace_lane(f64x2.splat(offset), 1, -offset), f64x2.splat(0));
  return f64x2.mul(gaps, gaps);
}

/** Those of the block's `walls` that are nearer than the root of `limit`. */
// @inline
function wallsWithin(walls: i32, across: v128, down: v128, limit: v128): i32 {
  const upper = f64x2.lt(f64x2.add(across, v128.shuffle<f64>(down, down, 0, 0)), limit);
  const lower = f64x2.lt(f64x2.add(across, v128.shuffle<f64>(down, down, 1, 1)), limit);
  return walls & i32x4.bitmask(v128.shuffle<i32>(upper, lower, 0, 2, 4, 6));
}

/**
 * The rule: try the X move and undo it if the body then overlaps a wall, then the same for Y. A move longer than the
 * radius is made in parts. Returns whether a wall held any of it back.
 */
function slideNearWalls(body: usize, toX: f64, toY: f64): bool {
  const radius = load<f64>(body, RADIUS);
  let x = load<f64>(body, X);
  let y = load<f64>(body, Y);
  const moveX = toX - x;
  const moveY = toY - y;
  const squared = moveX * moveX + moveY * moveY;
  const parts = squared <= radius * radius ? 1 : i32(ceil(sqrt(squared) / radius));
  let isHeld = false;
  for (let part = 1; part <= parts; part++) {
    const fromX = x;
    const fromY = y;
    // A move that nothing holds back ends exactly on its target, which matters to a body as wide as its corridor.
    const lands = part === parts && !isHeld;
    const nextX = lands ? toX : x + moveX / f64(parts);
    const nextY = lands ? toY : y + moveY / f64(parts);
    if (!overlaps(nextX, y, radius)) x = nextX;
    if (!overlaps(x, nextY, radius)) y = nextY;
    isHeld = isHeld || x !== nextX || y !== nextY;
    if (isHeld && x === fromX && y === fromY) break;
  }
  moveTo(body, x, y);
  return isHeld;
}

/** Moves a body as far towards a point as the walls allow, and returns whether they held it back. */
// @inline
export function slide(body: usize, toX: f64, toY: f64): bool {
  const isFree =
    toX > load<f64>(body, LEEWAY_LEFT) &&
    toX < load<f64>(body, LEEWAY_RIGHT) &&
    toY > load<f64>(body, LEEWAY_TOP) &&
    toY < load<f64>(body, LEEWAY_BOTTOM);
  if (!isFree) return slideBeyondLeeway(body, toX, toY);
  moveTo(body, toX, toY);
  return false;
}

// @inline
export function isInLeeway(pair: usize, toX: v128, toY: v128): v128 {
  const inColumns = v128.and(f64x2.gt(toX, v128.load(pair, LEEWAY_LEFT)), f64x2.lt(toX, v128.load(pair, LEEWAY_RIGHT)));
  const inRows = v128.and(f64x2.gt(toY, v128.load(pair, LEEWAY_TOP)), f64x2.lt(toY, v128.load(pair, LEEWAY_BOTTOM)));
  return v128.and(inColumns, inRows);
}

/** Moves a pair whatever is in the way. One that has left its leeway must then be put back by `takeBack`. */
// @inline
export function tryMoves(pair: usize, x: v128, y: v128, toX: v128, toY: v128): void {
  v128.store(pair, x, FROM_X);
  v128.store(pair, y, FROM_Y);
  v128.store(pair, toX, X);
  v128.store(pair, toY, Y);
}

// @inline
export function takeBack(zombie: usize): void {
  moveTo(zombie, load<f64>(zombie, FROM_X), load<f64>(zombie, FROM_Y));
}

/** Makes the move that was tried again, minding the walls. */
// @inline
export function retryMove(zombie: usize, tick: i32): void {
  const toX = load<f64>(zombie, X);
  const toY = load<f64>(zombie, Y);
  takeBack(zombie);
  if (slideBeyondLeeway(zombie, toX, toY)) store<f64>(zombie, f64(tick), HELD_TICK);
}

/** A pinned body tries the same move in tick after tick. It has no leeway, so its every move comes here. */
// @inline
function slideBeyondLeeway(body: usize, toX: f64, toY: f64): bool {
  if (toX === load<f64>(body, REFUSED_X) && toY === load<f64>(body, REFUSED_Y)) return true;
  store<f64>(body, NaN, REFUSED_X);
  return slideOnBlock(body, toX, toY);
}

/** `slidePlainly` by way of block.ts, where that can be done. */
function slideOnBlock(body: usize, toX: f64, toY: f64): bool {
  const from = positionOf(body);
  const to = point(toX, toY);
  const radius = v128.load64_splat(body, RADIUS);
  const reach = f64x2.add(radius, f64x2.splat(MARGIN_PX));
  const first = tileAt(f64x2.sub(f64x2.pmin(from, to), reach));
  const last = tileAt(f64x2.add(f64x2.pmax(from, to), reach));
  const walls = wallsIn(first, last);
  if (walls === NO_BLOCK) return slidePlainly(body, toX, toY);
  if (walls === 0) return slideOverFloor(body, toX, toY, first, f64x2.add(last, f64x2.splat(1)));

  let x = f64x2.extract_lane(from, 0);
  let y = f64x2.extract_lane(from, 1);
  const grazing = f64x2.mul(radius, radius);
  if ((toX - x) * (toX - x) + (toY - y) * (toY - y) > f64x2.extract_lane(grazing, 0))
    return slidePlainly(body, toX, toY);
  const core = f64x2.sub(radius, f64x2.splat(MARGIN_PX));
  const deep = f64x2.mul(core, core);
  const middleX = f64x2.extract_lane(middleOf(first), 0);
  const middleY = f64x2.extract_lane(middleOf(first), 1);
  let across = squaredGapsAlong(toX, middleX);
  let down = squaredGapsAlong(y, middleY);
  if (wallsWithin(walls, across, down, grazing) === 0) x = toX;
  else if (wallsWithin(walls, across, down, deep) !== 0) across = squaredGapsAlong(x, middleX);
  else return slidePlainly(body, toX, toY);
  down = squaredGapsAlong(toY, middleY);
  if (wallsWithin(walls, across, down, grazing) === 0) y = toY;
  else if (wallsWithin(walls, across, down, deep) === 0) return slidePlainly(body, toX, toY);
  store<f64>(body, Infinity, LEEWAY_LEFT);
  const isHeld = x !== toX || y !== toY;
  if (isHeld && i64x2.all_true(f64x2.eq(from, point(x, y)))) {
    store<f64>(body, toX, REFUSED_X);
    store<f64>(body, toY, REFUSED_Y);
  }
  moveTo(body, x, y);
  return isHeld;
}

function slidePlainly(body: usize, toX: f64, toY: f64): bool {
  const radius = v128.load64_splat(body, RADIUS);
  const first = firstTile(positionOf(body), point(toX, toY), radius);
  const end = endTile(positionOf(body), point(toX, toY), radius);
  if (isAllFloor(first, end)) return slideOverFloor(body, toX, toY, first, end);
  store<f64>(body, Infinity, LEEWAY_LEFT);
  return slideNearWalls(body, toX, toY);
}

/** The tiles that the move passes over, from `first` to just before `end`, become the body's leeway. */
// @inline
function slideOverFloor(body: usize, toX: f64, toY: f64, first: v128, end: v128): bool {
  const radius = v128.load64_splat(body, RADIUS);
  const least = f64x2.add(f64x2.mul(first, v128.load(TILE_SIZES)), radius);
  const most = f64x2.sub(f64x2.mul(end, v128.load(TILE_SIZES)), radius);
  store<f64>(body, f64x2.extract_lane(least, 0), LEEWAY_LEFT);
  store<f64>(body, f64x2.extract_lane(least, 1), LEEWAY_TOP);
  store<f64>(body, f64x2.extract_lane(most, 0), LEEWAY_RIGHT);
  store<f64>(body, f64x2.extract_lane(most, 1), LEEWAY_BOTTOM);
  moveTo(body, toX, toY);
  return false;
}

/** Whether the box around a body and around where it would be holds no wall, so that any way there is free. */
export function isOpenBetween(body: usize, toX: f64, toY: f64): bool {
  const from = positionOf(body);
  const radius = v128.load64_splat(body, RADIUS);
  return isAllFloor(firstTile(from, point(toX, toY), radius), endTile(from, point(toX, toY), radius));
}

// @inline
function moveTo(body: usize, x: f64, y: f64): void {
  store<f64>(body, x, X);
  store<f64>(body, y, Y);
}
