import * as fc from 'fast-check';
import { isOnGrid, isWall, type Point } from '../../sim/engines/path/maps/grid.ts';
import { filesOfMap, type GameMap, parseMap } from '../../sim/engines/path/maps/parse-map.ts';
import { findPath } from '../../sim/engines/path/pathfinder.ts';
import { defineProps } from '../define-props.ts';
import { ensure, ensureEqual } from './ensure.ts';
import {
  BLOCK,
  DIAGONALLY,
  FLOOR,
  isSolidAt,
  isSolidBetween,
  mayBeWall,
  type PlainLevel,
  TILE_PX,
  WEDGE,
} from './references/level.ts';
import { ENCODINGS, type Form, LEVEL_FILE, saveLevel } from './references/save-level.ts';

// The odd fractions keep edges off the centres of cells, where two right answers may differ in rounding.
const px = (least: number, most: number, fraction: number) =>
  fc.integer({ min: least, max: most }).map((whole) => whole + fraction);
const place = { x: px(-20, 120, 0.1371), y: px(-20, 120, 0.2913) };
const gid = fc
  .tuple(fc.constantFrom(FLOOR, FLOOR, BLOCK, WEDGE), fc.nat(7))
  .map(([tile, flips]) => tile + flips * DIAGONALLY);
const anyLevel = fc.record({
  rows: fc.integer({ min: 1, max: 6 }).chain((width) => {
    return fc.array(fc.array(gid, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 6 });
  }),
  walls: fc.array(
    fc.record({
      form: fc.constantFrom(...(['rectangle', 'ellipse', 'capsule', 'triangle', 'hook', 'line', 'tile'] as const)),
      ...place,
      width: fc.oneof(px(0, 3, 0.4719), px(1, 90, 0.0719)),
      height: fc.oneof(px(0, 3, 0.4437), px(1, 90, 0.0437)),
      rotation: fc.oneof(fc.constantFrom(0, 90, 180), fc.integer({ min: -360, max: 360 })),
    }),
    { maxLength: 3 },
  ),
  player: fc.record(place),
  spawns: fc.array(fc.record(place), { maxLength: 2 }),
});
const anyForm: fc.Arbitrary<Form> = fc.record({
  syntax: fc.constantFrom('xml', 'json'),
  encoding: fc.constantFrom(...ENCODINGS),
  isInfinite: fc.boolean(),
  hasOwnTileset: fc.boolean(),
  hasTemplates: fc.boolean(),
  offset: fc.constantFrom(0, 24, -7),
});
const cellSize = fc.constantFrom(16, 8, 4, 5);

/** With only the files that it asks for. */
function read(saved: Record<string, string>, cellSize: number): GameMap {
  const options = { file: LEVEL_FILE, files: {} as Record<string, string>, cellSize };
  // A map names templates, and those name tilesets.
  for (let round = 0; round < 2; round++) {
    for (const path of filesOfMap(saved[LEVEL_FILE]!, options)) options.files[path] = saved[path]!;
  }
  return parseMap(saved[LEVEL_FILE]!, options);
}

function centreOf({ level }: GameMap, { x, y }: Point): Point {
  const { origin, cellSize } = level!;
  return { x: origin.x + (x + 0.5) * cellSize, y: origin.y + (y + 0.5) * cellSize };
}

function cellsOf({ width, walls }: GameMap): Point[] {
  return Array.from(walls, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
}

function ensureClear(level: PlainLevel, from: Point, to: Point): void {
  ensure(
    !isSolidBetween(level, from, to, 0.4),
    () => `a shape lies between ${from.x},${from.y} and ${to.x},${to.y} px`,
  );
}

export const levelProperties = defineProps({
  'levels: one level saved in any two forms gives one grid': fc.property(
    anyLevel,
    anyForm,
    anyForm,
    cellSize,
    (level, first, second, cellSize) => {
      // An infinite map grows to hold shapes that a finite one cuts off.
      const isInfinite = level.walls.length > 0 ? first.isInfinite : second.isInfinite;
      const [one, other] = [first, { ...second, isInfinite }].map((form) => {
        const map = read(saveLevel(level, form), cellSize);
        return { ...map, level: map.level!.origin };
      });
      ensureEqual('map', other, one);
    },
  ),

  'levels: a wall is a cell whose centre is covered or that lies by a shape, and each mark is by its cell': fc.property(
    anyLevel,
    anyForm,
    cellSize,
    (level, form, cellSize) => {
      const map = read(saveLevel(level, form), cellSize);
      const { origin } = map.level!;
      for (const cell of cellsOf(map)) {
        const centre = centreOf(map, cell);
        const isRight = isWall(map, cell.x, cell.y) ? mayBeWall(level, centre, cellSize) : !isSolidAt(level, centre);
        ensure(isRight, () => `the cell ${cell.x},${cell.y} is wrong`);
      }
      const marks = [level.player, ...level.spawns];
      for (const [index, cell] of [map.player!, ...map.spawns].entries()) {
        const [mark, centre] = [marks[index]!, centreOf(map, cell)];
        const isNear = Math.max(Math.abs(mark.x - centre.x), Math.abs(mark.y - centre.y)) < cellSize;
        ensure(isNear, () => `the mark at ${mark.x},${mark.y} px is in the cell ${cell.x},${cell.y}`);
      }
      const corners = [
        { x: 0, y: 0 },
        { x: level.rows[0]!.length * TILE_PX - 1, y: level.rows.length * TILE_PX - 1 },
      ];
      for (const { x, y } of [...marks, ...corners]) {
        const isOn = isOnGrid(map, Math.floor((x - origin.x) / cellSize), Math.floor((y - origin.y) / cellSize));
        ensure(isOn, () => `${x},${y} px is off the grid`);
      }
    },
  ),

  'levels: no route crosses a solid shape': fc.property(
    anyLevel,
    anyForm,
    fc.constantFrom(16, 16, 11),
    (level, form, cellSize) => {
      const map = read(saveLevel(level, form), cellSize);
      const marks = [level.player, ...level.spawns];
      for (const [index, cell] of [map.player!, ...map.spawns].entries()) {
        if (!isWall(map, cell.x, cell.y)) ensureClear(level, marks[index]!, centreOf(map, cell));
      }
      for (const spawn of map.spawns) {
        const route = findPath(map, spawn, map.player!).path.map((cell) => centreOf(map, cell));
        for (const [index, to] of route.slice(1).entries()) ensureClear(level, route[index]!, to);
      }
      // And every step that any other route could take.
      for (const { x, y } of cellsOf(map)) {
        for (const to of [{ x: x + 1, y }, ...[x - 1, x, x + 1].map((column) => ({ x: column, y: y + 1 }))]) {
          const isShut = [x, to.x].some((column) => isWall(map, column, y) || isWall(map, column, to.y));
          if (!isShut) ensureClear(level, centreOf(map, { x, y }), centreOf(map, to));
        }
      }
    },
  ),
});
