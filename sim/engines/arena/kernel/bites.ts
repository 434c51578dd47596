import { firstZombie, indexOf, player, spread, squaredLengths, zombiesEnd } from './bodies';
import { LANE_BYTES, NEXT_BITE_TICK, PAIR_BYTES, RADIUS, TOUCH_TICK, X, Y } from './columns';
import { bite } from './host';
import { BITE_TICKS, FIRST_TOUCH_TICK, MOST_CLOSING_PX, MOST_REACH_PX } from './state';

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
