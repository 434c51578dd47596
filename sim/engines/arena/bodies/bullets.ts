import type { Random } from '../../../core/random/random.ts';
import {
  BULLET_BYTES,
  BULLET_COUNT,
  BULLET_X,
  BULLET_Y,
  BULLETS,
  DIRECTION_X,
  DIRECTION_Y,
  PX_A_TICK,
  PX_LEFT,
} from '../kernel/state.ts';
import type { Bodies } from './bodies.ts';
import type { Player } from './player.ts';

/** A bullet in flight. Positions are in pixels. */
export interface BulletView {
  readonly x: number;
  readonly y: number;
  /** With `directionY`, a unit vector. */
  readonly directionX: number;
  readonly directionY: number;
}

export interface Bullet extends BulletView {
  x: number;
  y: number;
  readonly speed: number;
  readonly damage: number;
  pxLeft: number;
}

const LEAST_ROOM = 8;

/** The bullets in flight. The kernel flies them, and these are copies of its own. */
export class Bullets {
  readonly list: Bullet[] = [];
  readonly #bodies: Bodies;
  readonly #dt: number;
  #address = 0;
  #room = 0;

  constructor(bodies: Bodies, dt: number) {
    this.#bodies = bodies;
    this.#dt = dt;
  }

  /** Call when the player has fired. The bullet strays from the aim by up to the weapon's spread. */
  add(player: Player, random: Random): void {
    const { x, y, weapon } = player;
    const aim = player.takeAim();
    if (this.list.length === this.#room) {
      this.refresh();
      this.rehouse();
    }
    const sideways = weapon.spread * (2 * random.float() - 1);
    const length = Math.sqrt(1 + sideways * sideways);
    const directionX = (aim.x - sideways * aim.y) / length;
    const directionY = (aim.y + sideways * aim.x) / length;
    const pxLeft = this.#bodies.kernel.rayLength(x, y, directionX, directionY, weapon.range);
    const count = this.list.push({
      x,
      y,
      directionX,
      directionY,
      speed: weapon.bulletSpeed,
      damage: weapon.damage,
      pxLeft,
    });
    this.#store(count - 1);
    this.#bodies.write(BULLET_COUNT, count);
  }

  remove(index: number): Bullet {
    const { list } = this;
    const bullet = list[index]!;
    for (let later = index + 1; later < list.length; later++) list[later - 1] = list[later]!;
    list.pop();
    return bullet;
  }

  refresh(): void {
    for (let index = 0; index < this.list.length; index++) {
      const [bullet, address] = [this.list[index]!, this.#address + index * BULLET_BYTES];
      bullet.x = this.#bodies.read(address + BULLET_X);
      bullet.y = this.#bodies.read(address + BULLET_Y);
      bullet.pxLeft = this.#bodies.read(address + PX_LEFT);
    }
  }

  /** Puts the copies into new room in the kernel, as when a new round has freed the old. */
  rehouse(): void {
    this.#room = Math.max(2 * this.list.length, LEAST_ROOM);
    this.#address = this.#bodies.allocate(this.#room * BULLET_BYTES);
    this.#bodies.write(BULLETS, this.#address);
    for (let index = 0; index < this.list.length; index++) this.#store(index);
  }

  #store(index: number): void {
    const bodies = this.#bodies;
    const { x, y, directionX, directionY, speed, pxLeft } = this.list[index]!;
    const address = this.#address + index * BULLET_BYTES;
    bodies.write(address + BULLET_X, x);
    bodies.write(address + BULLET_Y, y);
    bodies.write(address + DIRECTION_X, directionX);
    bodies.write(address + DIRECTION_Y, directionY);
    bodies.write(address + PX_A_TICK, speed * this.#dt);
    bodies.write(address + PX_LEFT, pxLeft);
  }
}
