import type { Point } from '../../path/maps/grid.ts';
import { STEP_X, STEP_Y } from '../../path/moves.ts';
import type { Zombie } from '../bodies/zombie.ts';
import { NOBODY, X, Y } from '../kernel/columns.ts';
import { LOOK_TICK, REACTION_TICKS, RETREATS, SEEN_RETREAT, SEEN_ZOMBIE, SIGHT_PX, TARGET } from '../kernel/state.ts';
import { MOST_TICKS } from '../limits.ts';
import type { Weapon } from '../params.ts';
import type { Bot, Controls } from '../world/controls.ts';
import type { Scene } from '../world/scene.ts';
import { distanceBetween, ticksIn } from '../world/units.ts';

const HEADINGS: Point[] = STEP_X.map((x, direction) => {
  const scale = direction < 4 ? 1 : Math.SQRT1_2;
  return { x: x * scale, y: STEP_Y[direction]! * scale };
});

/** Fires at the nearest zombie in sight. It decides anew after each reaction time, and tracks its target in between. */
export class Shooter implements Bot {
  readonly #scene: Scene;
  readonly #reactionTicks: number;
  readonly #aim = { x: 0, y: 0 };
  readonly #controls: Controls = {
    move: undefined,
    aim: undefined,
    fire: false,
    reload: false,
    cast: false,
    buy: undefined,
  };
  #target: Zombie | null = null;

  constructor(scene: Scene, { retreats }: { retreats: boolean }) {
    this.#scene = scene;
    this.#reactionTicks = ticksIn(scene.params.player.reactionSeconds, scene.params.dt);
    scene.bodies.write(REACTION_TICKS, this.#reactionTicks);
    scene.bodies.write(RETREATS, retreats ? 1 : 0);
  }

  controls(tick: number): Controls {
    const controls = this.#controls;
    const { player, zombies } = this.#scene;
    controls.cast = false;
    controls.buy = undefined;
    if (tick % this.#reactionTicks === 0) this.#decide(tick);
    const target = this.#target;
    controls.fire = target !== null && target.health > 0;
    controls.aim = controls.fire ? this.#aim : undefined;
    controls.reload = player.magazine === 0 || zombies.length === 0;
    if (target && controls.fire) {
      this.#aim.x = target.get(X) - player.x;
      this.#aim.y = target.get(Y) - player.y;
    }
    return controls;
  }

  holdsUntil(tick: number): number {
    const { bodies, player, zombies } = this.#scene;
    const { fire } = this.#controls;
    const nextDecision = tick - (tick % this.#reactionTicks) + this.#reactionTicks;
    bodies.write(TARGET, fire ? this.#target!.address : 0);
    bodies.write(LOOK_TICK, nextDecision);
    bodies.write(SIGHT_PX, player.weapon.range);
    if ((player.magazine === 0 || zombies.length === 0) && player.canReload) return tick + 1;
    // With no spell to cast and nothing to buy, a decision changes nothing unless it sees something new.
    // A revival can come at any tick, and may bring mana.
    const nextChoice = player.mana !== null || player.revivesLeft > 0 || this.#upgrade() ? nextDecision : MOST_TICKS;
    return fire ? Math.min(nextChoice, player.readyTick) : nextChoice;
  }

  #decide(tick: number): void {
    const { params, bodies, player, zombies } = this.#scene;
    const { spell } = params;
    // The kernel may have looked already.
    if (bodies.read(LOOK_TICK) <= tick) {
      bodies.write(SIGHT_PX, player.weapon.range);
      bodies.kernel.look(tick);
    }
    const nearest = bodies.read(SEEN_ZOMBIE);
    const direction = bodies.read(SEEN_RETREAT);
    const target = nearest === NOBODY ? null : zombies[nearest]!;
    this.#target = target;
    this.#controls.move = direction < 0 ? undefined : HEADINGS[direction];
    this.#controls.buy = this.#upgrade()?.name;
    if (target && player.mana !== null && player.mana >= spell.cost) {
      target.locate();
      this.#controls.cast = distanceBetween(player, target) <= spell.radius;
    }
  }

  /** The next weapon in the list, if the player can pay for it. */
  #upgrade(): Weapon | undefined {
    const { params, player } = this.#scene;
    for (let next = 1; next < params.weapons.length; next++) {
      const weapon = params.weapons[next]!;
      if (params.weapons[next - 1] === player.weapon) return player.canAfford(weapon) ? weapon : undefined;
    }
    return undefined;
  }
}
