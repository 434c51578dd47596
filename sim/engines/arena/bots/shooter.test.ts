import { expect, test } from 'vitest';
import { createRandom } from '../../../core/random/random.ts';
import { arenaParamsSchema } from '../params.ts';
import { prepareArena } from '../setup.ts';
import { Scenario } from '../world/simulation.ts';

test.each([
  ['by default', {}],
  ['with mana', { mana: 100 }],
  ['with a revival that brings mana', { bot: 'stand', level: 10, revives: 2 }],
])('a bot that is spared its idle ticks plays as one that is asked in each: %s', (_, player) => {
  const setup = prepareArena(arenaParamsSchema.parse({ player, seconds: 12, zombies: { damage: 30 } }));
  for (let trial = 0; trial < 20; trial++) {
    const asked = new Scenario(setup, createRandom('idle', trial));
    while (!asked.isOver) asked.step();
    expect(new Scenario(setup, createRandom('idle', trial)).finish()).toEqual(asked.outcome());
  }
});
