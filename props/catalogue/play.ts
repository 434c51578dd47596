import * as fc from 'fast-check';
import { createWorld } from '../../sim/engines/arena/create-world.ts';
import type { Controls } from '../../sim/engines/arena/world/controls.ts';
import type { World } from '../../sim/engines/arena/world/world.ts';
import { anyControls, type ScenarioInputs } from './arbitraries/arena.ts';

/** Controls that repeat until the scenario ends. With none, the bot plays. */
export const anyScript = fc.oneof(
  { withCrossShrink: true },
  fc.constant<Controls[]>([]),
  fc.array(anyControls(), { maxLength: 6 }),
);

/** Yields the world at the start and after every tick. */
export function* play(scenario: ScenarioInputs, script: Controls[] = []): Generator<World> {
  const world = createWorld(scenario.params, scenario);
  for (yield world; !world.isOver; yield world) world.step(script[world.tick % script.length]);
}

export function playToEnd(scenario: ScenarioInputs, script: Controls[] = []): World {
  return [...play(scenario, script)].at(-1)!;
}
