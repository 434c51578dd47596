import type { SearchStatus } from '../../path/search.ts';
import { FALLBACK_STEPS } from '../kernel/state.ts';
import type { Lanes } from '../navigation/lanes.ts';
import { Planner } from '../navigation/planner.ts';
import type { Scene } from '../world/scene.ts';
import { ticksIn } from '../world/units.ts';

/** How the zombies of one scenario move. */
export interface Ai {
  /** Steps taken with no path; null if the AI does not say. */
  readonly fallbackSteps: number | null;
  /** The round's zombies have just spawned. */
  beginRound(tick: number): void;
  /** Readies the zombies for the kernel to walk, and returns the tick at which to do so again. */
  plan(tick: number): number;
  /** Told of each search that users' code makes. Returns whether it was the AI's own, and so was counted. */
  countSearch?(iterations: number, status: SearchStatus): boolean;
}

/** An AI whose zombies walk the routes of a planner. */
export abstract class PlanningAi implements Ai {
  protected readonly scene: Scene;
  protected readonly repathTicks: number;
  readonly #planners: Planner[] = [];

  constructor(scene: Scene) {
    this.scene = scene;
    this.repathTicks = ticksIn(scene.params.path.repathSeconds, scene.params.dt);
  }

  get fallbackSteps(): number {
    return this.scene.bodies.read(FALLBACK_STEPS);
  }

  abstract beginRound(tick: number): void;
  abstract plan(tick: number): number;

  /** Call first in each plan. */
  protected growFields(): void {
    for (let index = 0; index < this.#planners.length; index++) this.#planners[index]!.field.beginTick();
  }

  /** A field that is growing does so in every tick. */
  protected nextPlanTick(tick: number, nextSearchTick: number): number {
    return this.#planners.some(({ field }) => field.isGrowing) ? tick + 1 : nextSearchTick;
  }

  protected plannerOn(lanes: Lanes): Planner {
    const known = this.#planners.find((planner) => planner.lanes === lanes);
    if (!known) this.#planners.push(new Planner(lanes, this.scene.params, this.scene.ledger));
    return known ?? this.#planners.at(-1)!;
  }
}
