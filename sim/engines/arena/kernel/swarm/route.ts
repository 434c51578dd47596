import { addressIn } from '../bodies';
import { NODE_INSET, NODE_X, NODE_Y, NODES_LEFT, ROUTE } from '../columns';
import { tileSize } from '../walls/level';

// @inline
function spotAt(zombie: usize, ahead: i32): i32 {
  return load<i32>(addressIn(zombie + ROUTE) + 4 * (addressIn(zombie + NODES_LEFT) - usize(ahead + 1)));
}

/** Of the node `ahead` places after the next. */
// @inline
export function nodeX(zombie: usize, ahead: i32): f64 {
  return (f64(spotAt(zombie, ahead) & 0xffff) + load<f64>(zombie, NODE_INSET)) * tileSize;
}

// @inline
export function nodeY(zombie: usize, ahead: i32): f64 {
  return (f64(spotAt(zombie, ahead) >> 16) + load<f64>(zombie, NODE_INSET)) * tileSize;
}

// @inline
export function keepNodes(zombie: usize, count: f64): void {
  store<f64>(zombie, count, NODES_LEFT);
  if (count <= 0) return;
  const x = nodeX(zombie, 0);
  const y = nodeY(zombie, 0);
  store<f64>(zombie, x, NODE_X);
  store<f64>(zombie, y, NODE_Y);
}

// @inline
export function dropNode(zombie: usize): void {
  keepNodes(zombie, load<f64>(zombie, NODES_LEFT) - 1);
}
