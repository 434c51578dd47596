import type { StuckCause, Zombie } from '../bodies/zombie.ts';
import { HEADING_X, HEADING_Y, HELD_TICK, PROGRESS_TICK } from '../kernel/columns.ts';
import { DT, SAMPLE_TICKS, STUCK_SECONDS } from '../kernel/state.ts';
import type { Level } from '../world/level.ts';
import type { Scene } from '../world/scene.ts';
import { ticksIn } from '../world/units.ts';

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

const SAMPLE_SECONDS = 0.25;

/** Says why zombies are stuck. ../kernel/swarm/progress.ts finds those that are, four times a second. */
export class Diagnosis {
  readonly #scene: Scene;
  readonly #seesThroughShoving: boolean;

  /** Version 1 of the model took any shove into a new cell for progress. */
  constructor(scene: Scene, seesThroughShoving: boolean) {
    const { params, bodies } = scene;
    this.#scene = scene;
    this.#seesThroughShoving = seesThroughShoving;
    bodies.write(SAMPLE_TICKS, ticksIn(SAMPLE_SECONDS, params.dt));
    bodies.write(DT, params.dt);
    bodies.write(STUCK_SECONDS, params.zombies.stuckSeconds);
  }

  /** A crowd that is cut off shoves its members from cell to cell for ever, and none of those cells is on a way. */
  isOnItsWay(zombie: Zombie): boolean {
    const { player } = this.#scene;
    zombie.locate();
    player.locate();
    return !this.#seesThroughShoving || zombie.lanes.hasRoute(zombie, player);
  }

  /** The first that applies, from the map's faults to the zombie's own. */
  causeOf(zombie: Zombie, tick: number, isCrowded: boolean): StuckCause {
    const { params, level, player } = this.#scene;
    const { searchStatus, radius, lanes } = zombie;
    const isHeld = zombie.get(HELD_TICK) === tick;
    zombie.locate();
    player.locate();
    if (!lanes.hasRoute(zombie, player)) return level.lanes().hasRoute(zombie, player) ? 'tooWide' : 'unreachable';
    if (searchStatus === 'capped' || zombie.lastCappedTick >= zombie.get(PROGRESS_TICK)) return 'capped';
    if (isCrowded) return 'jammed';
    if (zombie.isSteered) {
      const isIdle = zombie.get(HEADING_X) === 0 && zombie.get(HEADING_Y) === 0;
      return isIdle ? 'idle' : isHeld ? 'pinned' : 'oscillating';
    }
    // The player can be reached, so a search that failed, or that led to the far side of a wall, was misled by the flank.
    const isFlanking = params.flank.distance > 0 && params.path.algorithm !== 'flow';
    if (isFlanking && (searchStatus === 'blocked' || searchStatus === 'unreachable')) return 'flankInWall';
    if (isFlanking && isHeld && zombie.route.left === 0) return 'flankInWall';
    return isHeld && 2 * radius >= level.tileSize ? 'tooWide' : 'oscillating';
  }
}
