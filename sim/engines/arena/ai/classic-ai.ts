import type { SearchStatus } from '../../path/search.ts';
import type { Zombie } from '../bodies/zombie.ts';
import { CLASSIC, GAIT, NODE_TOLERANCE } from '../kernel/state.ts';
import { PlanningAi } from './ai.ts';

/**
 * The zombie of many a first game, weaknesses included: it plans as if it were a point, takes full strides past its
 * nodes, and walks straight at the player whenever it has no path. It walks by ../kernel/swarm/classic.ts.
 */
export class ClassicAi extends PlanningAi {
  readonly #planner = this.plannerOn(this.scene.level.lanes());
  readonly #usesFlow = this.scene.params.path.algorithm === 'flow';
  // A round's zombies spawn together, so they also search together.
  #nextSearchTick = 0;

  beginRound(tick: number): void {
    const { params, bodies } = this.scene;
    bodies.write(GAIT, CLASSIC);
    bodies.write(NODE_TOLERANCE, params.path.nodeTolerance);
    this.#nextSearchTick = tick;
  }

  plan(tick: number): number {
    this.growFields();
    if (tick >= this.#nextSearchTick) {
      this.#nextSearchTick = tick + this.repathTicks;
      for (const zombie of this.scene.zombies) this.#search(zombie, tick);
    }
    return this.nextPlanTick(tick, this.#nextSearchTick);
  }

  /** For its flanking point, which is offset from the player. It skips the first node: the cell that it stands in. */
  #search(zombie: Zombie, tick: number): void {
    const { player } = this.scene;
    zombie.locate();
    zombie.searchStatus = this.#usesFlow
      ? this.#readField(zombie)
      : this.#planner.search(zombie, zombie, player.x + zombie.flankX, player.y + zombie.flankY, 1);
    if (zombie.searchStatus === 'capped') zombie.lastCappedTick = tick;
  }

  #readField(zombie: Zombie): SearchStatus {
    const { route } = zombie;
    route.clear();
    const status = this.#planner.readField(zombie, this.scene.player);
    if (route.left > 0) route.dropNode();
    return status;
  }
}
