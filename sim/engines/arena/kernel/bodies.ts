// The list of bodies: the player alone in the first pair, then the zombies in order of spawning.
import {
  AUDITED_BOTTOM,
  AUDITED_LEFT,
  AUDITED_RIGHT,
  AUDITED_TOP,
  COLUMN_BYTES,
  CROWDED_TICK,
  HAS_WHOLE_PATH,
  HELD_TICK,
  ID,
  LANE_BYTES,
  LEEWAY_BOTTOM,
  LEEWAY_LEFT,
  LEEWAY_RIGHT,
  LEEWAY_TOP,
  NEVER,
  NODES_LEFT,
  PAIR_BYTES,
  PROGRESS_TICK,
  RADIUS,
  RECENT_CELLS,
  RECENT_CELLS_BYTES,
  REFUSED_X,
  SPEED,
  STRIDE,
  STUCK_TICK,
  TOUCH_TICK,
  X,
  Y,
} from './columns';

// Added to a whole number, this leaves it in the low bits of the double.
export const WHOLE_NUMBER_BIAS: f64 = 6755399441055744;
const FAR_AWAY: f64 = -1e30;

export let player: usize = 0;
export let firstZombie: usize = 0;
export let zombiesEnd: usize = 0;
export let zombieCount: i32 = 0;

export function listBodies(playerAddress: usize, count: i32): void {
  zombieCount = count;
  player = playerAddress;
  firstZombie = playerAddress + PAIR_BYTES;
  zombiesEnd = zombieAt(count);
  if (count & 1) park(zombiesEnd);
}

// @inline
export function zombieAt(index: i32): usize {
  return firstZombie + usize((index >> 1) * PAIR_BYTES + (index & 1) * LANE_BYTES);
}

// @inline
export function indexOf(zombie: usize): i32 {
  return i32((zombie - firstZombie) / PAIR_BYTES) * 2 + i32((zombie / LANE_BYTES) & 1);
}

// @inline
export function after(zombie: usize): usize {
  return zombie + select<usize>(PAIR_BYTES - LANE_BYTES, LANE_BYTES, (zombie & LANE_BYTES) !== 0);
}

/** The double at this address is an address or a count. This is quicker than a conversion, which checks its range. */
// @inline
export function addressIn(address: usize): usize {
  return usize(reinterpret<u64>(load<f64>(address) + WHOLE_NUMBER_BIAS));
}

/** One column of a body, in both lanes. */
// @inline
export function spread(address: usize): v128 {
  return v128.load64_splat(address);
}

// @inline
export function squaredLengths(across: v128, down: v128): v128 {
  return f64x2.add(f64x2.mul(across, across), f64x2.mul(down, down));
}

// @inline
export function squaredDistance(body: usize, x: f64, y: f64): f64 {
  const across = x - load<f64>(body, X);
  const down = y - load<f64>(body, Y);
  return across * across + down * down;
}

// @inline
export function squaredDistanceToPlayer(zombie: usize): f64 {
  return squaredDistance(zombie, load<f64>(player, X), load<f64>(player, Y));
}

/** A new body. Both of its boxes begin empty. */
export function placeBody(body: usize, x: f64, y: f64, radius: f64): void {
  for (let column = 0; column < PAIR_BYTES; column += COLUMN_BYTES) store<f64>(body + column, 0);
  store<f64>(body, x, X);
  store<f64>(body, y, Y);
  store<f64>(body, radius, RADIUS);
  store<f64>(body, NaN, REFUSED_X);
}

/** Makes a new body a zombie. */
export function animate(body: usize, id: f64, speed: f64, stride: f64, tick: f64, recentCells: f64): void {
  store<f64>(body, id, ID);
  store<f64>(body, speed, SPEED);
  store<f64>(body, stride, STRIDE);
  store<f64>(body, tick, PROGRESS_TICK);
  store<f64>(body, recentCells, RECENT_CELLS);
  for (let at: usize = 0; at < usize(RECENT_CELLS_BYTES); at += 16) v128.store(usize(recentCells) + at, i32x4.splat(0));
  store<f64>(body, NEVER, STUCK_TICK);
  store<f64>(body, NEVER, HELD_TICK);
  store<f64>(body, NEVER, TOUCH_TICK);
  store<f64>(body, NEVER, CROWDED_TICK);
  store<f64>(body, 1, HAS_WHOLE_PATH);
}

export function copyBody(from: usize, to: usize): void {
  for (let column = 0; column < PAIR_BYTES; column += COLUMN_BYTES) store<f64>(to + column, load<f64>(from + column));
}

/** Fills the spare lane of the last pair with a body that no loop has reason to look at, so none needs a last half. */
function park(body: usize): void {
  placeBody(body, FAR_AWAY, FAR_AWAY, 0);
  store<f64>(body, 1, NODES_LEFT);
  store<f64>(body, -Infinity, LEEWAY_LEFT);
  store<f64>(body, Infinity, LEEWAY_RIGHT);
  store<f64>(body, -Infinity, LEEWAY_TOP);
  store<f64>(body, Infinity, LEEWAY_BOTTOM);
  store<f64>(body, -Infinity, AUDITED_LEFT);
  store<f64>(body, Infinity, AUDITED_RIGHT);
  store<f64>(body, -Infinity, AUDITED_TOP);
  store<f64>(body, Infinity, AUDITED_BOTTOM);
}
