// What the built-in bots see of the swarm. Rays are costly and the last answer is usually still the best, so each search
// tries that first, and then casts no ray for a rival that is clearly worse.
import {
  addressIn,
  after,
  firstZombie,
  indexOf,
  player,
  spread,
  squaredDistanceToPlayer,
  squaredLengths,
  zombiesEnd,
} from './bodies';
import { NOBODY, PAIR_BYTES, RADIUS, X, Y } from './columns';
import { LOOK_TICK, REACTION_TICKS, RETREATS, SEEN_RETREAT, SEEN_ZOMBIE, SIGHT_PX, TARGET } from './state';
import { rayLength } from './walls/walls';

const THREAT_PX: f64 = 160;
const LOOK_AHEAD_PX: f64 = 96;
// Far more than rounding, so that ties fall as they would with no head start.
const CLEARLY_PX: f64 = 1e-3;
// By direction, as in directions.ts: unit vectors, and how well each agrees with the urge to flee.
const SLANT: f64 = Math.SQRT1_2;
const HEADINGS_X: usize = memory.data<f64>([1, 0, -1, 0, SLANT, -SLANT, -SLANT, SLANT], 16);
const HEADINGS_Y: usize = memory.data<f64>([0, 1, 0, -1, SLANT, SLANT, -SLANT, -SLANT], 16);
const AGREEMENTS: usize = memory.data(64, 16);

/** Returns whether the bot has reason to change its target or its direction. */
export function look(tick: i32): bool {
  const nearest = nearestInSight(load<f64>(SIGHT_PX));
  const retreat = f64(load<f64>(RETREATS) > 0 ? retreatDirection() : -1);
  const isNews = nearest !== addressIn(TARGET) || retreat !== load<f64>(SEEN_RETREAT);
  store<f64>(SEEN_ZOMBIE, f64(nearest === 0 ? NOBODY : indexOf(nearest)));
  store<f64>(SEEN_RETREAT, retreat);
  store<f64>(LOOK_TICK, f64(tick) + load<f64>(REACTION_TICKS));
  return isNews;
}

/** The nearest zombie in range and in sight of the player, or 0. */
function nearestInSight(range: f64): usize {
  const last = addressIn(TARGET);
  const seesLast = last !== 0 && last < zombiesEnd && isInSight(last);
  let nearest = seesLast ? min(range, sqrt(squaredDistanceToPlayer(last)) + CLEARLY_PX) : range;
  let target: usize = 0;
  for (let zombie = firstZombie; zombie < zombiesEnd; zombie = after(zombie)) {
    const squared = squaredDistanceToPlayer(zombie);
    if (squared >= nearest * nearest || !(zombie === last ? seesLast : isInSight(zombie))) continue;
    nearest = sqrt(squared);
    target = zombie;
  }
  return target;
}

// @inline
function isInSight(zombie: usize): bool {
  const x = load<f64>(player, X);
  const y = load<f64>(player, Y);
  const across = load<f64>(zombie, X) - x;
  const down = load<f64>(zombie, Y) - y;
  const distance = sqrt(across * across + down * down);
  return distance === 0 || rayLength(x, y, across / distance, down / distance, distance) >= distance;
}

/** The direction that leads most directly away from the near zombies and has room; -1 when all are far. */
function retreatDirection(): i32 {
  const away = urgeToFlee();
  const awayX = f64x2.extract_lane(away, 0);
  const awayY = f64x2.extract_lane(away, 1);
  const urge = sqrt(awayX * awayX + awayY * awayY);
  if (urge === 0) return -1;
  const last = i32(load<f64>(SEEN_RETREAT));
  for (let direction = 0; direction < 8; direction += 2) noteAgreements(direction, awayX, awayY, urge);
  const lastScore = last < 0 ? 0 : agreementOf(last) * roomAlong(last);
  let best = -1;
  let bestScore = max(lastScore - CLEARLY_PX, 0);
  const bar = f64x2.splat(bestScore);
  let rivals = rivalsOf(0, bar) | rivalsOf(2, bar) | rivalsOf(4, bar) | rivalsOf(6, bar);
  for (; rivals !== 0; rivals &= rivals - 1) {
    const direction = ctz(rivals);
    const agreement = agreementOf(direction);
    if (agreement * LOOK_AHEAD_PX <= bestScore) continue;
    const score = direction === last ? lastScore : agreement * roomAlong(direction);
    if (score <= bestScore) continue;
    best = direction;
    bestScore = score;
  }
  return best;
}

/** For a direction and the next: from 0 for one straight against the urge to 2 for one along it. */
// @inline
function noteAgreements(first: i32, awayX: f64, awayY: f64, urge: f64): void {
  const across = f64x2.mul(v128.load(usize(first << 3), HEADINGS_X), f64x2.splat(awayX));
  const down = f64x2.mul(v128.load(usize(first << 3), HEADINGS_Y), f64x2.splat(awayY));
  const along = f64x2.div(f64x2.add(across, down), f64x2.splat(urge));
  v128.store(usize(first << 3), f64x2.add(f64x2.splat(1), along), AGREEMENTS);
}

// @inline
function agreementOf(direction: i32): f64 {
  return load<f64>(usize(direction << 3), AGREEMENTS);
}

/** The bits of a direction and the next, if with all the room that counts they would score above `bar`. */
// @inline
function rivalsOf(first: i32, bar: v128): i32 {
  const most = f64x2.mul(v128.load(usize(first << 3), AGREEMENTS), f64x2.splat(LOOK_AHEAD_PX));
  return i64x2.bitmask(f64x2.gt(most, bar)) << first;
}

/** How far the player could walk, up to LOOK_AHEAD_PX. */
// @inline
function roomAlong(direction: i32): f64 {
  const radius = load<f64>(player, RADIUS);
  const headingX = load<f64>(usize(direction << 3), HEADINGS_X);
  const headingY = load<f64>(usize(direction << 3), HEADINGS_Y);
  return rayLength(load<f64>(player, X), load<f64>(player, Y), headingX, headingY, radius + LOOK_AHEAD_PX) - radius;
}

/** Each near zombie pushes by one over its distance. Returns x and y, summed in the order of the list. */
// @inline
function urgeToFlee(): v128 {
  let away = f64x2.splat(0);
  for (let pair = firstZombie; pair < zombiesEnd; pair += PAIR_BYTES) {
    const across = f64x2.sub(spread(player + X), v128.load(pair, X));
    const down = f64x2.sub(spread(player + Y), v128.load(pair, Y));
    const squared = squaredLengths(across, down);
    const isThreat = v128.and(f64x2.gt(squared, f64x2.splat(0)), f64x2.le(squared, f64x2.splat(THREAT_PX * THREAT_PX)));
    const pushX = v128.and(f64x2.div(across, squared), isThreat);
    const pushY = v128.and(f64x2.div(down, squared), isThreat);
    away = f64x2.add(f64x2.add(away, v128.shuffle<f64>(pushX, pushY, 0, 2)), v128.shuffle<f64>(pushX, pushY, 1, 3));
  }
  return away;
}
