import { gunzipSync } from 'node:zlib';
import type { Film } from '../../../../sim/core/documents/film.ts';
import { framesOf, type Reel } from '../../../../sim/core/film-patch.ts';
import { InputError, messageOf } from '../../../../sim/core/input/errors.ts';
import type { Frame } from '../../../../sim/core/model/presentation.ts';
import {
  type ArenaScene,
  type ArenaSet,
  gridOf,
  UNITS_A_PIXEL,
  ZOMBIE_STATES,
} from '../../../../sim/engines/arena/film.ts';
import type { Spot } from '../../../charts/chart.ts';
import { COLORS, type Figure } from '../../../charts/figure.ts';

const MOST_SPOTS = 400;
const MOST_UNPACKED_BYTES = 64e6;
/** The painters that also make a chart of a film's last frame. */
const STILLS = new Map<string | undefined, (set: never, last: Frame) => Figure[]>([['arena', lastTickFigure]]);

/** Where each trial has a map of its own, only one trial's stuck cells can be drawn. */
function lastTickFigure(set: ArenaSet, last: Frame): Figure[] {
  const { zombies, player } = last.scene as ArenaScene;
  const tile = set.tileSize * UNITS_A_PIXEL;
  const spotAt = (x: number, y: number, color: string): Spot => ({ x: x / tile - 0.5, y: y / tile - 0.5, color });
  const stuck = zombies.filter(([, , , state]) => ZOMBIE_STATES[state] === 'stuck').slice(0, MOST_SPOTS);
  if (stuck.length === 0) return [];
  const spots = [...stuck.map(([x, y]) => spotAt(x, y, COLORS.bad)), spotAt(player.x, player.y, COLORS.main)];
  const ground = gridOf(set);
  return [
    {
      title: 'Where zombies got stuck',
      caption: 'At the end of the first trial below. To add up all trials on one map, set map.seed or map.file.',
      legend: [
        { label: 'stuck', color: COLORS.bad, shape: 'dot' },
        { label: 'player', color: COLORS.main, shape: 'dot' },
      ],
      chart: { shape: 'map', ground, size: ground, spots },
    },
  ];
}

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
