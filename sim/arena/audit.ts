import type { Grid } from '../path/grid.ts';
import type { Body } from './walls.ts';

const ROUNDING_PX = 1e-6;

/** Watches every tick for what must never happen. It shares no code with the collision that it checks. */
export class Audit {
  minHealth = Infinity;
  /** Ticks that a body spent inside a wall or off the map, summed over all bodies. */
  wallOverlaps = 0;
  readonly #grid: Grid;
  readonly #tilesPerPx: number;

  constructor(grid: Grid, tileSize: number) {
    this.#grid = grid;
    this.#tilesPerPx = 1 / tileSize;
  }

  check(player: Body & { health: number }, zombies: readonly Body[]): void {
    this.minHealth = Math.min(this.minHealth, player.health);
    if (this.#isInWall(player.x, player.y, player.radius)) this.wallOverlaps++;
    for (let index = 0; index < zombies.length; index++) {
      const { x, y, radius } = zombies[index]!;
      if (this.#isInWall(x, y, radius)) this.wallOverlaps++;
    }
  }

  #isInWall(xPx: number, yPx: number, radiusPx: number): boolean {
    const { width, height, walls } = this.#grid;
    const x = xPx * this.#tilesPerPx;
    const y = yPx * this.#tilesPerPx;
    const radius = (radiusPx - ROUNDING_PX) * this.#tilesPerPx;
    if (!(x > radius && y > radius && x + radius < width && y + radius < height)) return true;
    const left = (x - radius) | 0;
    const right = (x + radius) | 0;
    const top = (y - radius) | 0;
    const bottom = (y + radius) | 0;
    // A body no wider than a tile can only reach the tiles under the corners of its box.
    const above = walls[top * width + left]! | walls[top * width + right]!;
    if (radius <= 0.5 && (above | walls[bottom * width + left]! | walls[bottom * width + right]!) === 0) return false;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (walls[row * width + column] === 0) continue;
        const across = x - Math.min(Math.max(x, column), column + 1);
        const down = y - Math.min(Math.max(y, row), row + 1);
        if (across * across + down * down < radius * radius) return true;
      }
    }
    return false;
  }
}
