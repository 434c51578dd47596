import type { Timeline } from '../../../core/model/timeline.ts';
import type { Scenario } from '../world/simulation.ts';

/**
 * Plays a scenario and records it at each whole second. The player's curves go on after its end: left to the survivors,
 * mean health would rise as players died.
 */
export function recordCurves(world: Scenario, timeline: Timeline): void {
  const { seconds, dt } = world.params;
  let [lastSecond, lastIterations] = [0, 0];
  for (let second = 0; second <= seconds; ) {
    const hadEnded = world.isDecided;
    world.playUntil(Math.round(second / dt));
    const { player, zombies, iterations } = world;
    let stuck = 0;
    for (const zombie of zombies) if (zombie.stuckCause) stuck++;
    const observation = {
      alive: player.health > 0,
      health: player.health,
      zombies: hadEnded ? null : zombies.length,
      stuck: hadEnded ? null : stuck,
      searchNodes: hadEnded || second === 0 ? null : (iterations - lastIterations) / (second - lastSecond),
    };
    [lastSecond, lastIterations] = [second, iterations];
    second = timeline.record(second, observation, !world.isDecided);
  }
}
