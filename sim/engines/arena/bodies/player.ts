import type { Point } from '../../path/maps/grid.ts';
import { type Player as Character, castSpell, revive } from '../../rpg/character.ts';
import { AIM_X, AIM_Y, STEP_X, STEP_Y } from '../kernel/state.ts';
import type { ArenaParams, Weapon } from '../params.ts';
import type { DeveloperMenu } from '../world/developer-menu.ts';
import { ticksIn } from '../world/units.ts';
import type { Bodies } from './bodies.ts';
import { Body, type BodyView } from './body.ts';

export const FULL_HEALTH = 100;
const NO_MOVE: Point = { x: 0, y: 0 };

/** The player. Positions are in pixels. */
export interface PlayerView extends BodyView {
  readonly health: number;
  /** Null when there is no pool. */
  readonly mana: number | null;
  readonly revivesLeft: number;
  readonly coins: number;
  /** In radians, clockwise from east. */
  readonly aimAngle: number;
  readonly weapon: Weapon;
  /** Rounds in the magazine. */
  readonly magazine: number;
  readonly isReloading: boolean;
}

export class Player extends Body implements PlayerView {
  // The aim is kept as a unit vector, because engines round sines and cosines differently.
  readonly #aim = { x: 1, y: 0 };
  coins = 0;
  revivesLeft = 0;
  weapon: Weapon;
  magazine = 0;
  #character: Character;
  #tick = 0;
  #isReloading = false;
  #reloadedTick = 0;
  #nextShotTick = 0;
  #nextSpellTick = 0;
  readonly #params: ArenaParams;
  readonly #menu: DeveloperMenu;

  constructor(bodies: Bodies, start: Point, params: ArenaParams, menu: DeveloperMenu) {
    const { radius, coins, revives, level, mana } = params.player;
    super(bodies, bodies.player, start, radius);
    this.coins = coins;
    this.revivesLeft = revives;
    this.weapon = params.weapons[0]!;
    this.magazine = this.weapon.magazine;
    this.#character = { name: null, level, health: FULL_HEALTH, mana };
    this.#params = params;
    this.#menu = menu;
    this.aimAlong(this.#aim);
  }

  get health(): number {
    return this.#character.health;
  }

  get mana(): number | null {
    return this.#character.mana;
  }

  get aimAngle(): number {
    return Math.atan2(this.#aim.y, this.#aim.x);
  }

  get isReloading(): boolean {
    return this.#isReloading;
  }

  get canFire(): boolean {
    return this.#tick >= this.readyTick && (this.magazine > 0 || this.#menu.isOn('infiniteAmmo'));
  }

  /** When the last shot and any reloading will be done with. */
  get readyTick(): number {
    return Math.max(this.#nextShotTick, this.#reloadedTick);
  }

  get canReload(): boolean {
    return !this.#isReloading && this.magazine !== this.weapon.magazine;
  }

  /** Ticks in which nothing is asked of the player may be left out. */
  beginTick(tick: number): void {
    this.#tick = tick;
    this.locate();
    if (!this.#isReloading || tick < this.#reloadedTick) return;
    this.#isReloading = false;
    this.magazine = this.weapon.magazine;
  }

  /** A length of 1 or more is full speed. The kernel repeats this step until it is given another. */
  walk(move: Point | undefined): void {
    const { x, y } = move || NO_MOVE;
    const scale = (this.#params.player.speed * this.#params.dt) / Math.max(Math.sqrt(x * x + y * y), 1);
    this.bodies.write(STEP_X, x * scale);
    this.bodies.write(STEP_Y, y * scale);
    if (move) this.slide(this.x + x * scale, this.y + y * scale);
  }

  aimAlong({ x, y }: Point): void {
    if (x * x + y * y === 0) return;
    this.bodies.write(AIM_X, x);
    this.bodies.write(AIM_Y, y);
  }

  /** Brings the aim up to date, and returns it. */
  takeAim(): Point {
    const x = this.bodies.read(AIM_X);
    const y = this.bodies.read(AIM_Y);
    const length = Math.sqrt(x * x + y * y);
    this.#aim.x = x / length;
    this.#aim.y = y / length;
    return this.#aim;
  }

  refresh(): void {
    this.locate();
    this.takeAim();
  }

  /** Uses up a round, if a shot is possible now. */
  fire(): boolean {
    if (!this.canFire) return false;
    if (!this.#menu.isOn('infiniteAmmo')) this.magazine--;
    this.#nextShotTick = this.#tick + ticksIn(this.weapon.fireSeconds, this.#params.dt);
    return true;
  }

  reload(): void {
    if (!this.canReload) return;
    this.#isReloading = true;
    this.#reloadedTick = this.#tick + ticksIn(this.weapon.reloadSeconds, this.#params.dt);
  }

  canAfford({ price }: Weapon): boolean {
    return this.#menu.isOn('infiniteCoins') || this.coins >= price;
  }

  /** Equips the weapon, loaded, if it can be paid for. */
  buy(weapon: Weapon): void {
    if (weapon === this.weapon || !this.canAfford(weapon)) return;
    if (!this.#menu.isOn('infiniteCoins')) this.coins -= weapon.price;
    this.weapon = weapon;
    this.magazine = weapon.magazine;
    this.#isReloading = false;
    this.#reloadedTick = 0;
  }

  /** The damage of the blast; 0 when there is none. */
  cast(): number {
    if (this.#tick < this.#nextSpellTick) return 0;
    const { spell, dt } = this.#params;
    const { player, damage } = castSpell(this.#character, spell.cost);
    this.#character = player;
    this.#nextSpellTick = this.#tick + ticksIn(spell.cooldownSeconds, dt);
    return damage;
  }

  hurt(damage: number): void {
    const { name, level, mana } = this.#character;
    if (damage > 0) this.#character = { name, level, health: Math.max(0, this.health - damage), mana };
  }

  reviveIfDead(): void {
    const revived = this.revivesLeft > 0 ? revive(this.#character) : null;
    if (!revived) return;
    this.#character = revived;
    this.revivesLeft--;
  }
}
