import { InputError } from '../../../core/input/errors.ts';
import type { World } from '../world/world.ts';
import type { BodyView } from './body.ts';

/**
 * Refuses a change that users' code makes to the bodies. Their fields are copies of the kernel's, so a write would be
 * lost, or take effect by halves. Setters or proxies would catch it sooner, but slow every read and could not be cloned.
 */
export class BodyGuard {
  readonly #world: World;
  readonly #culprit: string;
  readonly #numbers: number[] = [];
  readonly #others: unknown[] = [];
  #numberCount = 0;
  #otherCount = 0;
  #isChecking = false;

  constructor(world: World, culprit: string) {
    this.#world = world;
    this.#culprit = culprit;
  }

  /** Call before users' code runs. */
  remember(): void {
    this.#visit(false);
  }

  /** Call after it. */
  check(): void {
    this.#visit(true);
  }

  #visit(isChecking: boolean): void {
    const { player, zombies, bullets } = this.#world;
    this.#isChecking = isChecking;
    this.#numberCount = this.#otherCount = 0;
    this.#body(player, 'player');
    this.#number(player.coins, 'player', 'coins');
    this.#number(player.revivesLeft, 'player', 'revivesLeft');
    this.#number(player.magazine, 'player', 'magazine');
    this.#other(player.weapon, 'player', 'weapon');
    this.#number(zombies.length, 'world', 'zombies');
    for (const zombie of zombies) {
      this.#other(zombie, 'world', 'zombies');
      this.#body(zombie, 'zombie');
      this.#number(zombie.id, 'zombie', 'id');
      this.#number(zombie.speed, 'zombie', 'speed');
      this.#number(zombie.health, 'zombie', 'health');
      this.#number(zombie.fullHealth, 'zombie', 'fullHealth');
      this.#other(zombie.kind, 'zombie', 'kind');
      this.#other(zombie.stuckCause, 'zombie', 'stuckCause');
      this.#other(zombie.hasTouchedPlayer, 'zombie', 'hasTouchedPlayer');
    }
    this.#number(bullets.length, 'world', 'bullets');
    for (const bullet of bullets) {
      this.#other(bullet, 'world', 'bullets');
      this.#number(bullet.x, 'bullet', 'x');
      this.#number(bullet.y, 'bullet', 'y');
      this.#number(bullet.directionX, 'bullet', 'directionX');
      this.#number(bullet.directionY, 'bullet', 'directionY');
    }
  }

  #body(body: BodyView, owner: string): void {
    this.#number(body.x, owner, 'x');
    this.#number(body.y, owner, 'y');
    this.#number(body.radius, owner, 'radius');
    this.#number(body.velocityX, owner, 'velocityX');
    this.#number(body.velocityY, owner, 'velocityY');
  }

  /** Numbers have a list of their own, in which V8 need not box them. */
  #number(value: number, owner: string, field: string): void {
    const at = this.#numberCount++;
    if (!this.#isChecking) this.#numbers[at] = value;
    else if (this.#numbers[at] !== value) throw this.#refusal(owner, field);
  }

  #other(value: unknown, owner: string, field: string): void {
    const at = this.#otherCount++;
    if (!this.#isChecking) this.#others[at] = value;
    else if (this.#others[at] !== value) throw this.#refusal(owner, field);
  }

  #refusal(owner: string, field: string): InputError {
    const advice =
      owner === 'world' ? 'Sort or change a copy of the list' : 'Bodies are to read: the parameters set them';
    return new InputError(`${this.#culprit} changed ${owner}.${field} at tick ${this.#world.tick}. ${advice}`);
  }
}
