// How a robust zombie walks.
import { after, firstZombie, player, squaredDistance, squaredDistanceToPlayer, zombiesEnd } from '../bodies';
import { HAS_WHOLE_PATH, HELD_TICK, NODE_X, NODE_Y, NODES_LEFT, RADIUS, STRIDE, X, Y } from '../columns';
import { CUTS_CORNERS, PLAN_TICK } from '../state';
import { isOpenBetween, slide } from '../walls/collision';
import { tileSize } from '../walls/level';
import { dropNode, nodeX, nodeY } from './route';

// It stops a little inside biting range, not on top of the player.
const SHARE_OF_REACH: f64 = 0.9;
// Of its radius: the shortest step that a wedged zombie tries.
const LEAST_EDGING_SHARE: f64 = 1.0 / 256;

/** Returns how many zombies walked with no path. */
export function walkRobust(tick: i32): i32 {
  let fallbackSteps = 0;
  for (let zombie = firstZombie; zombie < zombiesEnd; zombie = after(zombie)) {
    const stopPx = SHARE_OF_REACH * (load<f64>(zombie, RADIUS) + load<f64>(player, RADIUS));
    if (sqrt(squaredDistanceToPlayer(zombie)) > stopPx) {
      fallbackSteps += i32(load<f64>(zombie, NODES_LEFT) <= 0);
      if (walk(zombie, stopPx)) store<f64>(zombie, f64(tick), HELD_TICK);
    }
    // One that has run out of path may search out of turn.
    if (load<f64>(zombie, NODES_LEFT) + load<f64>(zombie, HAS_WHOLE_PATH) <= 0) store<f64>(PLAN_TICK, f64(tick + 1));
  }
  return fallbackSteps;
}

/** Spends one stride along the route, carrying what is left past each node. Returns whether a wall held it back. */
// @inline
function walk(zombie: usize, stopPx: f64): bool {
  let stride = load<f64>(zombie, STRIDE);
  while (load<f64>(zombie, NODES_LEFT) > 0 && stride > 0) {
    const distance = sqrt(squaredDistance(zombie, load<f64>(zombie, NODE_X), load<f64>(zombie, NODE_Y)));
    // Near a node it heads for the one after, if nothing is in the way: a crowd cannot all tread on one point.
    const cutsCorner = load<f64>(CUTS_CORNERS) > 0 && load<f64>(zombie, NODES_LEFT) > 1 && distance <= tileSize;
    if (!cutsCorner || !isOpenBetween(zombie, nodeX(zombie, 1), nodeY(zombie, 1))) {
      const isHeld = advanceOrEdge(zombie, distance, stride);
      if (distance > stride || isHeld) return isHeld;
      stride -= distance;
    }
    dropNode(zombie);
  }
  if (load<f64>(zombie, NODES_LEFT) > 0 || load<f64>(zombie, HAS_WHOLE_PATH) === 0) return false;
  const distance = sqrt(squaredDistanceToPlayer(zombie));
  const wanted = min(stride, distance - stopPx);
  return wanted > 0 && advance(zombie, load<f64>(player, X), load<f64>(player, Y), distance, wanted);
}

/** Between two corners, both halves of a long step can be blocked where those of a short one are not. */
// @inline
function advanceOrEdge(zombie: usize, distance: f64, stride: f64): bool {
  const x = load<f64>(zombie, X);
  const y = load<f64>(zombie, Y);
  const toX = load<f64>(zombie, NODE_X);
  const toY = load<f64>(zombie, NODE_Y);
  if (!advance(zombie, toX, toY, distance, stride)) return false;
  const radius = load<f64>(zombie, RADIUS);
  for (let edgePx = min(min(stride, distance), radius) / 2; edgePx > LEAST_EDGING_SHARE * radius; edgePx /= 2) {
    if (load<f64>(zombie, X) !== x || load<f64>(zombie, Y) !== y) break;
    advance(zombie, toX, toY, distance, edgePx);
  }
  return true;
}

// @inline
function advance(zombie: usize, toX: f64, toY: f64, distance: f64, stride: f64): bool {
  if (distance <= stride) return slide(zombie, toX, toY);
  const x = load<f64>(zombie, X);
  const y = load<f64>(zombie, Y);
  const share = stride / distance;
  return slide(zombie, x + (toX - x) * share, y + (toY - y) * share);
}
