import { expect, test } from 'vitest';
import { filesOfMap, parseMap } from '../parse-map.ts';
import { pictureOf } from '../testing/tmx.ts';

const defs = {
  layers: [
    {
      uid: 1,
      intGridValues: [
        { value: 1, identifier: 'Wall', groupUid: 0 },
        { value: 2, identifier: 'water', groupUid: 5 },
      ],
      intGridValuesGroups: [{ uid: 5, identifier: 'liquids' }],
    },
  ],
  tilesets: [{ uid: 9, enumTags: [{ enumValueId: 'Solid', tileIds: [4] }] }],
};
const layer = (type, fields) => ({ __identifier: type, __type: type, __gridSize: 8, __cWid: 3, __cHei: 2, ...fields });
const ground = (intGridCsv, fields) => layer('IntGrid', { layerDefUid: 1, intGridCsv, ...fields });
const level = (identifier, ...layerInstances) => ({ identifier, pxWid: 24, pxHei: 16, layerInstances });
const project = (...levels) => JSON.stringify({ defs, levels });
const FIRST = level('First', ground([1, 2, 0, 0, 0, 0]));
const SECOND = level('Second', ground([0, 0, 0, 0, 1, 1]));

test.each([
  [undefined, '#../...'],
  [['water'], '.#./...'],
  [['2'], '.#./...'],
  [['Liquids'], '.#./...'],
  [['IntGrid'], '##./...'],
])('walls %j picks values of an IntGrid', (walls, picture) => {
  expect(pictureOf(project(FIRST), { walls })).toBe(picture);
});

test('entities hang from their pivots, tiles have their tags, and layers their offsets', () => {
  const entity = (__identifier, px, __pivot, fields) => ({ __identifier, px, __pivot, width: 8, height: 8, ...fields });
  const entityInstances = [
    entity('Player', [4, 16], [0.5, 1]),
    entity('Bat', [16, 0], [0, 0], { __tags: ['enemy'] }),
    entity('Crate', [16, 16], [1, 1], { fieldInstances: [{ __identifier: 'solid', __type: 'Bool', __value: true }] }),
  ];
  const gridTiles = [
    { px: [16, 8], t: 4 },
    { px: [0, 0], t: 3 },
  ];
  const layers = [
    layer('Entities', { entityInstances, __gridSize: 1 }),
    layer('Tiles', { gridTiles, __tilesetDefUid: 9 }),
    ground([1, 0, 0, 0, 0, 0], { __pxTotalOffsetX: 8 }),
  ];
  expect(pictureOf(project(level('A', ...layers)))).toBe('.#Z/P##');
});

test('a level is chosen by its name, with its world where that is needed', () => {
  const worlds = [
    { identifier: 'Up', levels: [FIRST, SECOND] },
    { identifier: 'Down', levels: [{ ...SECOND, identifier: 'First' }] },
  ];
  const text = JSON.stringify({ defs, levels: [], worlds });
  const pictures = [undefined, 'second', 'Down/First'].map((name) => pictureOf(text, { level: name }));
  expect(pictures).toEqual(['#../...', '.../.##', '.../.##']);
  expect(() => parseMap(text, { level: 'First' })).toThrow('could be Up/First or Down/First');
  expect(() => parseMap(project(FIRST, SECOND), { level: 'Secnd' })).toThrow('Did you mean "Second"?');
});

test('of separate level files, only the chosen one is needed', () => {
  const apart = (one) => ({ ...one, layerInstances: null, externalRelPath: `game/${one.identifier}.ldtkl` });
  const text = project(apart(FIRST), apart(SECOND));
  const options = { file: 'maps/game.ldtk', level: 'Second' };
  expect(filesOfMap(text, options)).toEqual(['maps/game/Second.ldtkl']);
  expect(pictureOf(text, { ...options, files: { 'maps/game/Second.ldtkl': JSON.stringify(SECOND) } })).toBe('.../.##');
  expect(pictureOf(JSON.stringify(SECOND), { walls: ['1'] })).toBe('.../.##');
});

test('an IntGrid of the wrong length is refused', () => {
  expect(() => parseMap(project(level('A', ground([1, 0]))))).toThrow('layer "IntGrid": it holds 2 tiles');
});

test('where some values of a solid layer are called walls, the others are not', () => {
  const text = project(level('A', ground([1, 2, 0, 0, 0, 0], { __identifier: 'Collisions' })));
  expect([pictureOf(text), parseMap(text).level.doubtful]).toEqual(['#../...', undefined]);
  expect(pictureOf(text, { walls: ['Collisions'] })).toBe('##./...');
  const onlyWater = project(level('A', ground([0, 2, 0, 0, 0, 0], { __identifier: 'Collisions' })));
  expect(pictureOf(onlyWater)).toBe('.../...');
});

test("an IntGrid's auto-tiles have their tags, and not the layer's name", () => {
  const autoLayerTiles = [
    { px: [8, 8], t: 4 },
    { px: [16, 8], t: 3 },
  ];
  const fields = { __identifier: 'Collisions', __tilesetDefUid: 9, autoLayerTiles };
  expect(pictureOf(project(level('A', ground([1, 0, 0, 0, 0, 0], fields))))).toBe('#../.#.');
});

test.each([
  ['collision', '##./...'],
  ['grass\r\nSolid ', '##./...'],
  ['{ "cost": 2, "solid": true }', '##./...'],
  ['type=wall', '##./...'],
  ['solid: false', '#../...'],
  ['{"solid":false}', '#../...'],
  ['not solid', '#../...'],
])('a tile with the custom data %j', (data, picture) => {
  const tiles = layer('Tiles', { gridTiles: [{ px: [8, 0], t: 2 }], __tilesetDefUid: 9 });
  const tilesets = [{ uid: 9, customData: [{ tileId: 2, data }] }];
  const levels = [level('A', tiles, ground([1, 0, 0, 0, 0, 0]))];
  expect(pictureOf(JSON.stringify({ defs: { ...defs, tilesets }, levels }))).toBe(picture);
});
