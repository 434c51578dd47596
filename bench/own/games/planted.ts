// Games with one bug each, on which the search is measured.
import type { Game } from '../../../sim/game/game.ts';
import combination from './planted/combination.ts';
import forge from './planted/forge.ts';
import maze from './planted/maze.ts';
import poison from './planted/poison.ts';
import shop from './planted/shop.ts';
import towers from './planted/towers.ts';
import undo from './planted/undo.ts';

export interface Planted {
  /** Its file in planted/ has its name. */
  model: { name: string; game: Game };
  about: string;
  /** All of a state that has a bearing on the bug, for the breadth-first search. */
  // biome-ignore lint/suspicious/noExplicitAny: each game has a state of its own
  keyOf(state: any): string;
}

export const PLANTED: Planted[] = [
  { model: maze, about: 'A key, a door and pits', keyOf: ({ x, y, hasKey }) => `${x} ${y} ${hasKey}` },
  { model: combination, about: '20 right buttons of 6', keyOf: ({ right }) => `${right}` },
  { model: forge, about: 'Needs luck, 8 times in a row', keyOf: ({ level, isHot }) => `${level} ${isHot}` },
  { model: shop, about: 'No `observe`', keyOf: ({ bag }) => JSON.stringify(bag) },
  { model: towers, about: 'A class, which throws', keyOf: String },
  { model: undo, about: 'A private state and no `observe`', keyOf: String },
  { model: poison, about: 'Shallow, among 14 moves', keyOf: JSON.stringify },
];
