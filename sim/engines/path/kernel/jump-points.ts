// Jump point search (Harabor and Grastien), with block scans and without nodes on diagonals.
// Only cells at which a shortest path can turn a corner enter the open list. A straight run finds its end by counting
// zeros in a bitboard of stops, 56 cells to a load; a diagonal sends out two straight runs from each of its cells.
// So a node's path from its parent is always some diagonal steps and then some straight ones.
// With four directions, steps along a row take the place of the diagonal ones, and send out runs up and down.
// A node's jumps are the same in every search unless they meet the goal, so jump-memory.ts keeps them.
import { clearHeap, heapSize, offer, parentOf, takeBest } from './heap';
import {
  beginRecord,
  dropRecord,
  endOf,
  HEAD_BYTES,
  JUMP_BYTES,
  keepRecord,
  keyOf,
  mayPassOver,
  recall,
  recording,
  recordJump,
  recordPassing,
  rememberFor,
} from './jump-memory';
import { bitOf, boardOf, endsRun, setStop } from './load-map';
import {
  ALL_MOVES,
  allowedMoves,
  beginSearch,
  CAPPED,
  COST_SHIFT,
  cellOf,
  DIAGONAL,
  DIRECTION_BITS,
  endsBetter,
  FLAG_BITS,
  FOUND,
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

const SCAN_CELLS = 56;
// Below f, a key holds the distance left in whole cells, so that ties go to the node nearer the goal.
const TIE_BITS: u64 = 13;
const TIE_SHIFT: u64 = 24;
const GENERATION_SPAN: u64 = 1 << 53;

let map: usize = 0;
let moves: usize = 0;
let width: i32 = 0;
let height: i32 = 0;
let goal: i32 = 0;
let startMark: u64 = 0;
let expanding: i32 = 0;
let expandingMark: u64 = 0;
let remembers: bool = false;

let wantsPartial: bool = false;
let nearest: i32 = 0;
let nearestParent: i32 = 0;
let nearestMark: u64 = 0;

// @inline
function stepsForward(board: usize, from: i32): i32 {
  let bit = from + 1;
  let word = load<u64>(board + usize(bit >> 3)) >> u64(bit & 7);
  while (word === 0) {
    bit += SCAN_CELLS;
    word = load<u64>(board + usize(bit >> 3)) >> u64(bit & 7);
  }
  return bit + i32(ctz(word)) - from;
}

// @inline
function stepsBackward(board: usize, from: i32): i32 {
  let bit = from - 1;
  let word = load<u64>(board + usize(bit >> 3) - 7) << u64(~bit & 7);
  while (word === 0) {
    bit -= SCAN_CELLS;
    word = load<u64>(board + usize(bit >> 3) - 7) << u64(~bit & 7);
  }
  return from - bit + i32(clz(word));
}

// @inline
function stepsToStop(direction: i32, spot: i32, cell: i32): i32 {
  const board = boardOf(map, direction);
  const bit = direction & 1 ? (spot & 0xffff) * height + (spot >> 16) : cell;
  return direction < 2 ? stepsForward(board, bit) : stepsBackward(board, bit);
}

// @inline
function reach(spot: i32, cell: i32, mark: u64, arrival: i32): void {
  const address = marks + usize(cell << 3);
  const known = load<u64>(address);
  if (mark <= known) return;
  store<u64>(address, mark | u64(arrival));
  const left = u64(octile(spot, goal));
  const f = ((startMark - mark) >> COST_SHIFT) + left;
  offer((f << TIE_BITS) | (left >> TIE_SHIFT), cell, spot, expanding, known > startMark + FLAG_BITS - GENERATION_SPAN);
}

/** Jumps that the goal cuts short are of no use to another search. */
function land(spot: i32, cell: i32, mark: u64, arrival: i32): void {
  if (spot === goal) dropRecord();
  if (recording !== 0) recordJump(spot, cell, expandingMark - mark, arrival);
  reach(spot, cell, mark, arrival);
}

/** Keeps the cell between `from` and `to` that is nearest to the goal, if it beats the best so far. */
function noteNearest(from: i32, to: i32, fromMark: u64): void {
  const x = max(min(goal & 0xffff, max(from & 0xffff, to & 0xffff)), min(from & 0xffff, to & 0xffff));
  const y = max(min(goal >> 16, max(from, to) >> 16), min(from, to) >> 16);
  const spot = (y << 16) | x;
  const mark = fromMark - (u64(octile(from, spot)) << COST_SHIFT);
  if (!endsBetter(octile(spot, goal), mark, spot, octile(nearest, goal), nearestMark, nearest)) return;
  nearest = spot;
  nearestMark = mark;
  nearestParent = expanding;
}

/** The first step must be legal. `direction` is a constant wherever this is inlined, so its tests fold away. */
// @inline
function runStraight(direction: i32, spot: i32, cell: i32, mark: u64): void {
  const steps = stepsToStop(direction, spot, cell);
  const signed = direction < 2 ? steps : -steps;
  const end = spot + (direction & 1 ? signed << 16 : signed);
  const endCell = cell + (direction & 1 ? signed * width : signed);
  if (wantsPartial) noteNearest(spot, end, mark);
  if (recording !== 0) recordPassing(end);
  if (onwardMoves(direction, load<u8>(moves + usize(endCell))) !== 0 || end === goal) {
    land(end, endCell, mark - (u64(i64(steps) * STRAIGHT) << COST_SHIFT), direction);
  }
}

/** The first step must be legal. */
// @inline
function runDiagonal(direction: i32, across: i32, down: i32, from: i32, fromCell: i32, fromMark: u64): void {
  const step = (across === 0 ? 1 : -1) + (down === 1 ? 0x10000 : -0x10000);
  const cellStep = (across === 0 ? 1 : -1) + (down === 1 ? width : -width);
  let spot = from;
  let cell = fromCell;
  let mark = fromMark;
  let legal = 0;
  do {
    spot += step;
    cell += cellStep;
    mark -= u64(DIAGONAL) << COST_SHIFT;
    if (spot === goal) {
      land(spot, cell, mark, direction);
      break;
    }
    if (wantsPartial) noteNearest(spot, spot, mark);
    legal = load<u8>(moves + usize(cell));
    if (legal & (1 << across)) runStraight(across, spot, cell, mark);
    if (legal & (1 << down)) runStraight(down, spot, cell, mark);
  } while (legal & (1 << direction));
  if (recording !== 0) recordPassing(spot);
}

/** For four directions. The first step must be legal. */
function runAlongRow(direction: i32, from: i32, fromCell: i32, fromMark: u64): void {
  const step = spotStep(direction);
  let spot = from;
  let cell = fromCell;
  let mark = fromMark;
  let legal = 0;
  do {
    spot += step;
    cell += step;
    mark -= u64(STRAIGHT) << COST_SHIFT;
    if (spot === goal) {
      land(spot, cell, mark, direction);
      break;
    }
    if (wantsPartial) noteNearest(spot, spot, mark);
    legal = load<u8>(moves + usize(cell));
    if (legal & 2) runStraight(1, spot, cell, mark);
    if (legal & 8) runStraight(3, spot, cell, mark);
  } while (legal & (1 << direction));
  if (recording !== 0) recordPassing(spot);
}

function scan(spot: i32, cell: i32, mark: u64, onward: i32): void {
  expandingMark = mark;
  if (allowedMoves !== ALL_MOVES) {
    if (onward & 1) runAlongRow(0, spot, cell, mark);
    if (onward & 2) runStraight(1, spot, cell, mark);
    if (onward & 4) runAlongRow(2, spot, cell, mark);
    if (onward & 8) runStraight(3, spot, cell, mark);
    return;
  }
  if (onward & 1) runStraight(0, spot, cell, mark);
  if (onward & 2) runStraight(1, spot, cell, mark);
  if (onward & 4) runStraight(2, spot, cell, mark);
  if (onward & 8) runStraight(3, spot, cell, mark);
  if (onward & 16) runDiagonal(4, 0, 1, spot, cell, mark);
  if (onward & 32) runDiagonal(5, 2, 1, spot, cell, mark);
  if (onward & 64) runDiagonal(6, 2, 3, spot, cell, mark);
  if (onward & 128) runDiagonal(7, 0, 3, spot, cell, mark);
}

/** False only if no jump from here can meet the goal: the way to it, diagonal steps first, is barred or has a stop. */
function seesGoal(from: i32, fromCell: i32): bool {
  if (allowedMoves !== ALL_MOVES) return true;
  const across = (goal & 0xffff) - (from & 0xffff);
  const down = (goal >> 16) - (from >> 16);
  const diagonal = down > 0 ? (across > 0 ? 4 : 5) : across > 0 ? 7 : 6;
  const cellStep = (across > 0 ? 1 : -1) + (down > 0 ? width : -width);
  const diagonals = min(abs(across), abs(down));
  let cell = fromCell;
  for (let step = 0; step < diagonals; step++, cell += cellStep) {
    if (!(load<u8>(moves + usize(cell)) & (1 << diagonal))) return false;
  }
  const straights = abs(abs(across) - abs(down));
  if (straights === 0) return true;
  const direction = abs(across) > abs(down) ? (across > 0 ? 0 : 2) : down > 0 ? 1 : 3;
  if (!(load<u8>(moves + usize(cell)) & (1 << direction))) return false;
  return stepsToStop(direction, from + diagonals * spotStep(diagonal), cell) === straights;
}

// @inline
function expand(spot: i32, isStart: bool): void {
  const cell = cellOf(spot, width);
  const flagged = load<u64>(marks + usize(cell << 3));
  const mark = flagged & ~FLAG_BITS;
  const arrival = i32(flagged & DIRECTION_BITS);
  expanding = spot;
  if (remembers && !isStart) {
    const record = recall(keyOf(cell, arrival));
    if (record === 0) beginRecord(keyOf(cell, arrival), spot);
    else if (!mayPassOver(record, goal) || !seesGoal(spot, cell)) {
      for (let jump = record + HEAD_BYTES, end = endOf(record); jump < end; jump += JUMP_BYTES) {
        const step = load<u64>(jump, 8);
        reach(load<i32>(jump), load<i32>(jump, 4), mark - (step & ~FLAG_BITS), i32(step & DIRECTION_BITS));
      }
      return;
    }
  }
  const legal = i32(load<u8>(moves + usize(cell)));
  scan(spot, cell, mark, isStart ? legal : onwardMoves(arrival, legal));
  if (recording !== 0) keepRecord();
}

/** Writes every cell from `end` back to `start`. */
function tracePath(start: i32, end: i32, endParent: i32): void {
  let out = lists;
  let diagonals = 0;
  let spot = end;
  for (let parent = endParent; spot !== start; parent = parentOf(cellOf(spot, width))) {
    const across = (parent & 0xffff) - (spot & 0xffff);
    const down = (parent >> 16) - (spot >> 16);
    const stepAcross = spotStep(across > 0 ? 0 : 2);
    const stepDown = spotStep(down > 0 ? 1 : 3);
    if (allowedMoves !== ALL_MOVES) {
      for (; spot >> 16 !== parent >> 16; spot += stepDown, out += 4) store<i32>(out, spot);
      for (; spot !== parent; spot += stepAcross, out += 4) store<i32>(out, spot);
      continue;
    }
    const straightStep = abs(across) > abs(down) ? stepAcross : stepDown;
    const corner = spot + abs(abs(across) - abs(down)) * straightStep;
    for (; spot !== corner; spot += straightStep, out += 4) store<i32>(out, spot);
    for (; spot !== parent; spot += stepAcross + stepDown, out += 4) store<i32>(out, spot);
    diagonals += min(abs(across), abs(down));
  }
  store<i32>(out, start);
  store<i32>(RESULT, i32((out - lists) >> 2) + 1, 4);
  store<i32>(RESULT, diagonals, 8);
}

/** For the length of a search, the goal ends every run that meets it. */
function stopAtGoal(stops: bool): void {
  const legal = i32(load<u8>(moves + usize(cellOf(goal, width))));
  for (let direction = 0; direction < 4; direction++) {
    const bit = bitOf(direction, goal & 0xffff, goal >> 16, width, height);
    setStop(boardOf(map, direction), bit, stops || endsRun(direction, legal));
  }
}

/** `mapNumber` is one that no other map has had, or 0 for a search that is to remember nothing. */
export function jumpPoints(
  slot: usize,
  columns: i32,
  rows: i32,
  start: i32,
  end: i32,
  cap: i32,
  partial: bool,
  directions: i32,
  mapNumber: f64,
): i32 {
  map = slot;
  moves = movesOf(slot);
  width = columns;
  height = rows;
  goal = end;
  wantsPartial = partial;
  startMark = nearestMark = beginSearch(directions);
  nearest = start;
  // A partial search looks at every cell that it passes.
  remembers = mapNumber > 0 && !partial;
  if (remembers) rememberFor(u64(mapNumber));
  clearHeap();
  stopAtGoal(true);
  land(start, cellOf(start, width), startMark, 0);

  let status = UNREACHABLE;
  let iterations = 0;
  while (heapSize > 0) {
    const spot = takeBest();
    if (spot === goal || iterations === cap) {
      status = spot === goal ? FOUND : CAPPED;
      break;
    }
    iterations++;
    expand(spot, spot === start);
  }
  stopAtGoal(false);
  store<i32>(RESULT, iterations);
  if (status === FOUND) tracePath(start, goal, parentOf(cellOf(goal, width)));
  else if (wantsPartial) tracePath(start, nearest, nearestParent);
  return status;
}
