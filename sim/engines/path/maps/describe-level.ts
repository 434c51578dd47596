// How a level was read, in words.

import { quote } from '../../../core/input/errors.ts';
import { formatCount } from '../../../core/text/numbers.ts';
import type { LevelReading, Taken } from './formats/format.ts';

const MOST_LISTED_NAMES = 30;

export function quotedNames(names: readonly string[]): string {
  const rest = names.length > MOST_LISTED_NAMES ? ` and ${names.length - MOST_LISTED_NAMES} more` : '';
  return names.slice(0, MOST_LISTED_NAMES).map(quote).join(', ') + rest;
}

export function listOfNames(names: LevelReading['names']): string {
  const lines = Object.entries(names).map(([by, own]) => `\n  ${by}: ${quotedNames(own)}`);
  return lines.length > 0 ? `The level has these names:${lines.join('')}` : 'The level has no names at all.';
}

/** A sentence on the grid, and one for each role. */
export function describeLevel(
  level: Omit<LevelReading, 'names' | 'spawnNames' | 'otherPlayers' | 'unknown'>,
): string[] {
  const { editor, name, levels = [], tileSize, cellSize, origin, taken, doubtful = [] } = level;
  const which = name === undefined ? '' : ` ${quote(name)}${levels.length > 1 ? `, one of ${levels.length}` : ''}`;
  const cells = cellSize === tileSize ? '' : ` and cells of ${cellSize} px`;
  const corner = origin.x || origin.y ? ` The cell 0,0 begins at ${origin.x},${origin.y} px.` : '';
  const roles = Object.entries({ walls: 'Walls', player: 'Player', spawns: 'Spawns', nothing: 'Not walls' });
  return [
    `${editor} level${which}, with tiles of ${tileSize} px${cells}.${corner}`,
    ...roles.flatMap(([role, title]) => {
      const own = taken.filter((item) => item.role === role).map(phraseOf);
      const rest = own.length > MOST_LISTED_NAMES ? '; and more' : '';
      if (own.length === 0) return role === 'nothing' ? [] : [`${title}: none.`];
      return [`${title}: ${own.slice(0, MOST_LISTED_NAMES).join('; ')}${rest}.`];
    }),
    ...(doubtful.length > 0 ? [`Not taken for walls: ${quotedNames(doubtful)}.`] : []),
  ];
}

function phraseOf({ by, name, layer, count, noun }: Taken): string {
  const things = formatCount(count, noun, `${noun.replace(/y$/, 'ie')}s`);
  if (by === 'layer' && name === layer) return `${things} of the layer ${quote(layer)}`;
  const reason =
    by === noun
      ? `named ${quote(name)}`
      : by === 'tile shapes'
        ? 'with collision shapes'
        : `by the ${by} ${quote(name)}`;
  return `${things} ${reason} in ${quote(layer)}`;
}
