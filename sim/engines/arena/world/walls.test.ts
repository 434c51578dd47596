import { expect, test } from 'vitest';
import { createRandom } from '../../../core/random/random.ts';
import { createGrid, isWall, parseMap } from '../../path/index.ts';
import { Bodies } from '../bodies/bodies.ts';
import { Body } from '../bodies/body.ts';
import { X, Y } from '../kernel/columns.ts';
import { Level } from './level.ts';

const room = parseMap('...#.\n...#.\n.....');

function playerAt(bodies, x, y, radius) {
  return new Body(bodies, bodies.player, { x, y }, radius);
}

const inRoom = () => new Bodies(new Level(room, 32));

function overlapsPlainly(grid, size, { x, y, radius }) {
  for (let row = -1; row <= grid.height; row++) {
    for (let column = -1; column <= grid.width; column++) {
      const nearestX = Math.min(Math.max(x, column * size), (column + 1) * size);
      const nearestY = Math.min(Math.max(y, row * size), (row + 1) * size);
      if (isWall(grid, column, row) && Math.hypot(x - nearestX, y - nearestY) < radius) return true;
    }
  }
  return false;
}

function slidePlainly(grid, size, body, moveX, moveY) {
  const parts = Math.ceil(Math.hypot(moveX, moveY) / body.radius);
  for (let part = 0; part < parts; part++) {
    if (!overlapsPlainly(grid, size, { ...body, x: body.x + moveX / parts })) body.x += moveX / parts;
    if (!overlapsPlainly(grid, size, { ...body, y: body.y + moveY / parts })) body.y += moveY / parts;
  }
}

test('a body slides along a wall: the X move is undone and the Y move kept', () => {
  const body = playerAt(inRoom(), 85, 20, 10);
  body.slide(89, 23);
  expect([body.x, body.y]).toEqual([85, 23]);
});

test('a move of any length stops at a wall', () => {
  const body = playerAt(inRoom(), 16, 16, 10);
  body.slide(144, 16);
  expect(body.x).toBeGreaterThan(76);
  expect(body.x).toBeLessThanOrEqual(86);
});

test('wandering bodies end where the plain rule puts them, and the audit agrees on what overlaps', () => {
  let overlaps = 0;
  for (let trial = 0; trial < 60; trial++) {
    const random = createRandom('walls', trial);
    const size = random.pick([7, 30, 32]);
    const grid = createGrid(9, 7, (x, y) => Math.max(Math.abs(x - 4), Math.abs(y - 3)) > 1 && random.chance(0.3));
    const bodies = new Bodies(new Level(grid, size));
    const body = playerAt(bodies, 4.5 * size, 3.5 * size, size * (0.1 + random.float()));
    bodies.beginRound(1);
    const dropped = new Body(bodies, bodies.kernel.zombieAt(0), body, body.radius);
    const plain = { ...body };
    for (let move = 0; move < 30; move++) {
      const reach = size * random.pick([0.1, 0.5, 4]);
      const [moveX, moveY] = [random.normal(0, reach), random.normal(0, reach)];
      body.slide(body.x + moveX, body.y + moveY);
      slidePlainly(grid, size, plain, moveX, moveY);
      expect(Math.hypot(body.x - plain.x, body.y - plain.y)).toBeLessThan(1e-6);

      // Some drops are so near the last that they test what the audit remembers.
      const [x, y] =
        move % 2 ? [dropped.x + moveX / 4, dropped.y] : [random.float() * 9 * size, random.float() * 7 * size];
      dropped.set(X, x);
      dropped.set(Y, y);
      dropped.locate();
      expect(bodies.kernel.countOverlaps()).toBe(Number(overlapsPlainly(grid, size, dropped)));
      overlaps += bodies.kernel.countOverlaps();
    }
  }
  expect(overlaps).toBeGreaterThan(500);
});

test('a ray ends at the first wall, the edge of the map or its own range', () => {
  const walls = inRoom().kernel;
  expect([walls.rayLength(16, 16, 1, 0, 500), walls.rayLength(16, 80, 1, 0, 500)]).toEqual([80, 144]);
  expect([walls.rayLength(16, 16, 1, 0, 50), walls.rayLength(16, 16, 0, -1, 50)]).toEqual([50, 16]);
  expect(walls.rayLength(16, 16, 0.8, 0.6, 500)).toBeCloseTo(80 / 0.6);
});
