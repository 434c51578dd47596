// How a classic zombie walks. `step` is the rule. `walkClassic` first tries the usual step for two zombies at a time;
// vectors round as scalars do, so that changes nothing.
import { firstZombie, player, spread, squaredLengths, zombiesEnd } from '../bodies';
import { HELD_TICK, NODE_X, NODE_Y, NODES_LEFT, PAIR_BYTES, STRIDE, X, Y } from '../columns';
import { NODE_TOLERANCE } from '../state';
import { isInLeeway, retryMove, slide, takeBack, tryMoves } from '../walls/collision';
import { BATCH_BYTES, endOfBatch, lowestNoted, noteUnless } from '../worklist';
import { dropNode } from './route';

/**
 * Drop the next node once it is less than the tolerance away. Then take a full stride towards the next node, or with
 * none straight at the player.
 */
function step(zombie: usize, tick: i32): void {
  const x = load<f64>(zombie, X);
  const y = load<f64>(zombie, Y);
  while (isAtNode(zombie, x, y)) dropNode(zombie);
  const hasPath = load<f64>(zombie, NODES_LEFT) > 0;
  const across = (hasPath ? load<f64>(zombie, NODE_X) : load<f64>(player, X)) - x;
  const down = (hasPath ? load<f64>(zombie, NODE_Y) : load<f64>(player, Y)) - y;
  const distance = sqrt(across * across + down * down);
  const scale = distance > 0 ? load<f64>(zombie, STRIDE) / distance : 0;
  if (slide(zombie, x + across * scale, y + down * scale)) store<f64>(zombie, f64(tick), HELD_TICK);
}

// @inline
function isAtNode(zombie: usize, x: f64, y: f64): bool {
  if (load<f64>(zombie, NODES_LEFT) <= 0) return false;
  const across = load<f64>(zombie, NODE_X) - x;
  const down = load<f64>(zombie, NODE_Y) - y;
  return across * across + down * down < load<f64>(NODE_TOLERANCE) * load<f64>(NODE_TOLERANCE);
}

/** Returns how many zombies had no path. */
export function walkClassic(tick: i32): i32 {
  let fallbackSteps = 0;
  for (let batch = firstZombie; batch < zombiesEnd; batch += BATCH_BYTES) fallbackSteps += walkBatch(batch, tick);
  return fallbackSteps;
}

// @inline
function walkBatch(batch: usize, tick: i32): i32 {
  const zero = f64x2.splat(0);
  const toleranceSquared = f64x2.mul(spread(NODE_TOLERANCE), spread(NODE_TOLERANCE));
  const playerX = spread(player + X);
  const playerY = spread(player + Y);
  let pathless = i64x2.splat(0);
  let nearWalls: u64 = 0;
  let atNodes: u64 = 0;
  let pair = batch;
  for (const end = endOfBatch(batch); pair < end; pair += PAIR_BYTES) {
    const x = v128.load(pair, X);
    const y = v128.load(pair, Y);
    const hasNoPath = f64x2.eq(v128.load(pair, NODES_LEFT), zero);
    const across = f64x2.sub(v128.bitselect(playerX, v128.load(pair, NODE_X), hasNoPath), x);
    const down = f64x2.sub(v128.bitselect(playerY, v128.load(pair, NODE_Y), hasNoPath), y);
    const squared = squaredLengths(across, down);
    const scale = v128.and(f64x2.div(v128.load(pair, STRIDE), f64x2.sqrt(squared)), f64x2.gt(squared, zero));
    const toX = f64x2.add(x, f64x2.mul(across, scale));
    const toY = f64x2.add(y, f64x2.mul(down, scale));
    const keepsNode = v128.or(f64x2.ge(squared, toleranceSquared), hasNoPath);
    tryMoves(pair, x, y, toX, toY);
    nearWalls = noteUnless(isInLeeway(pair, toX, toY), nearWalls);
    atNodes = noteUnless(keepsNode, atNodes);
    pathless = i64x2.sub(pathless, hasNoPath);
  }
  let fallbackSteps = i32x4.extract_lane(pathless, 0) + i32x4.extract_lane(pathless, 2);
  for (nearWalls &= ~atNodes; nearWalls !== 0; nearWalls &= nearWalls - 1)
    retryMove(lowestNoted(nearWalls, pair), tick);
  for (; atNodes !== 0; atNodes &= atNodes - 1) {
    const zombie = lowestNoted(atNodes, pair);
    takeBack(zombie);
    step(zombie, tick);
    fallbackSteps += i32(load<f64>(zombie, NODES_LEFT) <= 0);
  }
  return fallbackSteps;
}
