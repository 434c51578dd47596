// Who may overlap whom. The map is a hashed grid of squares two bodies wide, and a bucket that holds anyone has a bench
// of eight seats. That bounds the work for one zombie, however many are piled on one spot: the rest go unseen.
// A seat holds a rough position, in single precision, so that a whole bench is tested without a branch.
import { addressIn, after, firstZombie, zombieAt, zombieCount, zombiesEnd } from '../bodies';
import { RADIUS, SEAT, X, Y } from '../columns';
import { BENCH_BYTES, BENCHES, BUCKET_COUNT, BUCKETS } from '../state';
import { height, tileSize, width } from '../walls/level';

const SEATS: u32 = 8;
// From a seat, which holds x.
const SEAT_Y = 32;
const OCCUPANT = 64;
// Of the map's size: several times the error of single precision.
const ROUGHNESS: f64 = 1e-6;
/** The four benches that were last searched. */
const SEARCHED: usize = memory.data(16, 16);
const NO_SEAT: usize = memory.data(BENCH_BYTES, 16);

// A bucket is a word: how far its bench lies from the first, which stays empty, plus the number of seats taken.
const TAKEN_BITS: usize = 15;
let buckets: usize = 0;
let bucketMask: u32 = 0;
let benches: usize = 0;
let squaresPerPx: f64 = 0;
let squaredReach: f32 = 0;

/** Seats the zombies, the last of the list first. */
export function seatCrowd(spacing: f64): void {
  let widest: f64 = 0;
  for (let zombie = firstZombie; zombie < zombiesEnd; zombie = after(zombie)) {
    if (load<f64>(zombie, RADIUS) > widest) widest = load<f64>(zombie, RADIUS);
  }
  const reach = 2 * widest * spacing * (1 + ROUGHNESS) + ROUGHNESS * tileSize * f64(width + height);
  const bucketCount = i32(addressIn(BUCKET_COUNT));
  squaredReach = f32(reach * reach);
  squaresPerPx = 1 / (4 * widest * spacing);
  buckets = addressIn(BUCKETS);
  bucketMask = bucketCount - 1;
  benches = addressIn(BENCHES);
  for (let bucket = 0; bucket < bucketCount; bucket += 4) v128.store(buckets + usize(bucket << 2), i32x4.splat(0));
  clearBench(benches);
  let spare: usize = BENCH_BYTES;
  for (let index = zombieCount - 1; index >= 0; index--) {
    const zombie = zombieAt(index);
    const bucket = bucketOf(wrap(load<f64>(zombie, X) * squaresPerPx), wrap(load<f64>(zombie, Y) * squaresPerPx));
    const word = select<usize>(load<usize>(bucket), spare, load<usize>(bucket) !== 0);
    clearBench(benches + spare);
    spare += select<usize>(BENCH_BYTES, 0, word === spare);
    const taken = word & TAKEN_BITS;
    const seat = select<usize>(benches + word + 3 * taken, NO_SEAT, taken < SEATS);
    store<usize>(bucket, word + usize(taken < SEATS));
    store<usize>(zombie, seat, SEAT);
    store<usize>(seat, zombie, OCCUPANT);
    updateSeat(zombie);
  }
}

// @inline
function clearBench(bench: usize): void {
  v128.store(bench, f32x4.splat(NaN));
  v128.store(bench, f32x4.splat(NaN), 16);
}

/** Call when a zombie has moved. It keeps its seat. */
// @inline
export function updateSeat(zombie: usize): void {
  const seat = load<usize>(zombie, SEAT);
  store<f32>(seat, f32(load<f64>(zombie, X)));
  store<f32>(seat, f32(load<f64>(zombie, Y)), SEAT_Y);
}

/** A bit for each seat of the four nearest squares on which another zombie may overlap this one. */
// @inline
export function findNeighbours(zombie: usize): u32 {
  const x = load<f64>(zombie, X);
  const y = load<f64>(zombie, Y);
  const left = wrap(floor(x * squaresPerPx - 0.5));
  const top = wrap(floor(y * squaresPerPx - 0.5));
  const roughX = f32x4.splat(f32(x));
  const roughY = f32x4.splat(f32(y));
  const self = i32x4.splat(i32(zombie));
  const upper = search(0, left, top, roughX, roughY, self) | search(1, left + 1, top, roughX, roughY, self);
  return upper | search(2, left, top + 1, roughX, roughY, self) | search(3, left + 1, top + 1, roughX, roughY, self);
}

/** The zombie of the lowest bit in the last answer of `findNeighbours`. */
// @inline
export function lowestNeighbour(neighbours: u32): usize {
  const bit = ctz(neighbours);
  return load<usize>(load<usize>(4 * (bit / SEATS), SEARCHED) + 4 * (bit % SEATS), OCCUPANT);
}

// @inline
function search(square: u32, column: i32, row: i32, x: v128, y: v128, self: v128): u32 {
  const bench = benches + (load<usize>(bucketOf(column, row)) & ~TAKEN_BITS);
  store<usize>(4 * square, bench, SEARCHED);
  const areNear = i16x8.narrow_i32x4_s(nearOfFour(bench, x, y, self), nearOfFour(bench + 16, x, y, self));
  return u32(i16x8.bitmask(areNear)) << (SEATS * square);
}

// @inline
function nearOfFour(seat: usize, x: v128, y: v128, self: v128): v128 {
  const across = f32x4.sub(v128.load(seat), x);
  const down = f32x4.sub(v128.load(seat, SEAT_Y), y);
  const isNear = f32x4.le(f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down)), f32x4.splat(squaredReach));
  return v128.andnot(isNear, i32x4.eq(v128.load(seat, OCCUPANT), self));
}

// @inline
function wrap(square: f64): i32 {
  return i32(i64(square));
}

/** The low bits keep the four squares of any 2 × 2 block in four different buckets. */
// @inline
function bucketOf(column: i32, row: i32): usize {
  const hash = (u32((column >> 1) + (row >> 1) * 0x3c6e_f373) * 0x9e37_79b1) >> 10;
  return buckets + usize((((hash << 2) | (column & 1) | ((row & 1) << 1)) & bucketMask) << 2);
}
