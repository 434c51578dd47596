// What the formats with one character for each cell have in common.

import { InputError, quote } from '../../../../core/input/errors.ts';
import { createGrid, type Point } from '../grid.ts';
import type { GameMap } from './format.ts';

export const TOO_LARGE = 'the limit is 4,096 × 4,096 cells';

type Tile = 'floor' | 'wall' | 'player' | 'spawn';
interface Legend {
  tiles: (Tile | undefined)[];
  hint: string;
}

export function legendOf(letters: Partial<Record<Tile, string>>, hint: string): Legend {
  const tiles: Legend['tiles'] = new Array(128).fill(undefined);
  for (const [tile, characters] of Object.entries(letters)) {
    for (const character of characters + characters.toLowerCase()) tiles[character.charCodeAt(0)] = tile as Tile;
  }
  return { tiles, hint };
}

export function indentOf({ text }: Line): number {
  return text.length - text.trimStart().length;
}

export function readRows(rows: Line[], width: number, { tiles, hint }: Legend): GameMap {
  const grid = createGrid(width, rows.length);
  const spawns: Point[] = [];
  let player: Point | null = null;
  for (const [y, row] of rows.entries()) {
    const indent = indentOf(row);
    const length = row.text.length - indent;
    for (let x = 0; x < Math.min(length, width); x++) {
      const tile = tiles[row.text.charCodeAt(indent + x)];
      if (tile === 'wall') grid.walls[y * width + x] = 1;
      else if (tile === 'spawn') spawns.push({ x, y });
      else if (tile === 'player') {
        if (player) throw errorAt(row, indent + x, `a second player; the first is on line ${rows[player.y]!.number}`);
        player = { x, y };
      } else if (!tile) {
        const character = String.fromCodePoint(row.text.codePointAt(indent + x)!);
        throw errorAt(row, indent + x, `unknown tile ${quote(character)}. ${hint}`);
      }
    }
    if (length !== width) {
      throw errorAt(
        row,
        indent + Math.min(length, width),
        `this row has ${length} tiles, but the map is ${width} wide`,
      );
    }
  }
  return { ...grid, player, spawns };
}

export interface Line {
  /** Counted from 1. */
  number: number;
  text: string;
}

/** The lines that hold anything, without their trailing spaces. */
export function filledLines(text: string): Line[] {
  if (typeof text !== 'string') throw new InputError('expected the text of a file');
  return text
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, text: line.trimEnd() }))
    .filter((line) => line.text !== '');
}

/** `index` counts characters from 0. */
export function errorAt(line: Line, index: number, message: string): InputError {
  return new InputError(`line ${line.number}, column ${index + 1}: ${message}`);
}
