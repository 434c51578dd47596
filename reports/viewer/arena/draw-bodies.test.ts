import { expect, test } from 'vitest';
import { frameOf } from '../../../sim/engines/arena/film.ts';
import { createWorld } from '../../../sim/engines/arena/index.ts';
import { drawBodies, pilesOf } from './draw-bodies.ts';

/** The sprites that get drawn, each with where the origin stood and how far it was turned. */
function spritesOf(world) {
  const states = [{ x: 0, y: 0, angle: 0 }];
  const sprites = [];
  const tracked = {
    save: () => states.push({ ...states.at(-1) }),
    restore: () => states.pop(),
    translate: (x, y) => Object.assign(states.at(-1), { x, y }),
    rotate: (angle) => Object.assign(states.at(-1), { angle }),
    drawImage: (_sheet, cutX, _cutY, cutSide, _cutHeight, ...box) =>
      sprites.push({ ...states.at(-1), cell: cutX / cutSide, box }),
  };
  const context = new Proxy(tracked, { get: (target, name) => target[name] ?? (() => {}) });
  drawBodies({ context, color: String, hairline: 1 }, { naturalHeight: 128 }, frameOf(world).scene);
  return sprites;
}

test('the body stays upright and only the weapon turns, both about their centre and to scale', () => {
  const world = createWorld({ player: { radius: 10 } });
  world.step({ aim: { x: 0, y: 1 } });
  const [x, y] = [world.player.x, world.player.y].map((px) => Math.round(4 * px));
  expect(spritesOf(world).slice(-2)).toEqual([
    { x, y, angle: 0, cell: 0, box: [-40, -40, 80, 80] },
    { x, y, angle: 1.57, cell: 1, box: [-100, -100, 200, 200] },
  ]);
});

test('bodies on one spot are counted, and neighbours that can be seen are not', () => {
  const bodies = [100, 101, 103, 160, 300, 300].map((x) => [x, 50, 40]);
  expect(pilesOf(bodies, 1).map(({ x, count }) => [x, count])).toEqual([
    [100, 3],
    [300, 2],
  ]);
});
