import { InputError, quote } from '../../../../core/input/errors.ts';
import type { PathResult } from '../../pathfinder.ts';
import { checkGrid, type Grid, type Point } from '../grid.ts';
import { errorAt, filledLines, type Line } from './tile-rows.ts';

export interface RecordedQuery {
  /** Its line in the file, from 1. */
  line: number;
  from: Point;
  to: Point;
  /** The optimal length. Moving AI files give 0 for a pair with no route. */
  length: number;
}

interface Field {
  text: string;
  index: number;
}

const NUMBER_NAMES = ['map width', 'map height', 'start x', 'start y', 'goal x', 'goal y', 'length'];
const COLUMNS = `bucket, map, ${NUMBER_NAMES.join(', ')}`;
// The files round lengths to as few as two decimals.
const LENGTH_TOLERANCE = 0.011;

/** Reads a Moving AI `.scen` file, and checks that its queries belong on `grid`. The map column is not used. */
export function parseQueryFile(text: string, grid: Grid): RecordedQuery[] {
  checkGrid(grid);
  const lines = filledLines(text).filter((line) => !/^\s*(#|\/\/|[\s,;]*$)/.test(line.text));
  const version = lines.findIndex((line) => /^[\s"]*version\b/i.test(line.text));
  // Above the version line, only what looks like a query is one: the rest is a title.
  const rows = lines.filter((line, index) => (index < version ? isQuery(line) : !isHeading(line)));
  if (rows.length === 0) throw new InputError(`there are no queries. Each line needs: ${COLUMNS}`);
  return rows.map((line) => parseQuery(line, grid));
}

/** Whether a search's answer agrees with the length that a query file records. */
export function matchesRecord(
  { from, to, length }: Omit<RecordedQuery, 'line'>,
  { status, cost }: Pick<PathResult, 'status' | 'cost'>,
): boolean {
  if (status === 'found') return Math.abs(cost! - length) <= LENGTH_TOLERANCE;
  return length === 0 && (from.x !== to.x || from.y !== to.y) && status !== 'capped';
}

function isHeading({ text }: Line): boolean {
  return /^[\s"]*(version|bucket)\b/i.test(text);
}

function isQuery(line: Line): boolean {
  return fieldsOf(line).filter(({ text }) => /^\d/.test(text)).length >= NUMBER_NAMES.length;
}

function fieldsOf({ text }: Line): Field[] {
  // Where commas do not part the fields, one in a number is a decimal comma.
  const commas = text.split(',').length - 1;
  const field = commas >= NUMBER_NAMES.length ? /[^\s,"]+/g : /[^\s;|"]+/g;
  return Array.from(text.matchAll(field), (match) => ({ text: match[0], index: match.index }));
}

function parseQuery(line: Line, { width, height }: Grid): RecordedQuery {
  const all = fieldsOf(line);
  if (all.length < NUMBER_NAMES.length + 2) {
    throw errorAt(line, line.text.length, `found ${all.length} of the 9 fields of a query: ${COLUMNS}`);
  }
  // Counted from the right, because the name of the map may hold spaces.
  const fields = all.slice(-NUMBER_NAMES.length);
  const numbers = fields.map(({ text, index }, column) => {
    const isLength = column === NUMBER_NAMES.length - 1;
    if ((isLength ? /^\d+([.,]\d*)?(e[+-]?\d{1,2})?$/i : /^-?\d+(\.0*)?$/).test(text))
      return Number(text.replace(',', '.'));
    throw errorAt(
      line,
      index,
      `the ${NUMBER_NAMES[column]} must be a ${isLength ? '' : 'whole '}number, not ${quote(text)}`,
    );
  });
  const [mapWidth, mapHeight, fromX, fromY, toX, toY, length] = numbers;
  if (mapWidth !== width || mapHeight !== height) {
    throw errorAt(
      line,
      fields[0]!.index,
      `this query is for a map of ${mapWidth} × ${mapHeight}, not ${width} × ${height}`,
    );
  }
  for (let column = 2; column < 6; column++) {
    const side = column % 2 === 0 ? width : height;
    if (numbers[column]! >= 0 && numbers[column]! < side) continue;
    const message = `${NUMBER_NAMES[column]} ${numbers[column]} is off the map, where it runs from 0 to ${side - 1}`;
    throw errorAt(line, fields[column]!.index, message);
  }
  if (!Number.isFinite(length)) throw errorAt(line, fields[6]!.index, 'the length is too large');
  return { line: line.number, from: { x: fromX!, y: fromY! }, to: { x: toX!, y: toY! }, length: length! };
}
