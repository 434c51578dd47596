import { addressIn, firstZombie, indexOf, player, spread, squaredLengths, zombiesEnd } from './bodies';
import { IS_DEAD, LANE_BYTES, NEXT_BITE_TICK, NOBODY, PAIR_BYTES, RADIUS, TOUCH_TICK, X, Y } from './columns';
import { bite, land } from './host';
import {
  BITE_TICKS,
  BULLET_BYTES,
  BULLET_COUNT,
  BULLET_X,
  BULLET_Y,
  BULLETS,
  DIRECTION_X,
  DIRECTION_Y,
  FIRST_TOUCH_TICK,
  MOST_CLOSING_PX,
  MOST_REACH_PX,
  PX_A_TICK,
  PX_LEFT,
} from './state';

const ROUNDING_PX: f64 = 1e-6;

/** Each zombie that touches the player bites, if it is ready to. */
// @inline
export function bitePlayer(tick: i32): void {
  if (f64(tick) < load<f64>(FIRST_TOUCH_TICK)) return;
  const playerX = spread(player + X);
  const playerY = spread(player + Y);
  const playerRadius = spread(player + RADIUS);
  let least = f64x2.splat(Infinity);
  for (let pair = firstZombie, end = zombiesEnd; pair < end; pair += PAIR_BYTES) {
    const squared = squaredLengths(f64x2.sub(v128.load(pair, X), playerX), f64x2.sub(v128.load(pair, Y), playerY));
    least = f64x2.pmin(least, squared);
    const reach = f64x2.add(v128.load(pair, RADIUS), playerRadius);
    const touches = i64x2.bitmask(f64x2.le(squared, f64x2.mul(reach, reach)));
    if (touches === 0) continue;
    if (touches & 1) touch(pair, tick);
    if (touches & 2) touch(pair + LANE_BYTES, tick);
  }
  const gap = sqrt(min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1))) - load<f64>(MOST_REACH_PX);
  store<f64>(FIRST_TOUCH_TICK, f64(tick) + floor(gap / (load<f64>(MOST_CLOSING_PX) + ROUNDING_PX)));
}

// @inline
function touch(zombie: usize, tick: i32): void {
  store<f64>(zombie, f64(tick), TOUCH_TICK);
  if (f64(tick) < load<f64>(zombie, NEXT_BITE_TICK)) return;
  store<f64>(zombie, f64(tick) + load<f64>(BITE_TICKS), NEXT_BITE_TICK);
  bite(indexOf(zombie), tick);
}

export function flyBullets(): void {
  const first = addressIn(BULLETS);
  const end = first + addressIn(BULLET_COUNT) * BULLET_BYTES;
  let kept = 0;
  for (let bullet = first; bullet < end; bullet += BULLET_BYTES) {
    const hit = fly(bullet);
    if (load<f64>(bullet, PX_LEFT) > 0) {
      const place = first + usize(kept++ * BULLET_BYTES);
      // Not memory.copy, which is a call out of the kernel.
      for (let at: usize = 0; place < bullet && at < usize(BULLET_BYTES); at += 16) {
        v128.store(place + at, v128.load(bullet + at));
      }
    } else {
      land(kept, hit);
    }
  }
  store<f64>(BULLET_COUNT, f64(kept));
}

/** Flies for one tick, and returns the index of the first living zombie in its way, however fast it goes. */
// @inline
function fly(bullet: usize): i32 {
  const x = spread(bullet + BULLET_X);
  const y = spread(bullet + BULLET_Y);
  const directionX = spread(bullet + DIRECTION_X);
  const directionY = spread(bullet + DIRECTION_Y);
  const reach = f64x2.pmin(spread(bullet + PX_A_TICK), spread(bullet + PX_LEFT));
  let flight = f64x2.extract_lane(reach, 0);
  let hit = NOBODY;
  for (let pair = firstZombie, end = zombiesEnd; pair < end; pair += PAIR_BYTES) {
    const across = f64x2.sub(v128.load(pair, X), x);
    const down = f64x2.sub(v128.load(pair, Y), y);
    const radius = v128.load(pair, RADIUS);
    const aside = f64x2.sub(f64x2.mul(across, directionY), f64x2.mul(down, directionX));
    const ahead = f64x2.add(f64x2.mul(across, directionX), f64x2.mul(down, directionY));
    // Those that its line crosses, but for those well behind it or beyond its reach.
    const farthest = f64x2.pmax(f64x2.abs(aside), f64x2.neg(ahead));
    const isNear = v128.and(f64x2.le(farthest, radius), f64x2.le(f64x2.sub(ahead, radius), reach));
    for (let lanes = i64x2.bitmask(isNear); lanes !== 0; lanes &= lanes - 1) {
      const zombie = pair + usize(ctz(lanes) * LANE_BYTES);
      if (zombie === end || load<f64>(zombie, IS_DEAD) > 0) continue;
      const halfChords = f64x2.sqrt(f64x2.sub(f64x2.mul(radius, radius), f64x2.mul(aside, aside)));
      const entry = laneOf(zombie, f64x2.sub(ahead, halfChords));
      if (laneOf(zombie, f64x2.add(ahead, halfChords)) < 0 || entry > flight) continue;
      flight = max<f64>(entry, 0);
      hit = indexOf(zombie);
    }
  }
  store<f64>(bullet, f64x2.extract_lane(x, 0) + f64x2.extract_lane(directionX, 0) * flight, BULLET_X);
  store<f64>(bullet, f64x2.extract_lane(y, 0) + f64x2.extract_lane(directionY, 0) * flight, BULLET_Y);
  store<f64>(bullet, hit === NOBODY ? load<f64>(bullet, PX_LEFT) - flight : 0, PX_LEFT);
  return hit;
}

// @inline
function laneOf(zombie: usize, both: v128): f64 {
  return zombie & LANE_BYTES ? f64x2.extract_lane(both, 1) : f64x2.extract_lane(both, 0);
}
