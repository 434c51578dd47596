import type { StuckCause, Zombie } from '../bodies/zombie.ts';
import type { Level } from '../world/level.ts';

/** What became of some zombies: each is entered once, when it dies or when the scenario is summed up. */
export class Scorecard {
  entered = 0;
  withRoute = 0;
  arrived = 0;
  stuckCauses: StuckCause[] = [];
  stuckCells: string[] = [];
  readonly #level: Level;

  constructor(level: Level) {
    this.#level = level;
  }

  enter({ hadRoute, hasTouchedPlayer, stuckCause, x, y }: Zombie): void {
    this.entered++;
    if (hadRoute || hasTouchedPlayer) this.withRoute++;
    if (hasTouchedPlayer) this.arrived++;
    if (!stuckCause) return;
    const side = this.#level.patchCells;
    const [column, row] = [x, y].map((px) => Math.floor(px / (side * this.#level.tileSize)) * side);
    this.stuckCauses.push(stuckCause);
    this.stuckCells.push(`${column},${row}`);
  }

  /** A copy that also holds these zombies. */
  with(zombies: readonly Zombie[]): Scorecard {
    const total = new Scorecard(this.#level);
    total.entered = this.entered;
    total.withRoute = this.withRoute;
    total.arrived = this.arrived;
    total.stuckCauses = [...this.stuckCauses];
    total.stuckCells = [...this.stuckCells];
    for (const zombie of zombies) total.enter(zombie);
    return total;
  }
}
