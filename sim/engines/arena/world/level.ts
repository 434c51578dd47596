import type { GameMap } from '../../path/maps/parse-map.ts';
import { bodyTiles, Lanes } from '../navigation/lanes.ts';

// A run tallies at most this many different places.
const MOST_PATCHES = 250_000;

/** A map and what is worked out from it on first use. It holds no state of play, so trials may share one. */
export class Level {
  readonly map: GameMap;
  readonly tileSize: number;
  readonly #lanes = new Map<number, Lanes>();

  constructor(map: GameMap, tileSize: number) {
    this.map = map;
    this.tileSize = tileSize;
  }

  /** Stuck zombies are counted by cell; on a map with too many floor cells, by square patches this many cells wide. */
  get patchCells(): number {
    const { width, height } = this.map;
    let side = 1;
    if (this.lanes().regions.floor.length <= MOST_PATCHES) return side;
    while (Math.ceil(width / side) * Math.ceil(height / side) > MOST_PATCHES) side++;
    return side;
  }

  /** For a body of this radius; by default, for one that fits in a tile. */
  lanes(radius = this.tileSize / 2): Lanes {
    const size = bodyTiles(radius, this.tileSize);
    if (!this.#lanes.has(size)) this.#lanes.set(size, new Lanes(this.map, this.tileSize, size));
    return this.#lanes.get(size)!;
  }
}
