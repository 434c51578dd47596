import { expect, test } from 'vitest';
import { createWorld } from '../index.ts';
import { duel, play } from '../testing/play.ts';

const HALL = ['Z..................P'];
const BEND = ['Z.#..', '..#..', '....P'];

test('searches at its spawn and then every 0.8 s', () => {
  const world = duel(HALL, { seconds: 2 });
  const ticks = [];
  while (!world.isOver) {
    const before = world.outcome().searches;
    world.step();
    if (world.outcome().searches > before) ticks.push(world.tick - 1);
  }
  expect(ticks).toEqual([0, 48, 96]);
});

test('drops a node once it is less than 10 px away, not at 10', () => {
  // From x = 16 at 2 px a tick, towards the node at x = 48.
  const world = duel(HALL, { dt: 1 / 64, zombies: { speed: 128 } });
  const [zombie] = world.zombies;
  play(world, () => zombie.x === 40);
  expect(zombie.path[0]).toEqual({ x: 48, y: 16 });
  world.step();
  expect(zombie.path[0]).toEqual({ x: 80, y: 16 });
});

test('at the cap it has no path, and walks straight at the player', () => {
  const world = duel(BEND, { path: { maxIterations: 2 } });
  world.step();
  const [{ x, y, path, state, searchStatus }] = world.zombies;
  expect([path, state, searchStatus]).toEqual([[], 'fallback', 'capped']);
  expect([(x - 16) / (y - 16), Math.hypot(x - 16, y - 16)]).toEqual([expect.closeTo(2), expect.closeTo(80 / 60)]);
  expect(world.outcome()).toMatchObject({ cappedSearches: 1, peakIterations: 2, fallbackShare: 1 });
});

test('the swarm aims at points all round the player', () => {
  const world = createWorld({ map: { density: 0 }, flank: { distance: 160 }, player: { bot: 'still' } });
  world.step();
  const offsets = world.zombies.map(({ path }) => [path.at(-1).x - world.player.x, path.at(-1).y - world.player.y]);
  for (const offset of offsets) expect(Math.abs(Math.hypot(...offset) - 160)).toBeLessThan(23);
  expect(new Set(offsets.map(([x, y]) => `${x > 0} ${y > 0}`)).size).toBe(4);
});

test('the pathfinder takes and returns pixels', () => {
  const world = duel(BEND);
  const { status, cost, path } = world.findPath({ x: 5, y: 70 }, { x: 70, y: 95 });
  expect([status, cost, path.map(({ x }) => x), path[0].y]).toEqual(['found', 64, [16, 48, 80], 80]);
  expect(world.findPath({ x: 5, y: 5 }, { x: 9, y: 9 })).toMatchObject({ status: 'found', cost: 0 });
  expect(world.findPath({ x: 5, y: 5 }, { x: 70, y: 9 }).status).toBe('blocked');
  expect(world.findPath({ x: 5, y: 5 }, { x: -1, y: 9 }).status).toBe('blocked');
});
