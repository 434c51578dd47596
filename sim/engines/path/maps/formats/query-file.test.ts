import { expect, test } from 'vitest';
import { createGrid, parseQueryFile } from '../../index.ts';
import { matchesRecord } from './query-file.ts';

const grid = createGrid(8, 6);

test.each([
  'version 1\n0\tmaps/a.map\t8\t6\t1\t2\t3\t4\t2.83\n',
  'version 1.0\r\n\r\n0 my maps/a.map 8 6 1 2 3 4 2.83',
  'Queries for level 1\nversion 1\n# a comment\n0,a.map,8,6,1,2,3,4,2.83',
  'bucket;map;width;height\n0;"a.map";8;6;1;2;3;4;2,83\n;;;;',
])('reads %j', (text) => {
  expect(parseQueryFile(text, grid)).toMatchObject([{ from: { x: 1, y: 2 }, to: { x: 3, y: 4 }, length: 2.83 }]);
});

test.each([
  ['version 1', 'there are no queries'],
  ['version 1\n0 a 8 6 1 2 3', 'line 2, column 14: found 7 of the 9 fields'],
  ['0 a 8 6 1 2 3 6 5', 'line 1, column 15: goal y 6 is off the map'],
  ['0 a 8 6 x 2 3 4 5', 'line 1, column 9: the start x must be a whole number'],
  ['0 a 9 6 1 2 3 4 5', 'line 1, column 5: this query is for a map of 9 × 6, not 8 × 6'],
])('refuses %j', (text, message) => {
  expect(() => parseQueryFile(text, grid)).toThrow(message);
});

test('lengths match within their rounding, and 0 between two cells means no route', () => {
  const matches = (length, status, cost) => {
    return matchesRecord({ from: { x: 0, y: 0 }, to: { x: 2, y: 2 }, length }, { status, cost });
  };
  expect([matches(2.82, 'found', 2.828), matches(0, 'unreachable', null)]).toEqual([true, true]);
  expect([matches(2.81, 'found', 2.828), matches(0, 'capped', null), matches(3, 'unreachable', null)]).not.toContain(
    true,
  );
});
