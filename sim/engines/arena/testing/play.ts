import { createWorld } from '../index.ts';

/** Steps a world to its end, or until `isDone`, and returns it. */
export function play(world, isDone = () => false) {
  while (!world.isOver && !isDone(world)) world.step();
  return world;
}

/** One harmless zombie that aims at a player who does nothing, on a drawn map. `options` go on top of that. */
export function duel(rows, options = {}, trial = 0) {
  const zombies = { count: 1, damage: 0, ...options.zombies };
  const player = { bot: 'still', ...options.player };
  const params = { rounds: 1, flank: { distance: 0 }, ...options, zombies, player };
  return createWorld(params, { mapText: rows.join('\n'), trial });
}
