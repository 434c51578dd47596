import { expect, test } from 'vitest';
import { parseMap } from '../parse-map.ts';
import { box, layer, objects, pictureOf, property, tmx } from '../testing/tmx.ts';

const WALLS = layer('walls', '0,0,0,0,1,1,0,0');

test.each([
  ['a layer, in any case', layer('Collision 2', '1,0,0,0,0,0,0,1'), '#.../...#'],
  ["a layer's property", layer('rocks', '1,0,0,0,0,0,0,0', property('COLLIDES', 'true')), '#.../....'],
  ['a group', `<group name="Obstacles">${objects('trees', box(1))}</group>`, '.#../....'],
  [
    'a name, a class and a property',
    objects('a', box(0, 'name="wall"'), box(1, 'class="Solid"'), box(2, '', property('solid', 1)), box(3)),
    '###./....',
  ],
  ['no layer that only holds the word', WALLS + layer('wall_tops', '1,1,1,1,0,0,0,0'), '..../##..'],
  ['no object that denies its layer', objects('walls', box(0), box(1, '', property('collides', 'false'))), '#.../....'],
  [
    'no layer that denies its name',
    WALLS + layer('Obstacles', '1,1,1,1,0,0,0,0', property('solid', 'false')),
    '..../##..',
  ],
  [
    'an object that overrules its layer',
    objects('a', property('solid', 'false'), box(0), box(1, '', property('solid', 'true'))),
    '.#../....',
  ],
  [
    'every named shape of a solid layer',
    objects('Collisions', box(0, 'name="wall"'), box(1, 'name="tree"')),
    '##../....',
  ],
  [
    'no marks or pickups of a layer for everything',
    objects('Obstacles', box(0, 'name="wall"'), box(1, 'name="player"'), box(2, 'name="health"'), box(3)),
    '#P.#/....',
  ],
  ['a solid zombie as a spawn', WALLS + objects('a', box(0, 'type="Zombie"', property('solid', 'true'))), 'Z.../##..'],
  [
    'a layer of spawns, but for its player',
    WALLS + objects('Spawns', box(0), box(1, 'name="player_start"')),
    'ZP../##..',
  ],
])('takes %s', (_, content, picture) => {
  expect(pictureOf(tmx(content))).toBe(picture);
});

test('punctuation and wide letters make no difference to a usual word', () => {
  expect(pictureOf(tmx(WALLS + objects('a', box(0, 'name="zombie."'), box(1, 'name="Ｚｏｍｂｉｅ (2)"'))))).toBe(
    'ZZ../##..',
  );
});

test('given names replace the usual words, role by role', () => {
  const text = tmx(WALLS + objects('a', box(0, 'name="Pond"'), box(1, 'name="hero"'), box(2, 'name="zombie"')));
  expect(pictureOf(text, { walls: ['pond'], player: ['HERO'] })).toBe('#PZ./....');
  expect(parseMap(text, { walls: ['pond', 'lava'] }).level.warnings).toEqual(['walls finds nothing called "lava"']);
  expect(() => parseMap(text, { spawns: ['ghost'] })).toThrow('spawns finds nothing called "ghost"');
});

test('a level is never silently an empty field', () => {
  const unnamed = tmx(layer('Tile Layer 1', '1,1,1,1,0,0,0,0') + objects('things', box(0, 'name="tree"')));
  expect(() => parseMap(unnamed)).toThrow(
    /nothing is called collides[^$]*layer: "Tile Layer 1", "things"\n {2}object: "tree"/,
  );
  expect(parseMap(tmx(objects('Collisions'))).level.warnings).toEqual([
    'no cell is a wall, so the level is an open field',
  ]);
});

test('a shape that covers no centre still blocks, and a finer grid gives it less room', () => {
  const text = tmx(WALLS + objects('a', '<object id="7" name="wall" x="20" y="0" width="4" height="20"/>'));
  expect(pictureOf(text)).toBe('..#./##..');
  expect(pictureOf(text, { cellSize: 5 })).toBe('....#.../....#.../#####.../#####...');
  expect(parseMap(text, { cellSize: 5 }).level.warnings).toEqual([]);
});

test('a centre on the left or top edge is covered, and one on the right or bottom edge is not, however it is turned', () => {
  for (const place of ['x="5" y="5"', 'x="15" y="5" rotation="90"', 'x="15" y="15" rotation="-180"']) {
    expect(pictureOf(tmx(objects('walls', `<object ${place} width="10" height="10"/>`)))).toBe('#.../....');
  }
});

test('an open line blocks the cells that it crosses', () => {
  const text = tmx(objects('walls', '<object x="2" y="2"><polyline points="0,0 20,0 31,16"/></object>'));
  expect(pictureOf(text)).toBe('###./..##');
});

test('the grid grows by whole tiles to hold a spawn', () => {
  const text = tmx(WALLS + objects('a', '<object name="zombie" x="-11" y="20"/>'));
  expect([pictureOf(text), parseMap(text).level.origin]).toEqual(['....../..##../Z.....', { x: -20, y: 0 }]);
});

test('tiles that are not square are cut into cells that are', () => {
  expect(pictureOf(tmx(WALLS, { tilewidth: 20 }))).toBe('......../####....');
});

test('the options of a level are refused for a plain grid', () => {
  expect(() => parseMap('..#', { cellSize: 8 })).toThrow('cellSize is for Tiled and LDtk levels');
});

const wall = (x, y, width, height, more = '') =>
  `<object x="${x}" y="${y}" width="${width}" height="${height}" ${more}/>`;
const mark = (name, x, y) => `<object name="${name}" x="${x}" y="${y}"/>`;

test.each([
  ['a wall of no width', [wall(21, 0, 0, 20)], '..#./..#.'],
  ['a speck on a diagonal', [wall(19, 9, 2, 2)], '.#../....'],
  ['a speck that no step meets', [wall(1, 1, 2, 2)], '..../....'],
  ['a wall beside a mark', [wall(21, 0, 2, 20), mark('zombie', 26, 5)], '.#Z./..#.'],
  ['a wall between a mark and its centre', [wall(22, 0, 2, 20), mark('zombie', 21, 5)], '.Z#./..#.'],
  ['a thin wall that holds a mark', [wall(21, 0, 3, 20), mark('zombie', 22, 5)], '..Z./..#.'],
])('%s takes the cells that it must', (_, things, picture) => {
  expect(pictureOf(tmx(objects('walls', ...things)))).toBe(picture);
});

test('a corridor between two thin walls stays open', () => {
  const things = [wall(10, 0, 1, 50), wall(19, 0, 1, 50), mark('player', 15, 5), mark('zombie', 15, 45)];
  expect(pictureOf(tmx(objects('walls', ...things), { height: 5 }))).toBe('#P#./#.#./#.#./#.#./#Z#.');
});

test('a capsule has round ends', () => {
  const text = tmx(objects('walls', '<object width="50" height="40"><capsule/></object>'), { width: 5, height: 4 });
  expect(pictureOf(text)).toBe('.###./#####/#####/.###.');
});

test.each([
  [property('ge_collide_left', 'true'), ['ge_collide_left']],
  [property('collides', 'top'), ['collides']],
  [property('oneWay', 'true'), ['oneWay']],
  [property('walkable', 'false'), ['not walkable']],
  [property('collide_up', 'false'), undefined],
  [property('wall_tops', 'true'), undefined],
])('%s is doubted until it is named or dismissed', (inside, names) => {
  const text = tmx(WALLS + objects('a', box(0, '', inside)));
  expect([pictureOf(text), parseMap(text).level.doubtful]).toEqual(['..../##..', names]);
  if (!names) return;
  expect(pictureOf(text, { walls: ['walls', ...names] })).toBe('#.../##..');
  expect(parseMap(text, { notWalls: names }).level.doubtful).toBeUndefined();
});

test('a speck beside a route takes a cell off it', () => {
  const things = [wall(19, 8, 1, 1), mark('player', 5, 5), mark('zombie', 35, 5)];
  expect(pictureOf(tmx(objects('walls', ...things)))).toBe('P..Z/.#..');
});
