import { InputError } from '../../../core/input/errors.ts';
import { type GameMap, LEVEL_OPTIONS, type MapOptions, type MapReader } from './formats/format.ts';
import { ldtk } from './formats/ldtk.ts';
import { movingAi, readDrawing } from './formats/text-maps.ts';
import { tiled } from './formats/tiled/tiled.ts';

export type { GameMap, MapOptions };

/** Every format that can be known by its content. Tiled takes all the JSON that LDtk leaves. */
const READERS: readonly MapReader[] = [ldtk, tiled, movingAi];

/** Reads a map in any known format, or else as a drawing: `#` for walls, `.` for floor, `P` the player and `Z` a spawn. */
export function parseMap(text: string, options: MapOptions = {}): GameMap {
  const map = firstAnswer((reader) => reader.read(text, options)) ?? readDrawing(text);
  const idle = LEVEL_OPTIONS.find((option) => options[option] !== undefined);
  if (map.level || !idle) return map;
  throw new InputError(`${options.spell?.(idle) ?? idle} is for Tiled and LDtk levels, and this is a plain grid`);
}

/**
 * The other files that `parseMap` needs, such as tilesets. These may name more, so put their texts in `options.files`
 * and ask again, until the list holds nothing new.
 */
export function filesOfMap(text: string, options: MapOptions = {}): string[] {
  return firstAnswer((reader) => reader.files?.(text, options)) ?? [];
}

function firstAnswer<Answer>(ask: (reader: MapReader) => Answer | undefined): Answer | undefined {
  for (const reader of READERS) {
    const answer = ask(reader);
    if (answer) return answer;
  }
  return undefined;
}
