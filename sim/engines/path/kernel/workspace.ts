// What both searches share: the memory layout, costs, and the mark that each reached cell carries.
// A "spot" is a cell's coordinates in one word, y << 16 | x; a "cell" is its index, y * width + x.

export const FOUND: i32 = 0;
export const UNREACHABLE: i32 = 1;
export const CAPPED: i32 = 2;

// The same whole-number costs as in ../moves.ts.
export const STRAIGHT: i64 = 15994428;
export const DIAGONAL: i64 = 22619537;

/** By arrival direction and a cell's legal moves, the moves worth trying. The host fills it in. */
export const ONWARD_MOVES: usize = memory.data(8 * 256);
/** Three words for the host: iterations, cells in the path, diagonal steps in the path. */
export const RESULT: usize = memory.data(12, 4);
export const SPOT_STEPS: usize = memory.data<i32>([1, 0x10000, -1, -0x10000, 0x10001, 0xffff, -0x10001, -0xffff]);

// A mark is (generation << 53) - (cost << 4), with the closed flag and the arrival direction in its low four bits.
// Later searches and cheaper routes both give greater marks, so one comparison asks "new, or better than before?".
export const COST_SHIFT: u64 = 4;
export const CLOSED: u64 = 8;
export const DIRECTION_BITS: u64 = 7;
export const FLAG_BITS: u64 = 15;
const GENERATION_SHIFT: u64 = 53;
// No search has this generation, since a search asks whether a mark lies above all those of the generation before.
const IDLE_GENERATION: u64 = 1;
const LAST_GENERATION: u64 = 2047;

export const ALL_MOVES = 0xff;
const STRAIGHT_MOVES = 0x0f;

export const LIST_COUNT: usize = 6;
export const BYTES_A_BUCKET: usize = 256;
const JUMP_BYTES_A_CELL: usize = 32;
const MOST_JUMP_BYTES: usize = 1 << 26;
const MARGIN_BYTES: usize = 576;
const PAGE_BITS: usize = 16;

export let marks: usize = 0;
/** Room for the open list. Before a search it holds the walls being loaded, and after one the path. */
export let lists: usize = 0;
export let listBytes: usize = 0;
export let boardBytes: usize = 0;
/** The moves that this search may make: all eight, or the four straight ones. */
export let allowedMoves: i32 = 0;
let diagonalSaving: i64 = 0;
/** The table of jump-memory.ts. */
export let jumpBuckets: usize = 0;
export let jumpRecords: usize = 0;
export let jumpBytes: usize = 0;
let slots: usize = 0;
let capacity: usize = 0;
let generation: u64 = IDLE_GENERATION;

/** Lays out memory for maps of up to `cells` cells. Pages that no search touches cost nothing. */
export function reserve(cells: usize, slotCount: i32): bool {
  capacity = cells;
  listBytes = 8 * cells + MARGIN_BYTES;
  boardBytes = cells / 8 + MARGIN_BYTES;
  marks = (__heap_base + 63) & ~63;
  lists = marks + 8 * cells;
  jumpBytes = min(JUMP_BYTES_A_CELL * cells, MOST_JUMP_BYTES);
  jumpBuckets = lists + LIST_COUNT * listBytes;
  jumpRecords = jumpBuckets + 4 * (jumpBytes / BYTES_A_BUCKET);
  slots = jumpRecords + jumpBytes;
  return memory.grow(i32(slotAddress(slotCount) >> PAGE_BITS) + 1) >= 0;
}

/** A slot holds one map: four bitboards, then a byte of legal moves for each cell. */
export function slotAddress(slot: i32): usize {
  return slots + usize(slot) * (4 * boardBytes + capacity + MARGIN_BYTES);
}

// @inline
export function movesOf(map: usize): usize {
  return map + 4 * boardBytes;
}

/** Outdates every mark, and returns the mark of cost zero. */
export function beginSearch(directions: i32): u64 {
  allowedMoves = directions === 4 ? STRAIGHT_MOVES : ALL_MOVES;
  diagonalSaving = directions === 4 ? 0 : 2 * STRAIGHT - DIAGONAL;
  if (generation === LAST_GENERATION) {
    memory.fill(marks, 0, 8 * capacity);
    generation = IDLE_GENERATION;
  }
  generation++;
  store<i32>(RESULT, 0, 4);
  store<i32>(RESULT, 0, 8);
  return (generation << GENERATION_SHIFT) - (1 << COST_SHIFT);
}

// @inline
export function cellOf(spot: i32, width: i32): i32 {
  return (spot >> 16) * width + (spot & 0xffff);
}

// @inline
export function spotStep(direction: i32): i32 {
  return load<i32>(usize(direction << 2), SPOT_STEPS);
}

// @inline
export function onwardMoves(arrival: i32, legal: i32): i32 {
  return load<u8>(usize((arrival << 8) | legal), ONWARD_MOVES);
}

/** The cost between two spots on an empty map. Without diagonals it is the Manhattan distance. */
// @inline
export function octile(from: i32, to: i32): i64 {
  const across = abs((from & 0xffff) - (to & 0xffff));
  const down = abs((from >> 16) - (to >> 16));
  return i64(across + down) * STRAIGHT - i64(min(across, down)) * diagonalSaving;
}

/** Orders the ends of partial paths: nearest to the goal, then cheapest, then first in reading order. */
// @inline
export function endsBetter(left: i64, mark: u64, spot: i32, bestLeft: i64, bestMark: u64, bestSpot: i32): bool {
  if (left !== bestLeft) return left < bestLeft;
  return mark !== bestMark ? mark > bestMark : spot < bestSpot;
}
