import { gunzipSync } from 'node:zlib';
import type { Film } from '../../sim/core/documents/film.ts';
import { framesOf, type Reel } from '../../sim/core/film-patch.ts';
import { InputError, messageOf } from '../../sim/core/input/errors.ts';
import type { Frame } from '../../sim/core/model/presentation.ts';
import type { Figure } from '../charts/figure.ts';
import { lastTickFigure } from './arena/last-tick-figure.ts';

const MOST_UNPACKED_BYTES = 64e6;

/** The painters that also make a chart of a film's last frame. */
const STILLS = new Map<string | undefined, (set: never, last: Frame) => Figure[]>([['arena', lastTickFigure]]);

export function stillOf({ painter, packed }: Film): Figure[] {
  const draw = STILLS.get(painter);
  if (!draw) return [];
  try {
    const reel: Reel = JSON.parse(
      String(gunzipSync(Buffer.from(packed, 'base64'), { maxOutputLength: MOST_UNPACKED_BYTES })),
    );
    return draw(reel.set as never, framesOf(reel).at(-1)!);
  } catch (error) {
    throw new InputError(`the result is damaged at presentation.footage: ${messageOf(error)}`);
  }
}
