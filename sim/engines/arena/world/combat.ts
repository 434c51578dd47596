import type { Random } from '../../../core/random/random.ts';
import { Bullets } from '../bodies/bullets.ts';
import type { Zombie } from '../bodies/zombie.ts';
import { IS_DEAD, NOBODY } from '../kernel/columns.ts';
import {
  BITE_TICKS,
  FIRST_TOUCH_TICK,
  HAS_DEAD,
  IS_EVENTFUL,
  MOST_CLOSING_PX,
  MOST_REACH_PX,
  SPACING,
} from '../kernel/state.ts';
import type { Scene } from './scene.ts';
import { squaredDistance, ticksIn } from './units.ts';

/** All the harm that the player and the zombies do to each other. The kernel finds who touches whom. */
export class Combat {
  readonly bullets: Bullets;
  kills = 0;
  firstContactTick: number | null = null;
  readonly #scene: Scene;
  readonly #aimRandom: Random;

  constructor(scene: Scene) {
    const { params, bodies, random } = scene;
    this.bullets = new Bullets(bodies, params.dt);
    this.#scene = scene;
    this.#aimRandom = random.substream('bots');
    bodies.write(BITE_TICKS, ticksIn(params.zombies.biteSeconds, params.dt));
  }

  /** Tells the kernel how soon these zombies could reach the player, so that it need not look for bites until then. */
  beginRound(): void {
    const { params, bodies, player, zombies } = this.#scene;
    let [mostRadius, mostSpeed] = [0, 0];
    for (const { radius, speed } of zombies) {
      mostRadius = Math.max(mostRadius, radius);
      mostSpeed = Math.max(mostSpeed, speed);
    }
    bodies.write(FIRST_TOUCH_TICK, 0);
    bodies.write(MOST_REACH_PX, mostRadius + player.radius);
    // Besides both strides, a crowd may shove a zombie by its radius.
    bodies.write(
      MOST_CLOSING_PX,
      (mostSpeed + params.player.speed) * params.dt + (bodies.read(SPACING) > 0 ? mostRadius : 0),
    );
  }

  shoot(): void {
    const { player } = this.#scene;
    if (player.fire()) this.bullets.add(player, this.#aimRandom);
  }

  blast(): void {
    const { params, bodies, player, zombies } = this.#scene;
    const { radius } = params.spell;
    const damage = player.cast();
    bodies.write(IS_EVENTFUL, 1);
    for (const zombie of damage > 0 ? zombies : []) {
      zombie.locate();
      if (squaredDistance(zombie, player) <= radius * radius) this.#hit(zombie, damage);
    }
  }

  land(bullet: number, zombie: number): void {
    const { damage } = this.bullets.remove(bullet);
    if (zombie !== NOBODY) this.#hit(this.#scene.zombies[zombie]!, damage);
  }

  bite(zombie: Zombie, tick: number): void {
    this.firstContactTick ??= tick;
    this.#scene.player.hurt(zombie.kind.damage);
    this.#scene.bodies.write(IS_EVENTFUL, 1);
  }

  #hit(zombie: Zombie, damage: number): void {
    const { params, world, bodies, player } = this.#scene;
    zombie.health = world.menu.isOn('oneHitKill') ? 0 : Math.max(0, zombie.health - damage);
    if (zombie.health > 0) return;
    zombie.set(IS_DEAD, 1);
    bodies.write(HAS_DEAD, 1);
    this.kills++;
    player.coins += params.coinsPerKill;
  }
}
