// Pushes overlapping zombies apart.
import { after, firstZombie, squaredDistanceToPlayer, zombieCount, zombiesEnd } from '../bodies';
import { CROWDED_TICK, ID, NEVER, RADIUS, TOUCH_TICK, X, Y } from '../columns';
import { stepX, stepY } from '../directions';
import { SPACING } from '../state';
import { slide } from '../walls/collision';
import { findNeighbours, lowestNeighbour, seatCrowd, updateSeat } from './neighbours';

export function separate(tick: i32): void {
  const spacing = load<f64>(SPACING);
  if (spacing <= 0 || zombieCount < 2) return;
  seatCrowd(spacing);
  for (let zombie = firstZombie; zombie < zombiesEnd; zombie = after(zombie)) pushAway(zombie, spacing, tick);
}

/**
 * Of any two, only one is pushed, so the first in a crowd always gets through a gap. One that has had its bite gives
 * way to one that has not, or the ring round the player would shut out the rest; otherwise the nearer goes first.
 */
// @inline
function givesWay(zombie: usize, other: usize): bool {
  const hasBitten = load<f64>(zombie, TOUCH_TICK) !== NEVER;
  if (hasBitten !== (load<f64>(other, TOUCH_TICK) !== NEVER)) return hasBitten;
  const farther = squaredDistanceToPlayer(zombie) - squaredDistanceToPlayer(other);
  return farther === 0 ? load<f64>(zombie, ID) > load<f64>(other, ID) : farther > 0;
}

// @inline
function pushAway(zombie: usize, spacing: f64, tick: i32): void {
  const x = load<f64>(zombie, X);
  const y = load<f64>(zombie, Y);
  const radius = load<f64>(zombie, RADIUS);
  let pushX: f64 = 0;
  let pushY: f64 = 0;
  for (let neighbours = findNeighbours(zombie); neighbours !== 0; neighbours &= neighbours - 1) {
    const other = lowestNeighbour(neighbours);
    const across = x - load<f64>(other, X);
    const down = y - load<f64>(other, Y);
    const apart = (radius + load<f64>(other, RADIUS)) * spacing;
    const squared = across * across + down * down;
    if (squared >= apart * apart) continue;
    store<f64>(zombie, f64(tick), CROWDED_TICK);
    if (!givesWay(zombie, other)) continue;
    const distance = sqrt(squared);
    const push = apart - distance;
    // Two on the very same spot part in a direction that their numbers decide.
    pushX += push * (distance > 0 ? across / distance : stepX(i32(load<f64>(zombie, ID)) & 7));
    pushY += push * (distance > 0 ? down / distance : stepY(i32(load<f64>(zombie, ID)) & 7));
  }
  if (pushX === 0 && pushY === 0) return;
  const share = min<f64>(1, radius / sqrt(pushX * pushX + pushY * pushY));
  slide(zombie, x + pushX * share, y + pushY * share);
  updateSeat(zombie);
}
