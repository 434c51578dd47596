import { at, InputError, quote } from '../../core/input/errors.ts';
import { unknownName } from '../../core/input/unknown-name.ts';
import { checkOnGrid, type Grid, type Point } from './maps/grid.ts';
import { ALGORITHMS, type Algorithm } from './search.ts';

/** A point, or `3,4`, `3, 4` or `(3,4)`, which must be on the grid. */
export function parseCell(name: string, given: Point | string, grid: Grid): Point {
  const text = typeof given === 'string' ? given : `${given?.x},${given?.y}`;
  const match = /^[\s([]*(-?\d+)(?:\s*,\s*|\s+)(-?\d+)[\s)\]]*$/.exec(text);
  if (!match) throw new InputError(`${name} must be a column and a row, such as 3,4, not ${quote(text)}`);
  const cell = { x: Number(match[1]), y: Number(match[2]) };
  at(name, () => checkOnGrid(grid, cell.x, cell.y));
  return cell;
}

export function parseAlgorithm(text: string): Algorithm {
  const name = text.trim().toLowerCase().replace('a*', 'astar');
  const algorithm = ALGORITHMS.find((known) => known === name);
  if (!algorithm) throw unknownName('algorithm', text, ALGORITHMS);
  return algorithm;
}
