import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../../cli/testing/shufflekit.ts';
import { checkLevels, findPaths } from '../../../public-jobs.ts';
import { levelsDocumentSchema } from '../documents.ts';
import { box, layer, objects, property, tmx } from '../maps/testing/tmx.ts';

const check = (rows, options) =>
  findPaths({ file: join(scratch({ map: rows.join('\n') }), 'map'), check: true, ...options });

test('a sealed spawn is named, with its region', async () => {
  const { failures, queries, map } = await check(['Z.#..Z', '..#...', '###..P']);
  expect([failures, map.sketch.rows]).toEqual([1, ['xx#...', 'xx#...', '###...']]);
  expect(queries[0]).toMatchObject({
    spawn: { name: 'spawn 1' },
    sealed: { around: 'from', cells: 4, left: 0, top: 0, right: 1, bottom: 1 },
  });
});

test('where the player has the smaller region, that is the one shown', async () => {
  expect((await check(['Z..#P'])).queries[0].sealed).toMatchObject({ around: 'to', cells: 1, left: 4 });
});

test('a wide body may stand anywhere over a mark, on whichever side has a route', async () => {
  // Above and to the left of the spawn there is room too, but no way out.
  const rows = ['..###', '.Z.##', '#....', '#...P'];
  expect(await check(rows, { bodySize: 2 })).toMatchObject({
    failures: 0,
    queries: [{ from: { x: 1, y: 1 }, to: { x: 3, y: 2 } }],
  });
  expect(await check(rows.map((row) => [...row].reverse().join('')).reverse(), { bodySize: 2 })).toMatchObject({
    failures: 0,
  });
});

test('a body that is too wide is told the widest that passes', async () => {
  const rows = ['Z...#....', '.........', '.........', '....#...P'];
  expect(await check(rows, { bodySize: 4 })).toMatchObject({ failures: 1, widestBody: 2 });
});

test('a route beyond the cap fails, but is not called sealed', async () => {
  const { failures, queries } = await check(['Z....P'], { maxIterations: 4 });
  expect([failures, queries[0].status, queries[0].sealed]).toEqual([1, 'capped', undefined]);
});

test('a large map is sketched, and keeps its thin walls and a sealed cell', async () => {
  const rows = ['Z#', '##', '.P'].map((row) => row.padEnd(600, '.'));
  expect((await check(rows)).map.sketch).toEqual({ step: 3, rows: ['x'.padEnd(200, '.')] });
});

test('lengths that are all 0 are placeholders', async () => {
  const folder = scratch({ map: '...\n...', zeros: 'version 1\n0 m 3 2 0 0 2 1 0\n0 m 3 2 0 0 1 0 0' });
  const { mismatches, queries } = await findPaths({
    file: join(folder, 'map'),
    scenarioFile: join(folder, 'zeros'),
    moves: 4,
  });
  expect([mismatches, queries.map(({ cost, matches }) => [cost, matches])]).toEqual([
    0,
    [
      [3, undefined],
      [1, undefined],
    ],
  ]);
});

test('checks every level of several files', async () => {
  const files = ['examples/maps/depot.tmx', 'examples/maps/cellars.ldtk'];
  const { levels, failures } = levelsDocumentSchema.parse(await checkLevels({ files, level: '*', bodySize: 2 }));
  expect([failures, levels.map((level) => [level.map.level.name, level.failures])]).toEqual([
    4,
    [
      // The corner of the truck juts into the only gap of two tiles.
      [undefined, 1],
      ['Wine_cellar', 2],
      ['Cistern', 1],
    ],
  ]);
});

test('a missing tileset names both files', async () => {
  const file = join(scratch(), 'a.tmx');
  writeFileSync(file, '<map><tileset firstgid="1" source="gone.tsx"/></map>');
  await expect(findPaths({ file })).rejects.toThrow(/a\.tmx: cannot read .*gone\.tsx: no such file/);
});

test('a check keeps only the route that was asked for', async () => {
  expect((await check(['Z.P'])).queries[0]).toEqual(expect.not.objectContaining({ path: expect.anything() }));
  expect((await check(['Z.P'], { from: '1,0' })).queries[0].path).toHaveLength(2);
});

const ENDS = objects('marks', box(0, 'name="player"'), box(3, 'name="zombie"'));
const CORRIDOR = layer('walls', '0,0,0,0,1,1,1,1') + ENDS;
const oneWay = (column) => objects('a', box(column, '', property('collide_left', 'true')));

test.each([
  ['a mark across the route', CORRIDOR + oneWay(1), {}, 'inconclusive'],
  ['that mark, named', CORRIDOR + oneWay(1), { walls: 'walls,collide_left' }, 'failed'],
  ['that mark, dismissed', CORRIDOR + oneWay(1), { notWalls: 'collide_left' }, 'passed'],
  ['a mark with a way round', layer('walls', '0,0,0,0,0,0,0,1') + ENDS + oneWay(1), { from: '2,0' }, 'passed'],
  [
    'a way round beyond the cap',
    layer('walls', '0,0,0,0,0,0,0,1') + ENDS + oneWay(1),
    { from: '2,0', maxIterations: 2 },
    'inconclusive',
  ],
  ['no wall at all', objects('walls') + ENDS, {}, 'inconclusive'],
  ['no wall where the user says they are', objects('walls') + ENDS, { walls: 'walls' }, 'passed'],
  ['a second player within reach', CORRIDOR + objects('a', box(1, 'name="player"')), {}, 'passed'],
  ['a second player out of reach', CORRIDOR + objects('a', '<object name="player" x="5" y="15"/>'), {}, 'inconclusive'],
])('%s', async (_, content, options, verdict) => {
  const result = await check([tmx(content)], options);
  expect([result.verdict, result.failures, result.map.level.warnings]).toEqual([
    verdict,
    verdict === 'passed' ? 0 : 1,
    [],
  ]);
});

test('a check refuses a name that nothing has', async () => {
  await expect(check([tmx(CORRIDOR)], { walls: 'walls,watr' })).rejects.toThrow('--walls finds nothing called "watr"');
});

test('a typed cell beside a thin wall is floor, on either side of it', async () => {
  const text = tmx(objects('walls', '<object x="21" y="0" width="2" height="20"/>'));
  const statusOf = async (from, to) => (await check([text], { from, to })).queries[0].status;
  expect([await statusOf('2,0', '3,1'), await statusOf('1,0', '0,1'), await statusOf('2,0', '0,1')]).toEqual([
    'found',
    'found',
    'unreachable',
  ]);
});

test('a level with no spawn is named and passed over, and no other level is', async () => {
  const levelOf = (identifier, intGridCsv, ...names) => {
    const entityInstances = names.map((__identifier, index) => ({
      __identifier,
      px: [16 * index, 0],
      __pivot: [0, 0],
    }));
    const grid = { __identifier: 'Walls', __type: 'IntGrid', __gridSize: 8, __cWid: 4, __cHei: 1, intGridCsv };
    return { identifier, pxWid: 32, pxHei: 8, layerInstances: [grid, { __gridSize: 8, entityInstances }] };
  };
  const [open, shop] = [levelOf('Open', [0, 0, 0, 1], 'Player', 'Bat'), levelOf('Shop', [0, 0, 0, 1], 'Player')];
  const fileOf = (...levels) => join(scratch({ map: JSON.stringify({ defs: {}, levels }) }), 'map');
  const checkAll = (...levels) => checkLevels({ files: [fileOf(...levels)], level: '*', spawns: 'Bat' });
  expect(await checkAll(shop, open)).toMatchObject({
    verdict: 'passed',
    unchecked: [{ level: 'Shop', lacks: 'spawn' }],
  });
  expect(await checkAll(open, levelOf('Lair', [0, 0, 0, 1], 'Bat'))).toMatchObject({
    verdict: 'inconclusive',
    failures: 1,
  });
  await expect(checkAll(shop)).rejects.toThrow('finds nothing called "Bat"');
  const file = fileOf(open, levelOf('Vault', [0, 1, 0, 0], 'Player', 'Bat'));
  const { verdict, queries } = await findPaths({ file, check: true, spawns: 'Bat' });
  expect([verdict, queries[0].doubt]).toEqual(['inconclusive', expect.stringContaining('"Vault"')]);
});

test('a long check takes its last lengths from one field', async () => {
  // One winding corridor with 600 spawns at its far end, and 600 more that are sealed off.
  const rows = Array.from({ length: 67 }, (_, y) => {
    if (y % 2 === 1) return y % 4 === 1 ? '.'.padStart(600, '#') : '.'.padEnd(600, '#');
    return y === 0 ? 'Z'.repeat(600) : '.'.repeat(600);
  });
  const { queries } = await check([...rows.slice(0, -1), 'P'.padEnd(600, '.'), '#'.repeat(600), 'Z'.repeat(600)]);
  const length = (x) => 599 - x + 33 * 601;
  expect(queries.slice(0, 600).map(({ cost }) => cost)).toEqual(Array.from({ length: 600 }, (_, x) => length(x)));
  expect([queries[599].iterations, queries[600].status]).toEqual([0, 'unreachable']);
});
