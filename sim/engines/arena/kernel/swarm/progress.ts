// A zombie makes progress by touching the player or by entering a cell that it has not been in lately. It is stuck
// while it has made none for `zombies.stuckSeconds`.
import { addressIn, after, firstZombie, indexOf, player, spread, zombiesEnd } from '../bodies';
import { CROWDED_TICK, NEVER, PROGRESS_TICK, RECENT_CELLS, SPEED, STUCK_TICK, TOUCH_TICK, X, Y } from '../columns';
import { diagnose, isOnItsWay } from '../host';
import { DT, ENCIRCLEMENT, SAMPLE_TICK, SAMPLE_TICKS, STUCK_SECONDS } from '../state';
import { tileSize, width } from '../walls/level';
import { columnOf, positionOf, rowOf } from '../walls/walls';

// A slow zombie is given at least the time to walk this many tiles.
const PATIENCE_TILES: f64 = 3;
const ENCIRCLING_PX: f64 = 96;
const SECTORS: f64 = 8;
/** Takes the list of a zombie that is in no new cell, which is quicker than a branch. */
const UNWANTED: usize = memory.data(64, 16);

export function sampleProgress(tick: i32): void {
  let sectors = 0;
  for (let zombie = firstZombie; zombie < zombiesEnd; zombie = after(zombie)) {
    examine(zombie, tick);
    sectors |= sectorBit(zombie);
  }
  store<f64>(ENCIRCLEMENT, max(load<f64>(ENCIRCLEMENT), f64(popcnt(sectors)) / SECTORS));
  store<f64>(SAMPLE_TICK, f64(tick) + load<f64>(SAMPLE_TICKS));
}

// @inline
function examine(zombie: usize, tick: i32): void {
  const now = f64(tick);
  const touchTick = load<f64>(zombie, TOUCH_TICK);
  const crowdedTick = load<f64>(zombie, CROWDED_TICK);
  const isCrowded = crowdedTick > NEVER && crowdedTick > now - load<f64>(SAMPLE_TICKS);
  let hasProgressed = entersNewCell(zombie);
  if (crowdedTick > NEVER) {
    // One that has arrived is only being jostled.
    hasProgressed = hasProgressed ? isOnItsWay(indexOf(zombie)) : isCrowded && touchTick > NEVER;
  }
  // Without a branch, which could not be predicted.
  const latest = f64x2.pmax(spread(zombie + PROGRESS_TICK), f64x2.splat(touchTick));
  const progressTick = v128.bitselect(f64x2.splat(now), latest, i32x4.splat(-i32(hasProgressed)));
  store<f64>(zombie, f64x2.extract_lane(progressTick, 0), PROGRESS_TICK);
  const idleSeconds = (now - load<f64>(zombie, PROGRESS_TICK)) * load<f64>(DT);
  const isStuck =
    idleSeconds >= load<f64>(STUCK_SECONDS) && idleSeconds * load<f64>(zombie, SPEED) >= PATIENCE_TILES * tileSize;
  store<f64>(zombie, NEVER, STUCK_TICK);
  if (!isStuck) return;
  store<f64>(zombie, now, STUCK_TICK);
  diagnose(indexOf(zombie), tick, isCrowded);
}

/** Sixteen cells are remembered, newest first: enough to recognise a zombie that paces back and forth. */
// @inline
function entersNewCell(zombie: usize): bool {
  const tile = f64x2.floor(f64x2.div(positionOf(zombie), f64x2.splat(tileSize)));
  // From 1, since the list begins as zeros.
  const cell = rowOf(tile) * width + columnOf(tile) + 1;
  const recent = addressIn(zombie + RECENT_CELLS);
  const first = v128.load(recent);
  const second = v128.load(recent, 16);
  const third = v128.load(recent, 32);
  const fourth = v128.load(recent, 48);
  const here = i32x4.splat(cell);
  const isNewer = v128.or(i32x4.eq(first, here), i32x4.eq(second, here));
  const isKnown = v128.any_true(v128.or(isNewer, v128.or(i32x4.eq(third, here), i32x4.eq(fourth, here))));
  const list = select<usize>(UNWANTED, recent, isKnown);
  v128.store(list, v128.shuffle<i32>(here, first, 3, 4, 5, 6));
  v128.store(list, v128.shuffle<i32>(first, second, 3, 4, 5, 6), 16);
  v128.store(list, v128.shuffle<i32>(second, third, 3, 4, 5, 6), 32);
  v128.store(list, v128.shuffle<i32>(third, fourth, 3, 4, 5, 6), 48);
  return !isKnown;
}

/** Which of eight sectors round the player a near zombie is in; none for a far one. */
// @inline
function sectorBit(zombie: usize): i32 {
  const across = load<f64>(zombie, X) - load<f64>(player, X);
  const down = load<f64>(zombie, Y) - load<f64>(player, Y);
  const isNear = across * across + down * down <= ENCIRCLING_PX * ENCIRCLING_PX;
  return i32(isNear) << (4 * i32(across < 0) + 2 * i32(down < 0) + i32(abs(across) < abs(down)));
}
