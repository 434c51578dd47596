// The eight directions, in the order of sim/engines/path/moves.ts: four straight ones, then four diagonals.
const STEPS: usize = memory.data<f64>([1, 0, 0, 1, -1, 0, 0, -1, 1, 1, -1, 1, -1, -1, 1, -1]);

// @inline
export function stepX(direction: i32): f64 {
  return load<f64>(usize(direction << 4), STEPS);
}

// @inline
export function stepY(direction: i32): f64 {
  return load<f64>(usize(direction << 4) + 8, STEPS);
}
