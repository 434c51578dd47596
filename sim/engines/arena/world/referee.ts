import type { Ai } from '../ai/ai.ts';
import type { Events } from '../bodies/bodies.ts';
import type { Zombie } from '../bodies/zombie.ts';
import { Diagnosis, Scorecard } from '../diagnosis/diagnosis.ts';
import { CONTROL_TICK, END_TICK, HAS_DEAD, IS_EVENTFUL, PLAN_TICK } from '../kernel/state.ts';
import type { ArenaSetup } from '../setup.ts';
import { Combat } from './combat.ts';
import type { Bot, Controls } from './controls.ts';
import type { Scene } from './scene.ts';
import type { Spawner } from './spawner.ts';

/** Applies the rules to the events of a scenario. ../kernel/tick.ts calls for them, in the order in which they are here. */
export class Referee implements Events {
  tick = 0;
  round = 0;
  minHealth = 0;
  readonly combat: Combat;
  readonly dead: Scorecard;
  readonly ai: Ai;
  /** Or else a caller's controls, for one tick. */
  pilot: Bot | undefined;
  readonly #scene: Scene;
  readonly #zombies: Zombie[];
  readonly #spawner: Spawner;
  readonly #diagnosis: Diagnosis;
  readonly #pauseTicks: number;
  #nextRoundTick = 0;

  constructor(setup: ArenaSetup, scene: Scene, zombies: Zombie[], spawner: Spawner, ai: Ai) {
    const { params, level, player } = scene;
    this.minHealth = player.health;
    this.combat = new Combat(scene);
    this.dead = new Scorecard(level);
    this.ai = ai;
    this.#scene = scene;
    this.#zombies = zombies;
    this.#spawner = spawner;
    this.#diagnosis = new Diagnosis(scene, !setup.isVersion1);
    this.#pauseTicks = Math.round(params.roundPauseSeconds / params.dt);
  }

  get roundsCleared(): number {
    return this.#zombies.length === 0 ? this.round : this.round - 1;
  }

  /** Over, and not for want of time. */
  get isDecided(): boolean {
    return this.#scene.player.health <= 0 || this.roundsCleared === this.#scene.params.rounds;
  }

  /** Should the round have no zombies, the pause after it begins at `nextTick`. */
  beginRound(nextTick: number): void {
    const { bodies, player } = this.#scene;
    const { bullets } = this.combat;
    bullets.refresh();
    for (const zombie of this.#spawner.spawnRound(++this.round, this.tick, player)) this.#zombies.push(zombie);
    bullets.rehouse();
    this.#nextRoundTick = nextTick + this.#pauseTicks;
    bodies.write(PLAN_TICK, this.tick);
    bodies.write(IS_EVENTFUL, 1);
    this.ai.beginRound(this.tick);
    this.combat.beginRound();
  }

  control(tick: number): void {
    const { bodies, player } = this.#scene;
    const pilot = this.pilot!;
    this.tick = tick;
    player.beginTick(tick);
    if (this.#zombies.length === 0 && tick === this.#nextRoundTick) this.beginRound(tick + 1);
    this.#obey(pilot.controls(tick));
    const heldUntil = pilot.holdsUntil?.(tick) ?? tick + 1;
    bodies.write(CONTROL_TICK, this.#zombies.length > 0 ? heldUntil : Math.min(heldUntil, this.#nextRoundTick));
  }

  #obey({ move, aim, fire, reload, cast, buy }: Controls): void {
    const { params, player } = this.#scene;
    player.walk(move);
    if (aim) player.aimAlong(aim);
    if (buy !== undefined) player.buy(params.weapons.find(({ name }) => name === buy)!);
    if (fire) this.combat.shoot();
    if (reload) player.reload();
    if (cast) this.combat.blast();
  }

  land(bullet: number, zombie: number): void {
    this.combat.land(bullet, zombie);
  }

  bury(tick: number): void {
    const { bodies } = this.#scene;
    const zombies = this.#zombies;
    let kept = 0;
    for (let index = 0; index < zombies.length; index++) {
      const zombie = zombies[index]!;
      if (zombie.health > 0) {
        if (kept < index) zombie.takePlace(kept);
        zombies[kept++] = zombie;
      } else {
        zombie.refresh();
        this.dead.enter(zombie);
      }
    }
    while (zombies.length > kept) zombies.pop();
    bodies.listZombies(kept);
    this.#nextRoundTick = tick + 1 + this.#pauseTicks;
    bodies.write(HAS_DEAD, 0);
    bodies.write(IS_EVENTFUL, 1);
    // The bot's target has died or moved up the list.
    bodies.write(CONTROL_TICK, tick + 1);
  }

  plan(tick: number): void {
    const { bodies, player, ledger } = this.#scene;
    player.locate();
    ledger.beginTick();
    bodies.write(PLAN_TICK, this.ai.plan(tick));
  }

  bite(zombie: number, tick: number): void {
    this.combat.bite(this.#zombies[zombie]!, tick);
  }

  isOnItsWay(zombie: number): boolean {
    return this.#diagnosis.isOnItsWay(this.#zombies[zombie]!);
  }

  diagnose(index: number, tick: number, isCrowded: boolean): void {
    const zombie = this.#zombies[index]!;
    zombie.stuckCause = this.#diagnosis.causeOf(zombie, tick, isCrowded);
  }

  settle(): void {
    const { bodies, player } = this.#scene;
    if (!(player.health >= this.minHealth)) this.minHealth = player.health;
    player.reviveIfDead();
    bodies.write(IS_EVENTFUL, 0);
    if (this.isDecided) bodies.write(END_TICK, 0);
  }
}
