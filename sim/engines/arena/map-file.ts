// The arena's side of a map file. A Tiled or LDtk level names other files, and has pixels of its own.
import { at, InputError } from '../../core/input/errors.ts';
import { quotedNames } from '../path/maps/describe-level.ts';
import { LEVEL_OPTIONS } from '../path/maps/formats/format.ts';
import type { Point } from '../path/maps/grid.ts';
import { filesOfMap, type GameMap, type MapOptions, parseMap } from '../path/maps/parse-map.ts';
import { findRegions } from './navigation/regions.ts';
import type { ArenaParams } from './params.ts';

type Files = Readonly<Record<string, string>>;
type MapParams = ArenaParams['map'];

const MOST_TILE_PX = 1024;

function optionsOf({ file, walls, notWalls, player, spawns, level, cellSize }: MapParams, files: Files): MapOptions {
  return {
    file: file ?? undefined,
    files,
    walls,
    notWalls,
    player,
    spawns,
    level,
    cellSize,
    spell: (name) => `map.${name}`,
  };
}

export function mapTextOf({ file }: MapParams, files: Files): string | undefined {
  return file !== null && Object.hasOwn(files, file) ? files[file] : undefined;
}

/** The map to play. A level whose routes hang on a guess about its walls is refused. */
export function readMap(params: MapParams, text: string, files: Files, earlierVersion?: string): GameMap {
  const options = { ...optionsOf(params, files), isFirstReading: earlierVersion !== undefined };
  return at(params.file ?? 'map', () => {
    const map = parseMap(text, options);
    if (!map.level || earlierVersion !== undefined) return map;
    const { unknown, doubtful } = map.level;
    if (unknown[0]) throw new InputError(unknown[0]);
    if (!doubtful || !losesRoute(map, parseMap(text, { ...options, isStrict: true }))) return map;
    throw new InputError(
      `a spawn has no route if what is marked ${quotedNames(doubtful)} blocks. Name what does with map.walls, and what does not with map.notWalls`,
    );
  });
}

function losesRoute(map: GameMap, stricter: GameMap): boolean {
  const [before, after] = [map, stricter].map(({ player, spawns, ...grid }) => {
    const { labels } = findRegions(grid);
    const regionAt = ({ x, y }: Point) => labels[y * grid.width + x];
    return spawns.filter((spawn) => player && regionAt(player) && regionAt(spawn) === regionAt(player)).length;
  });
  return after! < before!;
}

/** A generated map has no use for what picks from a level. */
export function checkGenerated(map: MapParams): void {
  const idle = LEVEL_OPTIONS.find((option) => map[option] !== undefined);
  if (idle) throw new InputError(`map.${idle} is for Tiled and LDtk levels: set map.file too`);
}

export function mapFiles({ map }: ArenaParams, files: Files = {}): string[] {
  const text = mapTextOf(map, files);
  const named = text === undefined ? [] : at(map.file!, () => filesOfMap(text, optionsOf(map, files)));
  return map.file === null ? [] : [map.file, ...named];
}

/** Undefined unless the map is a level. */
export function levelOf(
  { map }: ArenaParams,
  files: Files,
  text = mapTextOf(map, files),
  earlierVersion?: string,
): GameMap['level'] {
  // Only levels are XML or JSON, and a large plain grid is not worth reading for nothing.
  if (text === undefined || !/^\s*[<{]/.test(text)) return undefined;
  const options = { ...optionsOf(map, files), isFirstReading: earlierVersion !== undefined };
  return at(map.file ?? 'map', () => parseMap(text, options)).level;
}

/** `map.tileSize` scales a level. The engine knows only cells, so it is given the side of a cell under that name. */
export function inCells(params: ArenaParams, { level }: GameMap): ArenaParams {
  if (!level) return params;
  const { tileSize } = params.map;
  const cellPx = (level.cellSize * tileSize) / level.tileSize;
  if (Number.isInteger(cellPx) && cellPx <= MOST_TILE_PX)
    return { ...params, map: { ...params.map, tileSize: cellPx } };
  throw new InputError(
    `map.tileSize ${tileSize} scales a map.cellSize of ${level.cellSize} to ${cellPx.toFixed(2)} px, which must be a whole number up to 1,024`,
  );
}

/** Undefined if the widest body fits in one of the level's tiles. */
export function widthAdvice({ map, player, zombies }: ArenaParams): string | undefined {
  const radii =
    zombies.kinds.length > 0 ? zombies.kinds.map(({ radius = zombies.radius }) => radius) : [zombies.radius];
  const widthPx = 2 * Math.max(player.radius, ...radii);
  if (widthPx <= map.tileSize) return undefined;
  const scale = Math.ceil(widthPx / map.tileSize) * map.tileSize;
  return `bodies up to ${widthPx} px wide are too wide for a gap of one ${map.tileSize} px tile. Lower player.radius and zombies.radius to ${map.tileSize / 2}, or scale the level up with map.tileSize=${scale}`;
}

export function levelWarnings(params: ArenaParams, files: Files): string[] {
  const level = levelOf(params, files);
  if (!level) return [];
  const unmarked = (['player', 'spawns'] as const).filter((role) => !level.taken.some((taken) => taken.role === role));
  return [
    ...level.warnings,
    ...unmarked.map(
      (role) => `the level marks no ${role}, so places are drawn at random. Name its own with map.${role}`,
    ),
    ...[widthAdvice(params) ?? []].flat(),
  ];
}
