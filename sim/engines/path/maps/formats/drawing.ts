import { InputError } from '../../../../core/input/errors.ts';
import { MOST_CELLS_A_SIDE } from '../grid.ts';
import type { GameMap } from './format.ts';
import { errorAt, filledLines } from './text-lines.ts';
import { indentOf, legendOf, readRows, TOO_LARGE } from './tile-rows.ts';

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
