import { FULL_HEALTH } from '../bodies/player.ts';
import type { ArenaParams } from '../params.ts';
import { ticksIn } from '../world/ticks.ts';

const SHARE = [0, 1];

/** Counts of zombies, steps and searches have none: they stay so far below their limits that these would only blur them. */
export function arenaBounds({ seconds, dt, rounds }: ArenaParams): Record<string, number[]> {
  const time = [0, ticksIn(seconds, dt) * dt];
  return {
    survivalSeconds: time,
    minHealth: [0, FULL_HEALTH],
    roundsCleared: [0, rounds],
    arrivalRate: SHARE,
    routeShare: SHARE,
    encirclement: SHARE,
    fallbackShare: SHARE,
  };
}
