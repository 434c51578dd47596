import { InputError, quote } from '../../../core/input/errors.ts';
import type { Random } from '../../../core/random/random.ts';
import type { Point } from '../../path/maps/grid.ts';
import type { SearchStatus } from '../../path/search.ts';
import { BodyGuard } from '../bodies/guard.ts';
import type { Zombie, ZombieView } from '../bodies/zombie.ts';
import { HEADING_X, HEADING_Y } from '../kernel/columns.ts';
import { GAIT, STEERED } from '../kernel/state.ts';
import type { Scene } from '../world/scene.ts';
import type { World } from '../world/world.ts';
import type { Ai } from './ai.ts';

/** A direction. A length of 1 or more is full speed. */
export interface Steering extends Point {
  /** The nodes that the zombie has yet to reach, for the replay and `fallbackShare`; empty for want of a path. */
  path?: readonly Point[] | undefined;
}

/** Called once a trial. What it returns is called for each zombie in each tick; with no direction, that one stands. */
export type ZombieAi = (world: World, random: Random) => (zombie: ZombieView) => Steering | null | undefined;

const STANDING: Steering = { x: 0, y: 0 };

/** A user's AI. All zombies choose their directions, and then all move. */
export class SteeredAi implements Ai {
  fallbackSteps: number | null = null;
  readonly #scene: Scene;
  readonly #start: ZombieAi;
  readonly #guard: BodyGuard;
  #steer: ReturnType<ZombieAi> | undefined;
  #isThinking = false;
  #thinkingOf: Zombie | undefined;

  constructor(scene: Scene, start: ZombieAi) {
    this.#scene = scene;
    this.#start = start;
    this.#guard = new BodyGuard(scene.world, `the AI ${quote(scene.params.ai)}`);
  }

  beginRound(): void {
    const { world, bodies, zombies, random } = this.#scene;
    for (const zombie of zombies) zombie.isSteered = true;
    if (this.#steer) return;
    bodies.write(GAIT, STEERED);
    this.#isThinking = true;
    this.#guard.remember();
    this.#steer = this.#start(world, random.substream('ai'));
    this.#guard.check();
    this.#isThinking = false;
    bodies.enter();
    if (typeof this.#steer !== 'function')
      throw this.#fault('must return a function: (world, random) => (zombie) => …');
  }

  plan(tick: number): number {
    const { bodies, zombies } = this.#scene;
    const steer = this.#steer!;
    this.#isThinking = true;
    this.#guard.remember();
    for (let index = 0; index < zombies.length; index++) {
      const zombie = zombies[index]!;
      this.#thinkingOf = zombie;
      const { x, y, path } = steer(zombie) ?? STANDING;
      if (typeof x !== 'number' || typeof y !== 'number' || !Number.isFinite(x * x + y * y)) {
        throw this.#fault(`must give a finite x and y, not ${x} and ${y} (zombie ${zombie.id}, tick ${tick})`);
      }
      // The AI may have played another world, to look ahead.
      bodies.enter();
      zombie.set(HEADING_X, x);
      zombie.set(HEADING_Y, y);
      zombie.toldPath = path ?? undefined;
      if (zombie.toldPath !== undefined) this.#countPath(zombie.toldPath);
    }
    this.#guard.check();
    this.#isThinking = false;
    return tick + 1;
  }

  #countPath(path: readonly Point[]): void {
    if (!Array.isArray(path)) throw this.#fault('must give its path as a list of { x, y }');
    this.fallbackSteps = (this.fallbackSteps ?? 0) + (path.length === 0 ? 1 : 0);
  }

  countSearch(iterations: number, status: SearchStatus): boolean {
    if (!this.#isThinking) return false;
    const zombie = this.#thinkingOf;
    this.#scene.ledger.record(iterations, status === 'capped');
    if (zombie) zombie.searchStatus = status;
    if (zombie && status === 'capped') zombie.lastCappedTick = this.#scene.world.tick;
    return true;
  }

  #fault(problem: string): InputError {
    return new InputError(`the AI ${quote(this.#scene.params.ai)} ${problem}`);
  }
}
