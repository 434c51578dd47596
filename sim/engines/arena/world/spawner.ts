import type { Random } from '../../../core/random/random.ts';
import type { Point } from '../../path/maps/grid.ts';
import type { Bodies } from '../bodies/bodies.ts';
import { Zombie } from '../bodies/zombie.ts';
import { MOST_SPEED, MOST_ZOMBIES } from '../limits.ts';
import type { Lanes } from '../navigation/lanes.ts';
import type { ArenaSetup } from '../setup.ts';
import type { Level } from './level.ts';
import { squaredDistance } from './units.ts';

const MOST_TRIES = 16;
const MOST_GROWTH = 1e9;
// Turning by the golden angle spreads any number of flanking points evenly round the player.
const GOLDEN_COSINE = -0.7373688780783197;
const GOLDEN_SINE = 0.6754902942615238;

/** Where the player starts: at the map's mark, or else anywhere in its largest region. */
export function playerStart(level: Level, radius: number, random: Random): Point {
  const lanes = level.lanes(radius);
  const { player } = level.map;
  return player ? placeAtMark(lanes, player) : lanes.centreOf(random.pick(lanes.largestRegion));
}

function placeAtMark(lanes: Lanes, { x, y }: Point): Point {
  return lanes.centreOf(lanes.standOver((x + 0.5) * lanes.tileSize, (y + 0.5) * lanes.tileSize));
}

/** `factor` once for each round after the first, kept finite and above 0. */
function growthBy(factor: number, round: number): number {
  let growth = 1;
  for (let past = 1; past < round; past++) growth = Math.min(Math.max(growth * factor, 1 / MOST_GROWTH), MOST_GROWTH);
  return growth;
}

/** Makes the zombies of each round. */
export class Spawner {
  readonly #setup: ArenaSetup;
  readonly #level: Level;
  readonly #bodies: Bodies;
  readonly #random: Random;
  #spawned = 0;

  constructor(setup: ArenaSetup, level: Level, bodies: Bodies, random: Random) {
    this.#setup = setup;
    this.#level = level;
    this.#bodies = bodies;
    this.#random = random;
  }

  spawnRound(round: number, tick: number, player: Point): Zombie[] {
    const { zombies, growth, flank, dt } = this.#setup.params;
    const kinds = this.#setup.kinds.filter(({ fromRound }) => fromRound <= round);
    const shares = kinds.map(({ share }) => share);
    const count = Math.min(Math.round(zombies.count * growthBy(growth.count, round)), MOST_ZOMBIES);
    const healthFactor = growthBy(growth.health, round);
    const speedFactor = growthBy(growth.speed, round);
    const spawned: Zombie[] = [];
    this.#bodies.beginRound(count);
    let side = this.#anyDirection();
    for (let index = 0; index < count; index++) {
      const kind = this.#random.weightedPick(kinds, shares);
      const lanes = this.#level.lanes(kind.radius);
      const speed = Math.min(kind.speed * speedFactor, MOST_SPEED);
      const spawn = { id: this.#spawned++, kind, lanes, place: this.#place(lanes, player), speed, tick };
      const zombie = new Zombie(this.#bodies, index, spawn, dt);
      zombie.health = zombie.fullHealth = kind.health * healthFactor;
      zombie.flankX = side.x * flank.distance;
      zombie.flankY = side.y * flank.distance;
      zombie.hadRoute = lanes.hasRoute(zombie, player);
      spawned.push(zombie);
      side = { x: side.x * GOLDEN_COSINE - side.y * GOLDEN_SINE, y: side.x * GOLDEN_SINE + side.y * GOLDEN_COSINE };
    }
    return spawned;
  }

  /** At one of the map's marks; or else at the first of a few tries that is far enough, or the farthest of them. */
  #place(lanes: Lanes, player: Point): Point {
    const { spawns } = this.#level.map;
    if (spawns.length > 0) return placeAtMark(lanes, this.#random.pick(spawns));
    const { spawnDistance } = this.#setup.params.zombies;
    let farthest = player;
    let most = -1;
    for (let tries = 0; tries < MOST_TRIES && most < spawnDistance * spawnDistance; tries++) {
      const place = lanes.centreOf(this.#random.pick(lanes.regions.floor));
      const squared = squaredDistance(place, player);
      if (squared <= most) continue;
      farthest = place;
      most = squared;
    }
    return farthest;
  }

  #anyDirection(): Point {
    const x = this.#random.normal();
    const y = this.#random.normal();
    const length = Math.sqrt(x * x + y * y);
    return length > 0 ? { x: x / length, y: y / length } : { x: 1, y: 0 };
  }
}
