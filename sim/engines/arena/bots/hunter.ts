import type { Point } from '../../path/maps/grid.ts';
import type { Zombie } from '../bodies/zombie.ts';
import type { Lanes } from '../navigation/lanes.ts';
import { PixelPaths } from '../navigation/lanes.ts';
import type { Bot, Controls } from '../world/controls.ts';
import type { Scene } from '../world/scene.ts';
import { squaredDistance, ticksIn } from '../world/units.ts';
import { Shooter } from './shooter.ts';

// Long enough not to walk into a swarm that is just round the corner.
const QUIET_SECONDS = 1;
const NODES_A_SEARCH = 6;
const ARRIVED_PX = 1e-3;

/** Kites while it has a target. Once all has been quiet for a while, it walks to the nearest zombie that it can reach. */
export class Hunter implements Bot {
  readonly #scene: Scene;
  readonly #kite: Shooter;
  readonly #lanes: Lanes;
  readonly #quietTicks: number;
  #paths: PixelPaths | undefined;
  /** The next few nodes of its way, the farthest first. */
  #nodes: Point[] = [];
  #nextSearchTick = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#kite = new Shooter(scene, { retreats: true });
    this.#lanes = scene.level.lanes(scene.player.radius);
    this.#quietTicks = this.#nextSearchTick = ticksIn(QUIET_SECONDS, scene.params.dt);
  }

  controls(tick: number): Controls {
    const { params, player, zombies } = this.#scene;
    const kiting = this.#kite.controls(tick);
    if (kiting.fire || zombies.length === 0) {
      this.#nodes.length = 0;
      this.#nextSearchTick = tick + this.#quietTicks;
    }
    if (this.#nodes.length === 0 && tick >= this.#nextSearchTick) this.#search(tick);
    while (this.#nodes.length > 0 && squaredDistance(player, this.#nodes.at(-1)!) < ARRIVED_PX * ARRIVED_PX)
      this.#nodes.pop();
    const node = this.#nodes.at(-1);
    const stride = params.player.speed * params.dt;
    if (!node || stride < ARRIVED_PX) return kiting;
    // In strides, so that the last step ends on the node.
    return { ...kiting, move: { x: (node.x - player.x) / stride, y: (node.y - player.y) / stride } };
  }

  #search(tick: number): void {
    const { params, player } = this.#scene;
    const prey = this.#nearestPrey();
    // The cap is the zombies' handicap, not the player's.
    this.#paths ??= new PixelPaths(this.#lanes, { moves: params.path.moves });
    this.#nodes = prey ? this.#paths.find(player, prey).path.slice(0, NODES_A_SEARCH).reverse() : [];
    if (this.#nodes.length <= 1) this.#nextSearchTick = tick + this.#quietTicks;
  }

  #nearestPrey(): Zombie | undefined {
    const { player, zombies } = this.#scene;
    let nearest: Zombie | undefined;
    for (const zombie of zombies) {
      zombie.locate();
      const isNearer = !nearest || squaredDistance(player, zombie) < squaredDistance(player, nearest);
      if (isNearer && this.#lanes.hasRoute(player, zombie)) nearest = zombie;
    }
    return nearest;
  }
}
