// Each generator makes a fixed number of passes and never retries, so generation ends whatever the parameters.

import type { Random } from '../../../core/random/random.ts';
import { createGrid, type Grid } from '../../path/maps/grid.ts';
import type { GameMap } from '../../path/maps/parse-map.ts';
import type { ArenaParams } from '../params.ts';

const GENERATORS = { scatter, rooms, caves };
const LEAST_ROOM_TILES = 3;
const DOOR_TILES = 2;
const CAVE_BLURS = 3;
// Three blurs multiply a height by 9³, which must stay within 16 bits.
const CAVE_NOISE_BITS = 6;

/** A random map, with the player in a clearing at its centre that has room for a body `bodyTiles` wide. */
export function generateMap(params: ArenaParams['map'], bodyTiles: number, random: Random): GameMap {
  const { width, height, walls } = createGrid(params.width, params.height);
  GENERATORS[params.generator]({ width, height, walls }, params.density, random);
  const player = { x: width >> 1, y: height >> 1 };
  for (let y = Math.max(player.y - bodyTiles, 0); y <= Math.min(player.y + bodyTiles, height - 1); y++) {
    walls.fill(0, y * width + Math.max(player.x - bodyTiles, 0), y * width + Math.min(player.x + bodyTiles + 1, width));
  }
  return { width, height, walls, player, spawns: [] };
}

function scatter({ walls }: Grid, density: number, random: Random): void {
  const threshold = density * 0x1_0000_0000;
  for (let cell = 0; cell < walls.length; cell++) walls[cell] = Number(random.uint32() < threshold);
}

/** Splits rooms in two by a wall with a door, oldest first, until there is enough wall or no room is big enough. */
function rooms({ width, height, walls }: Grid, density: number, random: Random): void {
  const queue = [{ corner: 0, across: width, down: height }];
  let wallsLeft = density * walls.length;
  for (const { corner, across, down } of queue) {
    if (wallsLeft <= 0) break;
    const upright = across >= down;
    const [span, length] = upright ? [across, down] : [down, across];
    if (span <= 2 * LEAST_ROOM_TILES || length <= DOOR_TILES) continue;
    const [spanStep, lengthStep] = upright ? [1, width] : [width, 1];
    const cut = random.int(LEAST_ROOM_TILES, span - LEAST_ROOM_TILES - 1);
    const door = random.int(0, length - DOOR_TILES);
    for (let along = 0; along < length; along++) {
      if (along < door || along >= door + DOOR_TILES) walls[corner + cut * spanStep + along * lengthStep] = 1;
    }
    wallsLeft -= length - DOOR_TILES;
    const room = (from: number, size: number) => {
      return { corner: corner + from * spanStep, across: upright ? size : across, down: upright ? down : size };
    };
    queue.push(room(0, cut), room(cut + 1, span - cut - 1));
  }
}

/** Blurs noise into hills, and turns the lowest ground into rock. */
function caves({ width, height, walls }: Grid, density: number, random: Random): void {
  let ground: Uint16Array = new Uint16Array(walls.length).map(() => random.uint32() >>> (32 - CAVE_NOISE_BITS));
  for (let pass = 0; pass < CAVE_BLURS; pass++) ground = blur(blur(ground, width, height), height, width);
  const rockBelow = ground.toSorted()[Math.floor(density * walls.length)]!;
  for (let cell = 0; cell < walls.length; cell++) walls[cell] = ground[cell]! < rockBelow ? 1 : 0;
}

/** Adds to each cell its two neighbours in the row, wrapping round, and swaps rows with columns. */
function blur(ground: Uint16Array, width: number, height: number): Uint16Array {
  const blurred = new Uint16Array(ground.length);
  for (let y = 0; y < height; y++) {
    const row = y * width;
    for (let x = 0; x < width; x++) {
      blurred[x * height + y] = ground[row + ((x || width) - 1)]! + ground[row + x]! + ground[row + ((x + 1) % width)]!;
    }
  }
  return blurred;
}
