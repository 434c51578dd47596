import { at, InputError, quote } from '../../core/input/errors.ts';
import { createRandom, type Random } from '../../core/random/random.ts';
import { NO_CELL } from '../path/flood.ts';
import { isWall } from '../path/maps/grid.ts';
import type { ZombieKind } from './bodies/zombie.ts';
import type { Cast } from './cast.ts';
import { MOST_BODY_TILES, MOST_TICKS } from './limits.ts';
import { checkGenerated, inCells, readMap, widthAdvice } from './map-file.ts';
import { bodyTiles } from './navigation/lanes.ts';
import type { ArenaParams } from './params.ts';
import { generateMap } from './world/generate-map.ts';
import { Level } from './world/level.ts';
import { ticksIn } from './world/units.ts';

/** What all trials of one set of parameters share. */
export interface ArenaSetup {
  readonly params: ArenaParams;
  readonly kinds: readonly ZombieKind[];
  /** The level of every trial, or null when each generates its own. */
  readonly fixedLevel: Level | null;
  /** Default: the built-in AIs and bots. */
  readonly cast?: Cast;
  /** Play version 1 of the model, with its outcomes and its diagnosis. */
  readonly isVersion1?: boolean;
}

/**
 * Refuses parameters that cannot be played. `mapText` is the text of the map, if it is not to be generated, and `files`
 * holds those that it names.
 */
export function prepareArena(
  given: ArenaParams,
  mapText?: string,
  files: Record<string, string> = {},
  earlierVersion?: string,
): ArenaSetup {
  const map = mapText === undefined ? undefined : readMap(given.map, mapText, files, earlierVersion);
  const params = map ? inCells(given, map) : given;
  const kinds = kindsOf(params.zombies);
  checkLimits(params, kinds);
  if (!map) {
    checkGenerated(params.map);
    checkGenerator(params, kinds);
    const { seed } = params.map;
    return {
      params,
      kinds,
      fixedLevel: seed === null ? null : generateLevel(params, kinds, createRandom('map', seed)),
    };
  }
  return at(params.map.file ?? 'map', () => {
    const fixedLevel = new Level(map, params.map.tileSize);
    const advice = map.level && widthAdvice(given);
    checkRoom(fixedLevel, 'the player', params.player.radius, 'player', advice);
    for (const { radius } of kinds) checkRoom(fixedLevel, 'a zombie', radius, 'spawns', advice);
    return { params, kinds, fixedLevel };
  });
}

export function generateLevel(params: ArenaParams, kinds: readonly ZombieKind[], random: Random): Level {
  return new Level(generateMap(params.map, widestBodyTiles(params, kinds), random), params.map.tileSize);
}

function kindsOf({ kinds, health, speed, radius, damage }: ArenaParams['zombies']): ZombieKind[] {
  const listed: typeof kinds = kinds.length > 0 ? kinds : [{ name: 'zombie', share: 1, fromRound: 1 }];
  // Frozen, since users' AIs can reach them and all trials share them.
  return listed.map((kind) =>
    Object.freeze({
      ...kind,
      health: kind.health ?? health,
      speed: kind.speed ?? speed,
      radius: kind.radius ?? radius,
      damage: kind.damage ?? damage,
    }),
  );
}

function widestBodyTiles({ player, map }: ArenaParams, kinds: readonly ZombieKind[]): number {
  return bodyTiles(Math.max(player.radius, ...kinds.map(({ radius }) => radius)), map.tileSize);
}

function checkLimits(params: ArenaParams, kinds: readonly ZombieKind[]): void {
  if (ticksIn(params.seconds, params.dt) > MOST_TICKS) {
    throw new InputError('a scenario would pass the limit of 100,000,000 ticks: lower seconds or raise dt');
  }
  if (widestBodyTiles(params, kinds) > MOST_BODY_TILES) {
    throw new InputError(
      `a body may be at most ${MOST_BODY_TILES} tiles wide: lower its radius or raise map.${params.map.cellSize ? 'cellSize' : 'tileSize'}`,
    );
  }
  if (!kinds.some(({ fromRound }) => fromRound === 1)) throw new InputError('zombies.kinds needs a kind for round 1');
  const twice = params.weapons.find(
    ({ name }, index) => params.weapons.findIndex((other) => other.name === name) < index,
  );
  if (twice) throw new InputError(`two weapons are named ${quote(twice.name)}`);
}

function checkGenerator(params: ArenaParams, kinds: readonly ZombieKind[]): void {
  const { width, height, density } = params.map;
  if (density === 1) throw new InputError('map.density 1 is all wall and leaves no room for anyone: set it below 1');
  const tiles = widestBodyTiles(params, kinds);
  if (Math.min(width, height) < tiles || Math.max(width, height) === tiles) {
    throw new InputError(
      `a map of ${width} × ${height} tiles has no room for a player and a zombie that need ${tiles} × ${tiles} each`,
    );
  }
}

function checkRoom(level: Level, who: string, radius: number, marks: 'player' | 'spawns', advice?: string): void {
  const lanes = level.lanes(radius);
  const { walls } = lanes.grid;
  const needs = `${who} of radius ${radius}, which needs ${lanes.size} × ${lanes.size} clear tiles${advice ? `: ${advice}` : ''}`;
  if (walls.indexOf(0) === walls.lastIndexOf(0)) throw new InputError(`the map has no room to move for ${needs}`);
  for (const { x, y } of [level.map[marks] ?? []].flat()) {
    const stand = lanes.standOver((x + 0.5) * level.tileSize, (y + 0.5) * level.tileSize);
    if (level.map.level && isWall(level.map, x, y)) {
      throw new InputError(`the mark at ${x},${y} is in a wall. Check map.walls, or set a smaller map.cellSize`);
    }
    if (stand === NO_CELL) throw new InputError(`the mark at ${x},${y} has no room for ${needs}`);
  }
}
