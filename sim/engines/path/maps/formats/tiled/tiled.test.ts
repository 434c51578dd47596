import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { filesOfMap, parseMap } from '../../parse-map.ts';
import { layer, objects, pictureOf, property, tmx } from '../../testing/tmx.ts';

const WALLS = layer('walls', '0,0,0,0,1,1,0,0');
const packed = (compression, data, side = 2) =>
  `<layer name="walls" width="${side}" height="${side}"><data encoding="base64" compression="${compression}">${data}</data></layer>`;
const zeros = (bytes) => deflateSync(Buffer.alloc(bytes)).toString('base64');

test('reads a layer that the zstd command packed', () => {
  const diagonal = 'KLUv/QRoZQAAEAEAAgC5j1CBSwALsJcV5g==';
  const { walls } = parseMap(tmx(packed('zstd', diagonal, 16), { width: 16, height: 16 }));
  expect([...walls]).toEqual(Array.from({ length: 256 }, (_, cell) => Number(cell % 17 === 0)));
});

test('each tile belongs to the last tileset that begins at or below it', () => {
  const solid = (id) => `<tile id="${id}">${property('solid', true)}</tile>`;
  const tilesets = `<tileset firstgid="4" name="b">${solid(0)}</tileset><tileset firstgid="1" name="a">${solid(1)}</tileset>`;
  expect(pictureOf(tmx(layer('ground', '1,2,3,4,5,0,2147483650,0'), {}, tilesets))).toBe('.#.#/..#.');
});

test.each([
  ['', '.#../....'],
  ['objectalignment="topright"', '..../#...'],
])('a tile object hangs from the corner that its tileset names: %j', (alignment, picture) => {
  const tileset = `<tileset firstgid="1" tilewidth="10" tileheight="10" ${alignment}/>`;
  expect(pictureOf(tmx(objects('walls', '<object gid="1" x="10" y="10"/>'), {}, tileset))).toBe(picture);
});

test("a tall tile's shapes rise from the bottom of its place, and move with the tileset's offset", () => {
  const shapes = '<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>';
  const tileset = `<tileset firstgid="1" tilewidth="10" tileheight="20"><tileoffset x="10" y="0"/>${shapes}</tileset>`;
  expect(pictureOf(tmx(layer('trees', '0,0,0,0,1,0,0,0'), {}, tileset))).toBe('.#../....');
});

test("an instance overrides its template's size and properties", () => {
  const files = {
    'a/t.tx': `<template><object name="rock" width="10" height="10">${property('solid', true)}</object></template>`,
  };
  const instances = `<object template="t.tx" width="20"/><object template="./t.tx" x="30">${property('solid', false)}</object>`;
  expect(pictureOf(tmx(objects('a', instances)), { file: 'a/level.tmx', files })).toBe('##../....');
});

test('reads JSON from before Tiled 1.2, and the members of a class', () => {
  const json = {
    ...{ width: 3, height: 1, tilewidth: 8, tileheight: 8 },
    tilesets: [{ firstgid: 1, tileproperties: { 1: { collides: 'true' }, 2: { body: { solid: true } } } }],
    layers: [{ type: 'tilelayer', name: 'world', width: 3, height: 1, data: [1, 2, 3] }],
  };
  expect(pictureOf(JSON.stringify(json))).toBe('.##');
});

test.each([
  ['maps/a.tmx', '../art/t.tsx', 'art/t.tsx'],
  ['../a.tmx', '../t.tsx', '../../t.tsx'],
  ['maps\\a.tmx', 'C:/art/t.tsx', 'C:/art/t.tsx'],
  ['/maps/a.tmx', 't.tsx', '/maps/t.tsx'],
  ['a.tmx', '-', './-'],
])('from %s, %s is %s', (file, source, path) => {
  expect(filesOfMap(tmx('', {}, `<tileset firstgid="1" source="${source}"/>`), { file })).toEqual([path]);
});

test.each([
  ['the map is "isometric"', tmx(WALLS, { orientation: 'isometric' })],
  ['the map is "hexagonal"', tmx(WALLS, { orientation: 'hexagonal' })],
  ['it needs t.tsx', tmx(WALLS, {}, '<tileset firstgid="1" source="t.tsx"/>')],
  ['the XML is cut short', tmx(WALLS).slice(0, -30)],
  ['the JSON is cut short', '{ "layers": [{ "data": [1,'],
  ['the JSON is cut short or damaged', '{ "layers": [] } and more'],
  ['it is a Tiled tileset, not a map', '<tileset name="a"/>'],
  ['neither a Tiled map nor an LDtk project', '{ "name": "package" }'],
  ['layer "walls": it holds 7 tiles, but its size of 4 × 2 needs 8', tmx(layer('walls', '0,0,0,0,1,1,0'))],
  ['entry 3 of its data must be a whole number', tmx(layer('walls', '0,0,x,0,1,1,0,0'))],
  ['the tile 1 belongs to no tileset', tmx(WALLS, {}, '')],
  ['object 3: x must be a number, not "1,5"', tmx(objects('walls', '<object id="3" x="1,5"/>'))],
  ['layer "walls": its data unpacks past the limit', tmx(packed('zlib', zeros(1e6)))],
  ['its zlib data is damaged or cut short', tmx(packed('zlib', zeros(16).slice(0, -4)))],
  ['the compression "lz4" is none of', tmx(packed('lz4', 'AAAA'))],
  ['it has 5000 × 5000 tiles, and the limit is 4,096', tmx(packed('zlib', zeros(16), 5000))],
  ['268 million tiles in all', tmx(packed('zlib', zeros(16), 4096).repeat(17))],
  ['spans 9000 × 2 cells of 10 px', tmx(WALLS, { width: 9000 })],
  ['the limit is 4,096', tmx(WALLS + objects('a', '<object name="spawn" x="1e9"/>'))],
])('refuses with: %s', (message, text) => {
  expect(() => parseMap(text)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  );
});
