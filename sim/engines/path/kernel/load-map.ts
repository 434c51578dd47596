import { boardBytes, lists, movesOf, onwardMoves } from './workspace';

const EASTWARD_MOVES: u8 = 0b1001_0001;
const WESTWARD_MOVES: u8 = 0b0110_0100;
const LANES = 16;

/** Where the host puts a map's walls, a byte for each cell, before it calls `loadMoves`. */
export function wallsAddress(width: i32): usize {
  return lists + usize(width) + 1;
}

// @inline
function floorAt(address: usize): v128 {
  return i8x16.eq(v128.load(address), i8x16.splat(0));
}

// @inline
function flag(moves: v128, legal: v128, direction: i32): v128 {
  return v128.or(moves, v128.and(legal, i8x16.shl(i8x16.splat(1), direction)));
}

/** Works out the legal moves of every cell, sixteen cells at a time. */
export function loadMoves(map: usize, width: i32, height: i32): void {
  const row = usize(width);
  const cells = row * usize(height);
  const walls = wallsAddress(width);
  const moves = movesOf(map);
  memory.fill(lists, 1, row + 1);
  memory.fill(walls + cells, 1, row + 1 + LANES);
  for (let cell: usize = 0; cell < cells; cell += LANES) {
    const here = walls + cell;
    const east = floorAt(here + 1);
    const south = floorAt(here + row);
    const west = floorAt(here - 1);
    const north = floorAt(here - row);
    let legal = flag(flag(flag(flag(i8x16.splat(0), east, 0), south, 1), west, 2), north, 3);
    legal = flag(legal, v128.and(v128.and(east, south), floorAt(here + row + 1)), 4);
    legal = flag(legal, v128.and(v128.and(south, west), floorAt(here + row - 1)), 5);
    legal = flag(legal, v128.and(v128.and(west, north), floorAt(here - row - 1)), 6);
    legal = flag(legal, v128.and(v128.and(north, east), floorAt(here - row + 1)), 7);
    v128.store(moves + cell, v128.and(legal, floorAt(here)));
  }
  // The rows lie end to end, so the loop above took each row's ends for neighbours of the next.
  for (let first = moves; first < moves + cells; first += row) {
    store<u8>(first, load<u8>(first) & ~WESTWARD_MOVES);
    store<u8>(first + row - 1, load<u8>(first + row - 1) & ~EASTWARD_MOVES);
  }
}

/** The bitboard of a straight direction. East and west run along rows; south and north along columns. */
// @inline
export function boardOf(map: usize, direction: i32): usize {
  // A backward scan reads the seven bytes before its cell.
  return map + 8 + usize(direction) * boardBytes;
}

// @inline
export function bitOf(direction: i32, x: i32, y: i32, width: i32, height: i32): i32 {
  return direction & 1 ? x * height + y : y * width + x;
}

// @inline
export function setStop(board: usize, bit: i32, stops: bool): void {
  const address = board + usize(bit >> 3);
  store<u8>(address, (i32(load<u8>(address)) & ~(1 << (bit & 7))) | (i32(stops) << (bit & 7)));
}

/** A straight run ends wherever anything other than carrying on is called for: a wall ahead, or a corner to turn. */
// @inline
export function endsRun(direction: i32, legal: i32): bool {
  return onwardMoves(direction, legal) !== 1 << direction;
}

/** Marks, for each straight direction, the cells at which a run ends. */
export function loadStops(map: usize, width: i32, height: i32): void {
  const moves = movesOf(map);
  for (let direction = 0; direction < 4; direction++) {
    memory.fill(boardOf(map, direction), 0, usize((width * height) >> 3) + 1);
  }
  const cells = width * height;
  for (let first = 0; first < cells; first += LANES) {
    // No run ends in a wall or in the open, which is most of any map.
    const block = v128.load(moves + usize(first));
    const isPlain = v128.or(i8x16.eq(block, i8x16.splat(0)), i8x16.eq(block, i8x16.splat(-1)));
    for (let lanes = i8x16.bitmask(v128.not(isPlain)); lanes !== 0; lanes &= lanes - 1) {
      const cell = first + ctz(lanes);
      if (cell >= cells) return;
      const legal = i32(load<u8>(moves + usize(cell)));
      const y = cell / width;
      const inColumns = (cell - y * width) * height + y;
      setStop(boardOf(map, 0), cell, endsRun(0, legal));
      setStop(boardOf(map, 1), inColumns, endsRun(1, legal));
      setStop(boardOf(map, 2), cell, endsRun(2, legal));
      setStop(boardOf(map, 3), inColumns, endsRun(3, legal));
    }
  }
}
