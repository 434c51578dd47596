import { cpSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../cli/testing/shufflekit.ts';
import { arena, replay, run } from '../../index.ts';
import { resolvePoints } from '../../jobs/run/plan/resolve-points.ts';
import { drawGrid } from '../path/maps/sketch.ts';
import { box, layer, objects, tmx } from '../path/maps/testing/tmx.ts';
import { createWorld } from './index.ts';
import { levelWarnings } from './map-file.ts';

const NARROW = tmx(layer('walls', '0,0,0,0,0,0,1,0') + objects('a', box(0, 'name="player"'), box(3, 'name="zombie"')));
const small = { player: { radius: 2 }, zombies: { radius: 2 } };

test("a level's tile size is the default, a given one scales it, and the world counts in cells", () => {
  const sides = [{}, { tileSize: 32 }, { cellSize: 5 }, { tileSize: 32, cellSize: 5 }].map((map) => {
    const world = createWorld({ ...small, map }, { mapText: NARROW });
    return [world.map.width, world.params.map.tileSize];
  });
  expect(sides).toEqual([
    [4, 10],
    [4, 32],
    [8, 5],
    [8, 16],
  ]);
  const file = join(scratch({ level: NARROW }), 'level');
  const tileSizeOf = (map) => resolvePoints(arena, { map: { file, ...map } }).points[0].map.tileSize;
  expect([tileSizeOf({}), tileSizeOf({ tileSize: 32 })]).toEqual([10, 32]);
});

test('bodies that are too wide get advice, whether they are refused or not', () => {
  const advice = 'Lower player.radius and zombies.radius to 5, or scale the level up with map.tileSize=30';
  expect(() => createWorld({}, { mapText: NARROW })).toThrow(advice);
  const params = arena.params.parse({ map: { file: 'a', tileSize: 10 } });
  expect(levelWarnings(params, { a: NARROW })).toEqual([expect.stringContaining(advice)]);
});

test('a result holds the tilesets, and replays when the files are gone', async () => {
  const folder = scratch();
  cpSync('examples/maps', folder, { recursive: true });
  const params = { seconds: 2, map: { file: join(folder, 'depot.tmx') } };
  const result = await run({ model: 'arena', params, trials: 1, workers: 1 });
  rmSync(folder, { recursive: true });
  const { outcome, files } = await replay(result, { trial: 0 });
  expect(Object.keys(files)).toEqual(['depot.tmx', 'depot-tiles.xml'].map((name) => relative('.', join(folder, name))));
  expect(outcome.zombieSteps).toBe(result.results[0].metrics.zombieSteps.sum);
  expect(result.presentation.notes[0]).toContain('Spawns: 3 objects by the class "zombie"');
});

test('in an experiment file, a tileset lies beside its level', () => {
  const { files } = resolvePoints(arena, { 'map.file': 'maps/depot.tmx' }, {}, { folder: 'examples', overridden: [] });
  expect(Object.keys(files)).toEqual(['examples/maps/depot.tmx', 'examples/maps/depot-tiles.xml']);
});

test.each(['astar', 'jps', 'flow'])('with path.moves=4, no route of %s has a diagonal step', (algorithm) => {
  for (const ai of ['classic', 'robust']) {
    const world = createWorld({ ai, path: { algorithm, moves: 4 }, zombies: { count: 5 } });
    for (let tick = 0; tick < 60; tick++) world.step();
    const steps = world.zombies.flatMap(({ path }) =>
      path.slice(1).map((node, index) => Math.hypot(node.x - path[index].x, node.y - path[index].y)),
    );
    expect(new Set(steps)).toEqual(new Set([32]));
  }
});

const MARKS = objects('a', box(0, 'name="player"'), box(3, 'name="zombie"'));
const FENCED = tmx(objects('walls', '<object x="21" y="0" width="2" height="20"/>') + MARKS);

test('a thin wall stops zombies, though version 2 still plays the grid that it had', () => {
  const params = arena.params.parse({ ...small, map: { file: 'a', tileSize: 10 } });
  const [now, then] = [undefined, '2'].map((version) =>
    drawGrid(arena.prepare(params, { a: FENCED }, version).fixedLevel.map),
  );
  expect(now.every((row) => row.includes('#'))).toBe(true);
  expect(then).toEqual(['....', '....']);
});

test('a level whose routes hang on a mark that was not taken is refused', () => {
  const mapText = tmx(layer('walls', '0,0,0,0,1,1,1,1') + MARKS + objects('b', box(1, 'name="one way"')));
  expect(() => createWorld(small, { mapText })).toThrow(/"one way".*map\.notWalls/);
  expect(createWorld({ ...small, map: { notWalls: ['one way'] } }, { mapText }).map.width).toBe(4);
});
