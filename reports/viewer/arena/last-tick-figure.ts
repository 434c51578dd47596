import type { Frame } from '../../../sim/core/model/presentation.ts';
import {
  type ArenaScene,
  type ArenaSet,
  gridOf,
  UNITS_A_PIXEL,
  ZOMBIE_STATES,
} from '../../../sim/engines/arena/film.ts';
import { COLORS, type Figure } from '../../charts/figure.ts';
import { mapChart, type Spot } from '../../charts/map-chart.ts';

const MOST_SPOTS = 400;

/** Where each trial has a map of its own, only one trial's stuck cells can be drawn. */
export function lastTickFigure(set: ArenaSet, last: Frame): Figure[] {
  const { zombies, player } = last.scene as ArenaScene;
  const tile = set.tileSize * UNITS_A_PIXEL;
  const spotAt = (x: number, y: number, color: string): Spot => ({ x: x / tile - 0.5, y: y / tile - 0.5, color });
  const stuck = zombies.filter(([, , , state]) => ZOMBIE_STATES[state] === 'stuck').slice(0, MOST_SPOTS);
  if (stuck.length === 0) return [];
  return [
    {
      title: 'Where zombies got stuck',
      caption: 'At the end of the first trial below. To add up all trials on one map, set map.seed or map.file.',
      legend: [
        { label: 'stuck', color: COLORS.bad, shape: 'dot' },
        { label: 'player', color: COLORS.main, shape: 'dot' },
      ],
      plot: mapChart(gridOf(set), [
        ...stuck.map(([x, y]) => spotAt(x, y, COLORS.bad)),
        spotAt(player.x, player.y, COLORS.main),
      ]),
    },
  ];
}
