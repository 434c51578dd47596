// Remembers where the jumps from a node end, so that later searches on its map need not scan for them again. Nothing is
// worked out ahead: a search records the nodes that it expands anyway. All maps share one hash table, whose records are
//
//   key: map, cell and arrival (8 bytes) | next record in the bucket | end of this one |
//   the corners of a box round all that the jumps pass over, as spots | padding | the jumps
//
// and a jump is the spot and the cell at which it ends, and then its cost with its direction in the low bits.
import { BYTES_A_BUCKET, jumpBuckets, jumpBytes, jumpRecords } from './workspace';

const NEXT = 8;
const END = 12;
const LEAST_CORNER = 16;
const MOST_CORNER = 20;
export const HEAD_BYTES: usize = 32;
export const JUMP_BYTES: usize = 16;
const GOLDEN_RATIO: u32 = 0x9e3779b9;
const MAP_SHIFT: u64 = 26;

/** The record being written, or 0. */
export let recording: usize = 0;
let cursor: usize = 0;
let usedBytes: usize = 0;
let isFull = false;
let firstMap: u64 = 0;
let mapKey: u64 = 0;

/** A full table makes way for another map, but goes on serving the one that began it. */
export function rememberFor(map: u64): void {
  if (isFull && map !== firstMap) {
    memory.fill(jumpBuckets, 0, 4 * (jumpBytes / BYTES_A_BUCKET));
    usedBytes = 0;
    isFull = false;
  }
  if (usedBytes === 0) firstMap = map;
  mapKey = map << MAP_SHIFT;
}

/** Nodes that are expanded arrive in one of the four straight directions. */
// @inline
export function keyOf(cell: i32, arrival: i32): u64 {
  return mapKey | u64((cell << 2) | arrival);
}

// @inline
function bucketOf(key: u64): usize {
  const share = u64(u32(key) * GOLDEN_RATIO);
  return jumpBuckets + 4 * usize((share * u64(jumpBytes / BYTES_A_BUCKET)) >> 32);
}

/** The record of this key, or 0. */
// @inline
export function recall(key: u64): usize {
  let record = load<usize>(bucketOf(key));
  while (record !== 0 && load<u64>(record) !== key) record = load<usize>(record, NEXT);
  return record;
}

// @inline
export function endOf(record: usize): usize {
  return load<usize>(record, END);
}

// @inline
export function mayPassOver(record: usize, spot: i32): bool {
  const point = i32x4.splat(spot);
  const before = i16x8.lt_s(point, v128.load32_splat(record, LEAST_CORNER));
  return !v128.any_true(v128.or(before, i16x8.gt_s(point, v128.load32_splat(record, MOST_CORNER))));
}

export function beginRecord(key: u64, spot: i32): void {
  isFull = isFull || usedBytes + HEAD_BYTES > jumpBytes;
  if (isFull) return;
  recording = jumpRecords + usedBytes;
  cursor = recording + HEAD_BYTES;
  store<u64>(recording, key);
  store<i32>(recording, spot, LEAST_CORNER);
  store<i32>(recording, spot, MOST_CORNER);
}

// @inline
export function recordPassing(spot: i32): void {
  const point = i32x4.splat(spot);
  v128.store32_lane(recording + LEAST_CORNER, i16x8.min_s(point, v128.load32_splat(recording, LEAST_CORNER)), 0);
  v128.store32_lane(recording + MOST_CORNER, i16x8.max_s(point, v128.load32_splat(recording, MOST_CORNER)), 0);
}

/** `markDrop` is the cost as marks hold it, shifted left by COST_SHIFT. */
export function recordJump(spot: i32, cell: i32, markDrop: u64, arrival: i32): void {
  isFull = cursor + JUMP_BYTES > jumpRecords + jumpBytes;
  if (isFull) {
    dropRecord();
    return;
  }
  store<i32>(cursor, spot);
  store<i32>(cursor, cell, 4);
  store<u64>(cursor, markDrop | u64(arrival), 8);
  cursor += JUMP_BYTES;
}

// @inline
export function dropRecord(): void {
  recording = 0;
}

export function keepRecord(): void {
  const bucket = bucketOf(load<u64>(recording));
  store<usize>(recording, load<usize>(bucket), NEXT);
  store<usize>(recording, cursor, END);
  store<usize>(bucket, recording);
  usedBytes = cursor - jumpRecords;
  recording = 0;
}
