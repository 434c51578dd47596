import { expect, test } from 'vitest';
import { createWorld } from '../index.ts';

function play(ai, bot) {
  const world = createWorld({ ai: 'own', player: { bot: 'own' } }, { ais: { own: ai }, bots: { own: bot } });
  for (let tick = 0; tick < 10; tick++) world.step(tick % 2 ? undefined : { fire: true });
}
const still = () => () => undefined;
const obedient = () => (suggested) => suggested;

test.each([
  ['zombie.speed', (world) => world.zombies[0].speed++],
  ['zombie.x', (world) => world.zombies.at(-1).x++],
  ['zombie.health', (world) => world.zombies[0].health--],
  ['player.coins', (world) => world.player.coins++],
  ['bullet.directionX', (world) => world.bullets[0] && world.bullets[0].directionX++],
  ['world.zombies', (world) => world.zombies.sort((a, b) => b.id - a.id)],
])('an AI or a bot that changes %s is refused', (field, write) => {
  const writer = (world) => () => ({ ...(write(world) && {}) });
  const ai = (world) => () => void write(world);
  expect(() => play(ai, obedient)).toThrow(`the AI "own" changed ${field}`);
  expect(() => play(still, writer)).toThrow(`the bot "own" changed ${field}`);
});

test('so is one that writes as it starts, or to a kind', () => {
  const hasty = (world) => {
    world.zombies[0].speed = 240;
    return still();
  };
  expect(() => play(hasty, obedient)).toThrow('changed zombie.speed at tick 0');
  expect(() => play(() => (zombie) => void zombie.kind.damage++, obedient)).toThrow('read only');
});
