import { NO_CELL } from '../../path/flood.ts';
import type { Point } from '../../path/maps/grid.ts';
import type { Zombie } from '../bodies/zombie.ts';
import { HAS_WHOLE_PATH, HELD_TICK } from '../kernel/columns.ts';
import { BENCH_BYTES, BENCHES, BUCKET_COUNT, BUCKETS, CUTS_CORNERS, GAIT, ROBUST, SPACING } from '../kernel/state.ts';
import { distanceBetween } from '../world/units.ts';
import { PlanningAi } from './ai.ts';

// A flanking point that cannot be used is drawn in towards the player, by these shares of its offset.
const FLANK_SHARES = [1, 0.75, 0.5, 0.25];

function bucketsFor(crowd: number): number {
  return 4 << (32 - Math.clz32(crowd));
}

/** The classic zombie with each of its failures mended. It walks by ../kernel/swarm/robust.ts and ../kernel/swarm/crowd.ts. */
export class RobustAi extends PlanningAi {
  #largestCrowd = 0;

  beginRound(tick: number): void {
    const { params, bodies, zombies } = this.scene;
    bodies.write(GAIT, ROBUST);
    bodies.write(CUTS_CORNERS, params.path.moves === 4 ? 0 : 1);
    bodies.write(SPACING, params.zombies.spacing);
    bodies.write(BUCKETS, bodies.allocate(4 * bucketsFor(Math.max(this.#largestCrowd, zombies.length))));
    bodies.write(BENCHES, bodies.allocate(BENCH_BYTES * (zombies.length + 1)));
    for (const [index, zombie] of zombies.entries()) {
      zombie.nextSearchTick = tick + Math.floor((index * this.repathTicks) / zombies.length);
    }
  }

  plan(tick: number): number {
    const { bodies, zombies } = this.scene;
    this.growFields();
    // Zombies that run out of path may search out of turn, but only so many in a tick.
    let earlySearches = Math.ceil(zombies.length / this.repathTicks);
    let nextSearchTick = tick + this.repathTicks;
    for (let index = 0; index < zombies.length; index++) {
      const zombie = zombies[index]!;
      if (tick >= zombie.nextSearchTick) {
        zombie.nextSearchTick = tick + this.repathTicks;
        this.#replan(zombie, tick);
      } else if (!zombie.hasWholePath && zombie.route.left === 0 && earlySearches-- > 0) {
        this.#plan(zombie, tick);
      }
      nextSearchTick = Math.min(nextSearchTick, zombie.nextSearchTick);
    }
    this.#largestCrowd = Math.max(this.#largestCrowd, zombies.length);
    bodies.write(BUCKET_COUNT, bucketsFor(this.#largestCrowd));
    return this.nextPlanTick(tick, nextSearchTick);
  }

  /** One that has passed its last node and is walking freely at the player is not sent back to that node. */
  #replan(zombie: Zombie, tick: number): void {
    const { route } = zombie;
    const nodesBefore = route.left;
    const wasOnLastLeg = nodesBefore === 0 && zombie.hasWholePath && zombie.get(HELD_TICK) < tick - 1;
    this.#plan(zombie, tick);
    if (wasOnLastLeg && zombie.hasWholePath && route.left === 1 && zombie.searchStatus === 'found') route.dropNode();
  }

  #plan(zombie: Zombie, tick: number): void {
    zombie.locate();
    if (!this.#readField(zombie, tick)) this.#search(zombie, tick);
    zombie.set(HAS_WHOLE_PATH, zombie.hasWholePath ? 1 : 0);
  }

  /** Returns whether the shared field is to lead it. */
  #readField(zombie: Zombie, tick: number): boolean {
    const { route, lanes } = zombie;
    const usesFlow = this.scene.params.path.algorithm === 'flow';
    if (!usesFlow && !zombie.followsField) return false;
    const status = this.plannerOn(lanes).readField(zombie, this.scene.player);
    // The field may lead to where the player was. From the end of it, a search of its own takes over.
    zombie.followsField = status === 'capped' || (status === 'found' && route.left > 1);
    zombie.hasWholePath = status !== 'found' || route.left <= 1;
    if (!usesFlow && !zombie.followsField) return false;
    zombie.searchStatus = status;
    if (status === 'capped') zombie.lastCappedTick = tick;
    return true;
  }

  #search(zombie: Zombie, tick: number): void {
    const { lanes } = zombie;
    const { player } = this.scene;
    const planner = this.plannerOn(lanes);
    const start = lanes.standOver(zombie.x, zombie.y);
    const region = lanes.regionOf(zombie);
    const goal = lanes.standOver(player.x, player.y, region);
    const flank = goal === NO_CELL ? null : this.#flankingPoint(zombie, region);
    const target = flank ?? (goal === NO_CELL ? player : lanes.centreOf(goal));
    zombie.searchStatus = planner.search(
      zombie,
      start === NO_CELL ? zombie : lanes.centreOf(start),
      target.x,
      target.y,
    );
    zombie.hasWholePath = !flank;
    if (zombie.searchStatus !== 'capped') return;
    // A partial path alone would end in the first dead end. It serves until the shared field has grown this far.
    zombie.lastCappedTick = tick;
    zombie.followsField = goal !== NO_CELL;
    zombie.hasWholePath = true;
    if (zombie.followsField) planner.field.aimAt(goal);
    // The field leads to the player, so from its end the same search for the flank would only be capped again.
    zombie.closingOn = { x: player.x, y: player.y };
  }

  /** A point that it can reach and from which it sees the player; null once it is time to close in. */
  #flankingPoint(zombie: Zombie, region: number): Point | null {
    const { player, bodies, params } = this.scene;
    const { lanes, flankX, flankY } = zombie;
    const { distance } = params.flank;
    const nearPx = distance + lanes.tileSize;
    if (zombie.closingOn && distanceBetween(zombie.closingOn, player) <= nearPx) return null;
    zombie.closingOn = null;
    const isAtPlayer = distanceBetween(zombie, player) <= zombie.radius + player.radius;
    for (const share of distance > 0 && !isAtPlayer ? FLANK_SHARES : []) {
      const x = player.x + share * flankX;
      const y = player.y + share * flankY;
      const offset = share * distance;
      if (lanes.regionAt(x, y) !== region) continue;
      if (bodies.kernel.rayLength(player.x, player.y, flankX / distance, flankY / distance, offset) < offset) continue;
      if (distanceBetween(zombie, { x, y }) > lanes.tileSize + zombie.radius) return { x, y };
      break;
    }
    zombie.closingOn = { x: player.x, y: player.y };
    return null;
  }
}
