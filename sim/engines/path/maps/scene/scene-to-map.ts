import { parseAmount } from '../../../../core/input/amount.ts';
import { InputError, quote } from '../../../../core/input/errors.ts';
import { listOfNames } from '../describe-level.ts';
import { type GameMap, type LevelOptions, type MapOptions, ROLES } from '../formats/format.ts';
import { TOO_LARGE } from '../formats/tile-rows.ts';
import { createGrid, MOST_CELLS_A_SIDE, type Point } from '../grid.ts';
import { cellOf, NUDGE, paint, stampOf } from './canvas.ts';
import { doubtsOf, judgeOf } from './judge.ts';
import type { Scene, Thing } from './scene.ts';
import { type Box, stretch } from './shapes.ts';
import { eachPlacement, Survey } from './survey.ts';
import { ThinWalls } from './thin-walls.ts';
import { folded, Words } from './words.ts';

type Spell = (option: keyof LevelOptions) => string;

/** Turns a level into a grid of walls with its marks, and an account of how. */
export function sceneToMap(scene: Scene, options: MapOptions): GameMap {
  const { editor, name, levels, tileSize, bounds } = scene;
  const { spell = (option) => option } = options;
  const cellSize = parseAmount(spell('cellSize'), options.cellSize ?? tileSize, 1, 2 ** 20);
  // Before any layer is unpacked.
  if (bounds) sizeInCells(bounds, cellSize, spell);
  const words = new Words(options);
  const survey = new Survey(scene, words);
  const names = Object.fromEntries([...survey.names].map(([by, own]) => [by, [...own]]));
  const unknown = checkNames(scene, survey, names, words, options, spell);

  const box = extentOf(scene, survey);
  const grid = createGrid(...sizeInCells(box, cellSize, spell));
  const origin = { x: box.left, y: box.top };
  const { player: players, spawns } = survey.marks;
  const marks = [...players, ...spawns].map(({ x, y }) => ({
    x: (x - origin.x) / cellSize,
    y: (y - origin.y) / cellSize,
  }));
  const thinWalls = options.isFirstReading ? undefined : new ThinWalls(grid, marks);
  for (const layer of options.isStrict ? scene.layers : survey.solidLayers) {
    const [judge, doubts] = [judgeOf(layer, words), doubtsOf(layer, words)];
    const stampsOf = (thing: Thing) => {
      const verdict = judge(thing);
      const doubted = options.isStrict ? doubts(thing, verdict).map(({ shape }) => shape) : [];
      return [...(verdict?.solids ?? []), ...doubted].map((shape) => stampOf(shape, cellSize));
    };
    eachPlacement(layer, stampsOf, (stamps, left, top) => {
      const [x, y] = [(left - origin.x) / cellSize, (top - origin.y) / cellSize];
      for (const stamp of stamps) {
        paint(grid, stamp, x, y);
        thinWalls?.add(stamp, x, y);
      }
    });
  }
  const cells = thinWalls?.placeMarks() ?? marks.map(cellOf);
  const { from, to = players[0] && cells[0] } = options.ends?.(grid) ?? {};
  thinWalls?.close(from ? [from] : cells, to);
  const onGrid = ({ x, y }: Point) => ({ x: Math.min(x, grid.width - 1), y: Math.min(y, grid.height - 1) });
  const warnings = [...unknown];
  if (!grid.walls.includes(1)) warnings.push('no cell is a wall, so the level is an open field');
  if (players.length > 1) warnings.push(`${players.length} things could be the player; ${players[0]!.title} is taken`);
  return {
    ...grid,
    player: players[0] ? onGrid(cells[0]!) : null,
    spawns: cells.slice(players.length).map(onGrid),
    level: {
      ...{ editor, name, levels, tileSize, cellSize, origin, taken: survey.taken, names, unknown, warnings },
      ...(survey.doubtful.size > 0 && { doubtful: [...survey.doubtful] }),
      spawnNames: spawns.map(({ title }) => title),
      otherPlayers: cells.slice(1, players.length),
    },
  };
}

/** Refuses a level in which no wall is named, or none of the names given for a role. Tells of each name that is idle. */
function checkNames(
  { defined = [] }: Scene,
  survey: Survey,
  names: Record<string, string[]>,
  words: Words,
  options: MapOptions,
  spell: Spell,
) {
  const offered = [...Object.values(names).flat(), ...defined];
  const known = new Set([...offered, ...survey.taken.map(({ name }) => name)].map(folded));
  const asLabels = [offered.map((name) => ({ by: '', name, holds: true }))];
  return ROLES.flatMap((role) => {
    const given = options[role];
    const isFound =
      survey.taken.some((taken) => taken.role === role) ||
      (role === 'walls' ? words.find(role, asLabels) : options.mayLackMarks);
    if (!isFound && (given || role === 'walls')) {
      const cause = given
        ? `${spell(role)} finds nothing called ${given.map(quote).join(' or ')}.`
        : `nothing is called collides, collidable, collision, solid, wall or obstacle. Name what blocks with ${spell(role)}.`;
      throw new InputError(`${cause} ${listOfNames(names)}`);
    }
    const idle = (given ?? []).filter((name) => !known.has(folded(name)));
    return idle.map((name) => `${spell(role)} finds nothing called ${quote(name)}`);
  });
}

/** The map's own size, or all that is drawn on an infinite one, grown by whole tiles to hold every mark. */
function extentOf({ bounds, tileSize }: Scene, { drawn, marks }: Survey): Box {
  const before = (px: number) => Math.floor(px / tileSize + NUDGE) * tileSize;
  const after = (px: number) => Math.ceil(px / tileSize - NUDGE) * tileSize + 0;
  const box = bounds
    ? { ...bounds }
    : { left: before(drawn.left), top: before(drawn.top), right: after(drawn.right), bottom: after(drawn.bottom) };
  for (const { x, y } of [...marks.player.slice(0, 1), ...marks.spawns]) {
    const isInside = x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    if (!isInside) stretch(box, before(x), before(y), before(x) + tileSize, before(y) + tileSize);
  }
  if (!(box.left < box.right && box.top < box.bottom)) throw new InputError('the level is empty');
  return box;
}

function sizeInCells({ left, top, right, bottom }: Box, cellSize: number, spell: Spell): [number, number] {
  const [width, height] = [right - left, bottom - top].map((px) => Math.ceil(px / cellSize)) as [number, number];
  if (Math.max(width, height) <= MOST_CELLS_A_SIDE) return [width, height];
  const least = Math.ceil(Math.max(right - left, bottom - top) / MOST_CELLS_A_SIDE);
  const size = `${width} × ${height} cells of ${cellSize} px`;
  throw new InputError(`the level spans ${size}, and ${TOO_LARGE}. It fits with a ${spell('cellSize')} of ${least}`);
}
