import { expect, test } from 'vitest';
import { pathDocumentSchema } from '../../sim/engines/path/documents.ts';
import { documentOf, scratch, shufflekit } from '../testing/shufflekit.ts';

const FILES = {
  'level.txt': 'Z.#..\n..#..\n....P\n',
  'wrong.scen': 'version 1\n0 level 5 3 0 0 1 0 1\n0 level 5 3 0 0 1 1 2\n',
  'ragged.txt': '...\n..\n',
};

test.each(['astar', 'jps', 'flow'])('%s matches the example scenario', async (algorithm) => {
  const args = ['path', 'examples/maps/yard.map', '--scen', 'examples/maps/yard.map.scen', '--algorithm', algorithm];
  const { queries, mismatches } = pathDocumentSchema.parse(await documentOf(args));
  expect([queries.filter(({ matches }) => matches).length, mismatches]).toEqual([24, 0]);
});

test('draws the path between the marks of a small map', async () => {
  const { stdout } = await shufflekit(['path', 'level.txt'], { cwd: scratch(FILES) });
  expect(stdout).toContain('from 0,0 to 4,2 is 5.414 long, in 5 steps');
  expect(stdout).toContain('·oooG');
});

test('a capped search has no path, and warns', async () => {
  const args = ['path', 'level.txt', '--from', '0,0', '--to', '3,0', '--max-iterations', 2, '--json'];
  const { status, stdout, stderr } = await shufflekit(args, { cwd: scratch(FILES) });
  expect([status, stderr]).toEqual([0, expect.stringContaining('1 of 1 searches gave up')]);
  expect(JSON.parse(stdout).queries).toMatchObject([{ status: 'capped', cost: null, iterations: 2, path: [] }]);
});

test('a length that differs is listed, and exits 1', async () => {
  const { status, stdout } = await shufflekit(['path', 'level.txt', '--scen', 'wrong.scen'], { cwd: scratch(FILES) });
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/1 of 2 lengths differs[^$]*3 +0,0 +1,1 +found +1.414 +2.000/),
  ]);
});

test.each([
  [['ragged.txt'], 'ragged.txt: line 2, column 3'],
  [['level.txt', '--to', '5,0'], 'level.txt: --to: 5,0 is not a cell of the map'],
  [['level.txt', '--algorithm', 'jsp'], 'Did you mean "jps"?'],
  [['level.txt', '--scen', 'level.txt'], 'level.txt: line 1'],
])('%j exits 2', async (args, message) => {
  const { status, stderr } = await shufflekit(['path', ...args], { cwd: scratch(FILES) });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('--check exits 1 for a sealed spawn in any of the levels, and draws its region', async () => {
  const cwd = scratch({ ...FILES, 'sealed.txt': 'Z.#.Z\n###.P\n' });
  const { status, stdout } = await shufflekit(['path', 'level.txt', 'sealed.txt', '--check'], { cwd });
  expect([status, stdout]).toEqual([1, expect.stringContaining('1 of 3 spawns has no route, in 1 of 2 levels')]);
  expect(stdout).toMatch(/spawn 1 at 0,0 is sealed in a region of 2 cells[^$]*!x#·S/);
});

test('--check passes a Tiled level with no flags, and says what it took for what', async () => {
  const { status, stdout } = await shufflekit(['path', 'examples/maps/depot.tmx', '--check']);
  expect([status, stdout]).toEqual([0, expect.stringContaining('4 tiles with collision shapes in "Building"')]);
});
