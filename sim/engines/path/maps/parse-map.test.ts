import { expect, test } from 'vitest';
import { drawGrid, parseMap } from '../index.ts';

const HEADER = 'type octile\nheight 2\nwidth 4\nmap\n';

test.each([
  ['Moving AI', `${HEADER}.G@S\nOTW.\n`],
  [
    'Moving AI with a BOM, CRLF, a title and capitals',
    '\uFEFFMy level\r\nType Octile\r\nWIDTH 4\r\nheight 2\r\nmap\r\n..@. \r\n\r\n@@@.',
  ],
  ['a drawing', '..#.\n###.'],
  ['an indented drawing between blank lines', '\n    ..#.\n    ###.  \n\n'],
])('reads %s', (_, text) => {
  expect(drawGrid(parseMap(text))).toEqual(['..#.', '###.']);
});

test('reads the marks of a drawing as floor', () => {
  const map = parseMap('Z.#\n.pz');
  expect([map.player, map.spawns, drawGrid(map)]).toEqual([
    { x: 1, y: 1 },
    [
      { x: 0, y: 0 },
      { x: 2, y: 1 },
    ],
    ['..#', '...'],
  ]);
});

test.each([
  ['', 'the map is empty'],
  ['...\n..\n...', 'line 2, column 3: this row has 2 tiles, but the map is 3 wide'],
  ['...\n.x.', 'line 2, column 2: unknown tile "x"'],
  ['#.#\n# #', 'line 2, column 2: unknown tile " "'],
  ['P.\n.P', 'line 2, column 2: a second player'],
  ['..\n..\n\n..', 'line 4, column 1: a blank line splits the map'],
  [`${HEADER}....`, 'line 5, column 5: the map ends after 1 of the 2 rows'],
  [`${HEADER}....\n.....`, 'line 6, column 5: this row has 5 tiles'],
  [`${HEADER}....\n....\n....`, 'line 7, column 1: the header gives a height of 2'],
  ['type octile\nheight 2\nmap\n..\n..', 'the header gives no width'],
  ['type hex\nheight 1\nwidth 1\nmap\n.', 'line 1, column 6: only maps of type octile'],
  ['type octile\nheight 99999\nwidth 99999\nmap', 'line 2, column 8: the height is 99999, and the limit is 4,096'],
  ['.'.repeat(4097), 'the limit is 4,096'],
])('refuses %#, naming the place', (text, message) => {
  expect(() => parseMap(text)).toThrow(message);
});
