// A model of our own on top of the arena: which mix of damage and rate of fire keeps the player alive?
import { defineModel, z } from 'shufflekit';
import { createWorld } from 'shufflekit/arena';

export default defineModel({
  name: 'weapon-balance',
  params: z.object({
    damage: z.number().positive().default(25).describe('Health that one bullet takes'),
    shotsPerSecond: z.number().positive().default(4).describe('Rate of fire'),
  }),
  trial({ damage, shotsPerSecond }, random) {
    const weapons = [{ name: 'candidate', damage, fireSeconds: 1 / shotsPerSecond }];
    // Every point of a sweep draws the same seed, and so meets the same map and the same swarm.
    const world = createWorld({ weapons }, { seed: random.float() });
    while (!world.isOver) world.step();
    const { survived, kills, minHealth } = world.outcome();
    return { survived, kills, minHealth };
  },
  invariants: { 'health is never below zero': ({ minHealth }) => minHealth >= 0 },
});
