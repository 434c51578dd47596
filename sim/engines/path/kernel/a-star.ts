// A* without a heap. With the octile estimate, one step raises f = cost + estimate by one of only six amounts:
// 0, 2 - √2, 2√2 - 2, √2, 2 or 2√2. Nodes are expanded in order of f, so a first-in first-out list for each amount
// stays sorted by itself, and the best open node is at the head of one of them. The list for 0 is a stack, which
// dives towards the goal for as long as nothing is in the way.
//
// An entry is its parent's f, then a spot. Open nodes differ little in f, so it is counted from the start's, in 32 bits
// that may wrap round. A cell enters each list at most once, which bounds the lists.
import { listsFrom, tabulateRises } from './rises';
import {
  allowedMoves,
  beginSearch,
  CAPPED,
  CLOSED,
  COST_SHIFT,
  cellOf,
  DIAGONAL,
  DIRECTION_BITS,
  endsBetter,
  FLAG_BITS,
  FOUND,
  LIST_COUNT,
  listBytes,
  lists,
  marks,
  movesOf,
  octile,
  onwardMoves,
  RESULT,
  STRAIGHT,
  spotStep,
  UNREACHABLE,
} from './workspace';

const ENTRY_BYTES: usize = 8;
const HEADS: usize = memory.data(24, 4);
const TAILS: usize = memory.data(24, 4);
const LIST_BITS: u32 = 5;
const EMPTY: u32 = 0xffffffff;
/** By direction: from a cell's mark to its neighbour's, in bytes; and what the step takes off a mark. */
const MARK_STEPS: usize = memory.data(32, 4);
const MARK_DROPS: usize = memory.data(32, 4);

let tabulatedWidth = 0;
// The end of a partial path. As locals, these would take registers from every search.
let nearest = 0;
let nearestLeft: i64 = 0;
let nearestMark: u64 = 0;

function tabulateSteps(width: i32): void {
  tabulatedWidth = width;
  for (let direction = 0; direction < 8; direction++) {
    const cellStep = cellOf(0x1_0001 + spotStep(direction), width) - cellOf(0x1_0001, width);
    store<i32>(usize(direction << 2), cellStep << 3, MARK_STEPS);
    store<u32>(usize(direction << 2), u32((direction < 4 ? STRAIGHT : DIAGONAL) << COST_SHIFT), MARK_DROPS);
  }
}

// @inline
function push(list: usize, parentF: u32, spot: i32): void {
  const tail = load<usize>(list, TAILS);
  store<u32>(tail, parentF);
  store<i32>(tail, spot, 4);
  store<usize>(list, tail + ENTRY_BYTES, TAILS);
}

/** How far the head of a list lies above `f`, with the list in the low bits. */
// @inline
function headRank(list: usize, rise: i64, f: u32): u32 {
  const head = load<usize>(list, HEADS);
  const rank = ((load<u32>(head) - f) << LIST_BITS) + ((u32(rise) << LIST_BITS) | u32(list));
  return select<u32>(EMPTY, rank, head === load<usize>(list, TAILS));
}

/** The least `headRank` of the five queues. */
// @inline
function bestRank(f: u32): u32 {
  const gentle = min(headRank(4, 2 * STRAIGHT - DIAGONAL, f), headRank(8, 2 * DIAGONAL - 2 * STRAIGHT, f));
  const steep = min(headRank(12, DIAGONAL, f), headRank(16, 2 * STRAIGHT, f));
  return min(min(gentle, steep), headRank(20, 2 * DIAGONAL, f));
}

/** Writes the path from `end` back to `start`, by the arrival directions. */
function tracePath(width: i32, start: i32, end: i32): void {
  let length = 0;
  let diagonals = 0;
  for (let spot = end, here = marks + usize(cellOf(end, width) << 3); ; ) {
    store<i32>(lists + usize(length++ << 2), spot);
    if (spot === start) break;
    const arrival = i32(load<u64>(here) & DIRECTION_BITS);
    diagonals += arrival >> 2;
    spot -= spotStep(arrival);
    here -= load<usize>(usize(arrival << 2), MARK_STEPS);
  }
  store<i32>(RESULT, length, 4);
  store<i32>(RESULT, diagonals, 8);
}

export function aStar(
  map: usize,
  width: i32,
  start: i32,
  goal: i32,
  cap: i32,
  wantsPartial: bool,
  directions: i32,
): i32 {
  const moves = movesOf(map);
  const cellMarks = marks;
  const stackBottom = lists;
  const startMark = beginSearch(directions);
  tabulateRises(directions);
  if (width !== tabulatedWidth) tabulateSteps(width);
  for (let list: usize = 0; list < LIST_COUNT; list++) {
    store<usize>(list << 2, stackBottom + list * listBytes, HEADS);
    store<usize>(list << 2, stackBottom + list * listBytes, TAILS);
  }
  let f: u32 = 0;
  store<u64>(cellMarks + usize(cellOf(start, width) << 3), startMark);
  push(0, f, start);

  let status = UNREACHABLE;
  let iterations = 0;
  nearest = start;
  nearestLeft = octile(start, goal);
  nearestMark = startMark;
  while (true) {
    let entry = load<usize>(TAILS);
    if (entry !== stackBottom) {
      entry -= ENTRY_BYTES;
      store<usize>(TAILS, entry);
    } else {
      const rank = bestRank(f);
      if (rank === EMPTY) break;
      const list = usize(rank & ((1 << LIST_BITS) - 1));
      entry = load<usize>(list, HEADS);
      store<usize>(list, entry + ENTRY_BYTES, HEADS);
      f += rank >> LIST_BITS;
    }
    const spot = load<i32>(entry, 4);
    const cell = cellOf(spot, width);
    const here = cellMarks + usize(cell << 3);
    const flagged = load<u64>(here);
    if (flagged & CLOSED) continue;
    if (spot === goal) {
      status = FOUND;
      break;
    }
    const mark = flagged & ~FLAG_BITS;
    if (wantsPartial && endsBetter(octile(spot, goal), mark, spot, nearestLeft, nearestMark, nearest)) {
      nearest = spot;
      nearestLeft = octile(spot, goal);
      nearestMark = mark;
    }
    if (iterations === cap) {
      status = CAPPED;
      break;
    }
    iterations++;
    store<u64>(here, flagged | CLOSED);

    const legal = i32(load<u8>(moves + usize(cell))) & allowedMoves;
    let untried = select<i32>(legal, onwardMoves(i32(flagged & DIRECTION_BITS), legal), spot === start);
    // Loaded here, since V8 would move the sums for a mere address into the loop.
    const listOf = load<u64>(listsFrom(spot, goal));
    // Diagonals come last, so the stack tries them first: a straight run may not turn diagonal later.
    for (; untried !== 0; untried &= untried - 1) {
      const direction = ctz(untried);
      const address = here + load<usize>(usize(direction << 2), MARK_STEPS);
      const nextMark = mark - u64(load<u32>(usize(direction << 2), MARK_DROPS));
      if (nextMark <= load<u64>(address)) continue;
      push(usize(listOf >> u64(direction << 3)) & 0xff, f, spot + spotStep(direction));
      store<u64>(address, nextMark | u64(direction));
    }
  }
  store<i32>(RESULT, iterations);
  if (status === FOUND || wantsPartial) tracePath(width, start, status === FOUND ? goal : nearest);
  return status;
}
