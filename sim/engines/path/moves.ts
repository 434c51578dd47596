// Directions 0 to 3 are east, south, west and north; direction 4 + i is the diagonal between i and i + 1.
// A set of moves is a byte with a bit for each direction.
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];
export const STRAIGHT_MOVES = 0b1111;

/** The directions that a path may take: 4 leaves out the diagonals. */
export type Moves = 4 | 8;

// Their ratio is a convergent of √2, close enough that whole-number sums order any two paths on the largest map
// as their true lengths do, and equal lengths compare equal.
export const STRAIGHT_COST = 15_994_428;
export const DIAGONAL_COST = 22_619_537;

/** A cell's coordinates in one small integer. */
export function spotOf(x: number, y: number): number {
  return (y << 16) | x;
}

export function spotX(spot: number): number {
  return spot & 0xffff;
}

export function spotY(spot: number): number {
  return spot >> 16;
}

/** The cost of going this far across and down on an empty map. */
export function openCost(across: number, down: number, moves: Moves): number {
  const diagonals = moves === 4 ? 0 : Math.min(Math.abs(across), Math.abs(down));
  return (Math.abs(across) + Math.abs(down) - 2 * diagonals) * STRAIGHT_COST + diagonals * DIAGONAL_COST;
}

/**
 * At `arrival << 8 | legal`, the legal moves that the cell's parent does not already cover as cheaply. Of equally
 * short paths this keeps the one that goes diagonally first (the canonical ordering of Sturtevant and Rabin).
 * Where no diagonal is legal it keeps every move but the one back, so it serves for four directions too.
 */
export const ONWARD_MOVES = new Uint8Array(8 * 256).map((_, index) => onwardMoves(index >> 8, index & 0xff));

function onwardMoves(arrival: number, legal: number): number {
  const straight = (turns: number) => 1 << ((arrival + turns) & 3);
  const diagonal = (turns: number) => straight(turns) << 4;
  if (arrival >= 4) return legal & (diagonal(0) | straight(0) | straight(1));
  // A side opens only just past a corner, where the parent could not step there diagonally.
  const right = legal & straight(1) && !(legal & diagonal(1)) ? straight(1) | diagonal(0) : 0;
  const left = legal & straight(3) && !(legal & diagonal(2)) ? straight(3) | diagonal(3) : 0;
  return legal & (straight(0) | right | left);
}
