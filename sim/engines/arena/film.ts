// The arena before a camera. Lengths are whole quarters of a pixel, so that most changes between frames are tiny.

import type { Camera, Frame } from '../../core/model/presentation.ts';
import type { Grid, Point } from '../path/maps/grid.ts';
import type { Zombie, ZombieView } from './bodies/zombie.ts';
import type { ArenaOutcome, World } from './world/world.ts';

export const UNITS_A_PIXEL = 4;
export const UNITS_A_RADIAN = 100;
/** `steered` is by a user's AI that gives no path. */
export const ZOMBIE_STATES = ['following', 'fallback', 'stuck', 'steered'] as const;

const MOST_BODIES = 10_000;
const MOST_PATHS = 300;
const MOST_CORNERS = 40;
const TRACER_PX = 12;

export interface ArenaSet {
  width: number;
  height: number;
  tileSize: number;
  /** Six cells to a character, as the low bits of its code less that of `0`. */
  walls: string;
}

export type ZombieShot = [
  x: number,
  y: number,
  radius: number,
  state: number,
  healthPercent: number,
  path: number[] | null,
];

export interface ArenaScene {
  player: { x: number; y: number; radius: number; aim: number; isAlive: boolean; hasFirstWeapon: boolean };
  zombies: ZombieShot[];
  /** From tail to tip. */
  bullets: [number, number, number, number][];
}

export function filmWorld(world: World, camera: Camera): ArenaOutcome {
  const { map, params } = world;
  const set: ArenaSet = { width: map.width, height: map.height, tileSize: params.map.tileSize, walls: packWalls(map) };
  camera.stage({ painter: 'arena', set, stepSeconds: params.dt });
  for (; !world.isOver; world.step()) if (camera.wants(world.tick)) camera.shoot(frameOf(world));
  camera.shoot(frameOf(world));
  return world.outcome();
}

const isPathUnknown = (zombie: ZombieView): boolean => (zombie as Zombie).isSteered && !(zombie as Zombie).toldPath;
const stateOf = (zombie: ZombieView) => (!zombie.stuckCause && isPathUnknown(zombie) ? 'steered' : zombie.state);
const units = (px: number): number => Math.round(px * UNITS_A_PIXEL);

export function frameOf({
  tick,
  player,
  zombies,
  bullets,
  params,
  round,
  kills,
}: World): Frame & { scene: ArenaScene } {
  const inState = ZOMBIE_STATES.map((state) => [
    state,
    zombies.filter((zombie) => stateOf(zombie) === state).length,
  ]).filter(([state, count]) => state !== 'steered' || count !== 0);
  return {
    step: tick,
    values: {
      health: player.health,
      weapon: player.weapon.name,
      magazine: player.isReloading ? 'reloading' : `${player.magazine} / ${player.weapon.magazine}`,
      coins: player.coins,
      kills,
      round: `${round} / ${params.rounds}`,
      ...Object.fromEntries(inState),
    },
    scene: {
      player: {
        x: units(player.x),
        y: units(player.y),
        radius: units(player.radius),
        aim: Math.round(player.aimAngle * UNITS_A_RADIAN),
        isAlive: player.health > 0,
        hasFirstWeapon: player.weapon.name === params.weapons[0]!.name,
      },
      zombies: zombies
        .slice(0, MOST_BODIES)
        .map((zombie, index) => [
          units(zombie.x),
          units(zombie.y),
          units(zombie.radius),
          ZOMBIE_STATES.indexOf(stateOf(zombie)),
          Math.floor((100 * zombie.health) / zombie.fullHealth),
          index < MOST_PATHS && !isPathUnknown(zombie) ? cornersOf(zombie.path) : null,
        ]),
      bullets: bullets.map(({ x, y, directionX, directionY }) => [
        units(x - directionX * TRACER_PX),
        units(y - directionY * TRACER_PX),
        units(x),
        units(y),
      ]),
    },
  };
}

/** The next corners of a path, as x, y, x, y. They are listed from the far end, which stays put as the zombie walks. */
function cornersOf(path: Point[]): number[] {
  const corners: number[] = [];
  for (let index = 0; index < path.length && corners.length < 2 * MOST_CORNERS; index++) {
    const [before, { x, y }, after] = [path[index - 1], path[index]!, path[index + 1]];
    if (!before || !after || x - before.x !== after.x - x || y - before.y !== after.y - y)
      corners.unshift(units(x), units(y));
  }
  return corners;
}

const CELLS_A_CHARACTER = 6;
const FIRST_CODE = 48;

function packWalls({ walls }: Grid): string {
  const codes = new Uint8Array(Math.ceil(walls.length / CELLS_A_CHARACTER));
  for (let cell = 0; cell < walls.length; cell++)
    codes[Math.floor(cell / CELLS_A_CHARACTER)]! |= Number(walls[cell] !== 0) << (cell % CELLS_A_CHARACTER);
  return new TextDecoder().decode(codes.map((code) => code + FIRST_CODE));
}

export function gridOf({ width, height, walls }: ArenaSet): Grid {
  const wallAt = (cell: number) =>
    ((walls.charCodeAt(Math.floor(cell / CELLS_A_CHARACTER)) - FIRST_CODE) >> (cell % CELLS_A_CHARACTER)) & 1;
  return { width, height, walls: new Uint8Array(width * height).map((_, cell) => wallAt(cell)) };
}
