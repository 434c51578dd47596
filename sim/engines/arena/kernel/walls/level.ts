// The map. Memory holds its walls, a byte for each cell; then a fenced copy, and the counts of walls; then the bodies.

export const WALLS: usize = 4096;

// Points, x and y, in memory: one load is cheaper than building a vector.
export const TILE_SIZES: usize = memory.data(16, 16);
export const TILES_PER_PX: usize = memory.data(16, 16);
export const MAP_TILES: usize = memory.data(16, 16);
export const MAP_PX: usize = memory.data(16, 16);
export const LAST_TILE: usize = memory.data(16, 16);

export let width: i32 = 0;
export let height: i32 = 0;
export let tileSize: f64 = 0;
/** Cell 0,0 of a copy that has a border of walls, so that a neighbour needs no check. */
export let fenced: usize = 0;
/** At each tile corner, the number of walls above and to the left of it: four of these count the walls in any box. */
export let wallCounts: usize = 0;

export function wallsAddress(): usize {
  return WALLS;
}

/** Returns the first address after the level. */
export function sizeLevel(columns: i32, rows: i32, tilePx: f64): usize {
  width = columns;
  height = rows;
  tileSize = tilePx;
  const tiles = f64x2.replace_lane(f64x2.splat(f64(columns)), 1, f64(rows));
  v128.store(TILE_SIZES, f64x2.splat(tilePx));
  v128.store(TILES_PER_PX, f64x2.splat(1 / tilePx));
  v128.store(MAP_TILES, tiles);
  v128.store(MAP_PX, f64x2.mul(tiles, f64x2.splat(tilePx)));
  v128.store(LAST_TILE, f64x2.sub(tiles, f64x2.splat(1)));
  const fence = WALLS + usize(columns * rows);
  fenced = fence + usize(columns + 3);
  wallCounts = (fence + usize((columns + 2) * (rows + 2)) + 15) & ~15;
  return (wallCounts + usize(4 * (columns + 1) * (rows + 1)) + 63) & ~63;
}

/** Call once the walls are in place. */
export function studyWalls(): void {
  memory.fill(fencedAt(-1, -1), 1, usize((width + 2) * (height + 2)));
  for (let row = 0; row < height; row++) memory.copy(fencedAt(0, row), WALLS + usize(row * width), usize(width));
  countWalls();
}

function countWalls(): void {
  const rowBytes = usize(4 * (width + 1));
  memory.fill(wallCounts, 0, rowBytes);
  let corner = wallCounts + rowBytes;
  for (let row = 0, cell = WALLS; row < height; row++, corner += 4) {
    store<i32>(corner, 0);
    for (let inRow = 0, end = cell + usize(width); cell < end; cell++) {
      corner += 4;
      inRow += i32(load<u8>(cell));
      store<i32>(corner, load<i32>(corner - rowBytes) + inRow);
    }
  }
}

/** The address of a cell, or of the border beside the map: 1 for a wall, and 0 for floor. */
// @inline
export function fencedAt(column: i32, row: i32): usize {
  return fenced + usize(row * (width + 2) + column);
}
