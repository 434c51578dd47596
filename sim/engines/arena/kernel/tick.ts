// The order of a tick. Most ticks hold nothing but motion, so the loop is here, and calls the host only for events.
import { countOverlaps } from './audit';
import { addressIn, player, zombieCount } from './bodies';
import { X, Y } from './columns';
import { bitePlayer, flyBullets } from './combat';
import { bury, control, plan, settle } from './host';
import { look } from './senses';
import {
  AIM_X,
  AIM_Y,
  BULLET_COUNT,
  CLASSIC,
  CONTROL_TICK,
  END_TICK,
  FALLBACK_STEPS,
  GAIT,
  HAS_DEAD,
  IS_EVENTFUL,
  LOOK_TICK,
  PLAN_TICK,
  ROBUST,
  SAMPLE_TICK,
  STEP_X,
  STEP_Y,
  TARGET,
  WALL_OVERLAPS,
  ZOMBIE_STEPS,
} from './state';
import { walkClassic } from './swarm/classic';
import { separate } from './swarm/crowd';
import { sampleProgress } from './swarm/progress';
import { walkRobust } from './swarm/robust';
import { walkHeadings } from './swarm/steered';
import { slide } from './walls/collision';

/** Plays from this tick up to END_TICK, and returns the next. */
export function playTicks(first: i32): i32 {
  let tick = first;
  for (; f64(tick) < load<f64>(END_TICK); tick++) {
    if (f64(tick) >= load<f64>(CONTROL_TICK) || (f64(tick) === load<f64>(LOOK_TICK) && look(tick))) control(tick);
    else holdControls();
    if (load<f64>(BULLET_COUNT) > 0) flyBullets();
    if (load<f64>(HAS_DEAD) > 0) bury(tick);
    if (f64(tick) >= load<f64>(PLAN_TICK)) plan(tick);
    walkZombies(tick);
    count(ZOMBIE_STEPS, zombieCount);
    bitePlayer(tick);
    if (f64(tick) >= load<f64>(SAMPLE_TICK)) sampleProgress(tick);
    count(WALL_OVERLAPS, countOverlaps());
    if (load<f64>(IS_EVENTFUL) > 0) settle();
  }
  return tick;
}

// @inline
function count(total: usize, more: i32): void {
  store<f64>(total, load<f64>(total) + f64(more));
}

/** The player goes on tracking its target, and walking as it was. */
// @inline
function holdControls(): void {
  const x = load<f64>(player, X);
  const y = load<f64>(player, Y);
  const target = addressIn(TARGET);
  if (target !== 0) aim(load<f64>(target, X) - x, load<f64>(target, Y) - y);
  if (abs(load<f64>(STEP_X)) + abs(load<f64>(STEP_Y)) > 0) slide(player, x + load<f64>(STEP_X), y + load<f64>(STEP_Y));
}

// @inline
function aim(across: f64, down: f64): void {
  if (!(across * across + down * down > 0)) return;
  store<f64>(AIM_X, across);
  store<f64>(AIM_Y, down);
}

// @inline
function walkZombies(tick: i32): void {
  if (load<f64>(GAIT) === CLASSIC) {
    count(FALLBACK_STEPS, walkClassic(tick));
  } else if (load<f64>(GAIT) === ROBUST) {
    count(FALLBACK_STEPS, walkRobust(tick));
    separate(tick);
  } else {
    walkHeadings(tick);
  }
}
