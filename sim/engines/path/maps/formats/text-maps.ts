import { InputError, quote } from '../../../../core/input/errors.ts';
import { MOST_CELLS_A_SIDE } from '../grid.ts';
import type { GameMap, MapReader } from './format.ts';
import { errorAt, filledLines, indentOf, type Line, legendOf, readRows, TOO_LARGE } from './tile-rows.ts';

const PLAIN = legendOf(
  { floor: '.', wall: '#', player: 'P', spawn: 'ZS' },
  'Draw with # (wall), . (floor), P (player) and Z (spawn), or give a Tiled, LDtk or Moving AI file',
);

/** A plain drawing. Nothing marks a text as one, so it takes any text. */
export function readDrawing(text: string): GameMap {
  const lines = filledLines(text);
  if (lines.length === 0) throw new InputError('the map is empty');
  const first = lines[0]!;
  const width = first.text.length - indentOf(first);
  if (width > MOST_CELLS_A_SIDE) throw errorAt(first, MOST_CELLS_A_SIDE, `the row is too long: ${TOO_LARGE}`);
  if (lines.length > MOST_CELLS_A_SIDE) throw errorAt(lines[MOST_CELLS_A_SIDE]!, 0, `too many rows: ${TOO_LARGE}`);
  const gap = lines.find(
    (line, index) => index > 0 && line.number - lines[index - 1]!.number !== lines[1]!.number - first.number,
  );
  const map = readRows(lines, width, PLAIN);
  // With no header to give the height, a gap could as well part two maps, or stand for a row of floor.
  if (gap) throw errorAt(gap, 0, 'a blank line splits the map. Remove it, or draw the row with . and #');
  return map;
}

const MOVING_AI = legendOf(
  { floor: '.GS', wall: '@OTW' },
  'A Moving AI map has . G S for ground and @ O T W for walls',
);
const HEADER_LINE = /^\s*(type|height|width|map)(?:[\s:=]+(\S+))?$/i;

/** A `.map` of the Moving AI benchmarks, known by its header. */
export const movingAi: MapReader = {
  read(text) {
    const lines = filledLines(text);
    // Whatever stands above a header is a title or a comment.
    const header = lines.findIndex((line) => /^\s*(type|height|width)[\s:=]+\S+$/i.test(line.text));
    return header >= 0 ? parseMovingAi(lines.slice(header)) : undefined;
  },
};

function parseMovingAi(lines: Line[]): GameMap {
  const size = { width: 0, height: 0 };
  let rowsFrom = 0;
  for (const line of lines) {
    const [, word, value = ''] = HEADER_LINE.exec(line.text) ?? [];
    if (!word) break;
    rowsFrom++;
    const name = word.toLowerCase();
    if (name === 'map') break;
    const index = line.text.length - value.length;
    if (name === 'width' || name === 'height') {
      size[name] = /^\d+$/.test(value) ? Number(value) : 0;
      if (size[name] < 1) throw errorAt(line, index, `the ${name} must be a whole number above 0, not ${quote(value)}`);
      if (size[name] > MOST_CELLS_A_SIDE) throw errorAt(line, index, `the ${name} is ${value}, and ${TOO_LARGE}`);
    } else if (value.toLowerCase() !== 'octile') {
      throw errorAt(line, index, `only maps of type octile can be read, not ${quote(value)}`);
    }
  }
  const { width, height } = size;
  const last = lines.at(-1)!;
  if (!width || !height) throw errorAt(lines[rowsFrom] ?? last, 0, `the header gives no ${width ? 'height' : 'width'}`);
  const rows = lines.slice(rowsFrom);
  if (rows.length > height) {
    // A stray line among the rows is the likelier cause, and reading them finds it.
    readRows(rows.slice(0, height), width, MOVING_AI);
    throw errorAt(rows[height]!, 0, `the header gives a height of ${height}, but there are ${rows.length} rows`);
  }
  if (rows.length < height) {
    throw errorAt(
      last,
      last.text.length,
      `the map ends after ${rows.length} of the ${height} rows that its header gives`,
    );
  }
  return readRows(rows, width, MOVING_AI);
}
