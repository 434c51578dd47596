import { messageOf, quote, RunError } from '../core/input/errors.ts';
import { type Broken, readBroken } from '../core/model/invariant.ts';
import type { Observation } from '../core/model/timeline.ts';
import { divertMathRandom } from '../core/random/math-random.ts';
import type { Random } from '../core/random/random.ts';
import { formatFixed } from '../core/text/numbers.ts';
import { type AnyBot, type Game, MOST_MOVES, randomBot } from './game.ts';
import { flawOf, indexOfMove, showMove, showMoves } from './moves.ts';
import type { Shape } from './shapes.ts';

/** A game's own code threw `cause`. Any other `RunError` from a play is a breach of the contract. */
export class GameThrew extends RunError {
  /** The function, as in `step()` or `the bot "greedy"`. */
  readonly culprit: string;
  readonly step: number;

  constructor(culprit: string, step: number, cause: unknown) {
    super(`${culprit} threw at step ${step}`);
    this.culprit = culprit;
    this.step = step;
    this.cause = cause;
  }
}

export interface BrokenAt extends Broken {
  step: number;
}

const NO_MOVES: readonly unknown[] = [];

/**
 * One play of a game, and the only caller of its functions. Step 0 is the start, and step n follows the nth move.
 * Whoever drives it calls `legalMoves` once at each step, so that the game draws alike in a run, a search and a replay.
 */
export class Play {
  readonly #game: Game;
  readonly #params: unknown;
  readonly #random: Random;
  // biome-ignore lint/suspicious/noExplicitAny: only the game's own functions look inside
  state: any;
  step = 0;
  /** How each invariant was first broken, in that order. */
  broken: Map<string, BrokenAt> | undefined;

  constructor(game: Game, params: unknown, random: Random) {
    this.#game = game;
    this.#params = params;
    this.#random = random;
  }

  start(setup: unknown): void {
    try {
      this.state = this.#game.start(this.#params, this.#random, setup);
    } catch (error) {
      throw new GameThrew('start()', 0, error);
    }
    if (this.state === undefined) throw this.#breach('start()', 'returned nothing', 'It must return the first state');
    this.#refusePromise('start()', this.state);
    this.#checkInvariants();
  }

  /** None once the game is over. */
  legalMoves(): readonly unknown[] {
    const game = this.#game;
    let legal: readonly unknown[];
    let culprit = 'isOver()';
    try {
      if (game.isOver?.(this.state, this.#params)) return NO_MOVES;
      culprit = 'moves()';
      legal = game.moves(this.state, this.#params);
    } catch (error) {
      throw new GameThrew(culprit, this.step, error);
    }
    if (Array.isArray(legal) && legal.length <= MOST_MOVES) return legal;
    throw this.#notMoves(legal);
  }

  #notMoves(legal: unknown): RunError {
    if (!Array.isArray(legal)) return this.#breach('moves()', `returned ${showMove(legal)}`, 'It must return an array');
    const advice = `The limit is ${formatFixed(MOST_MOVES)}: split a large choice over several steps`;
    return this.#breach('moves()', `returned ${formatFixed(legal.length)} moves`, advice);
  }

  /** The legal move that a bot chooses. */
  ask(name: string, bot: AnyBot, legal: readonly unknown[], random: Random): unknown {
    return bot === randomBot ? legal[random.int(0, legal.length - 1)] : this.#askUsersBot(name, bot, legal, random);
  }

  #askUsersBot(name: string, bot: AnyBot, legal: readonly unknown[], random: Random): unknown {
    let move: unknown;
    divertMathRandom('Math.random of the bot');
    try {
      move = bot(this.state, legal, random, this.#params);
    } catch (error) {
      throw new GameThrew(`the bot ${quote(name)}`, this.step + 1, error);
    } finally {
      divertMathRandom(undefined);
    }
    const index = indexOfMove(legal, move);
    if (index >= 0) return legal[index];
    const problem = `the bot ${quote(name)} chose an illegal move at step ${this.step + 1}: ${showMove(move)}`;
    throw new RunError(`${problem}. moves() gave ${showMoves(legal)}`);
  }

  /** Refuses a legal move that could not be stored. */
  checkPlain(move: unknown): void {
    const flaw = flawOf(move);
    if (!flaw) return;
    const advice = 'Use strings, numbers, booleans, null, and arrays and plain objects of those';
    throw this.#breach('moves()', `gave a move that is not plain data (${flaw})`, advice);
  }

  /** `move` is one of the legal moves. */
  make(move: unknown): void {
    if (typeof move !== 'string') this.checkPlain(move);
    this.step++;
    let next: unknown;
    try {
      next = this.#game.step(this.state, move, this.#random, this.#params);
    } catch (error) {
      throw new GameThrew('step()', this.step, error);
    }
    if (next !== undefined && next !== null) this.#become(next);
    this.#checkInvariants();
  }

  #become(next: unknown): void {
    this.#refusePromise('step()', next);
    // `(state) => state.turn++` returns a number by accident.
    if (typeof next === 'object' || typeof this.state !== 'object') this.state = next;
  }

  observe(): Observation | undefined {
    if (!this.#game.observe) return undefined;
    const observation = this.#look('observe()', this.#game.observe);
    if (typeof observation === 'object' && observation !== null) return observation;
    throw this.#breach(
      'observe()',
      `returned ${showMove(observation)}`,
      'It must return an object, as in ({ health })',
    );
  }

  draw(): readonly Shape[] | undefined {
    if (!this.#game.draw) return undefined;
    const shapes = this.#look('draw()', this.#game.draw);
    if (Array.isArray(shapes)) return shapes;
    throw this.#breach('draw()', `returned ${showMove(shapes)}`, 'It must return an array of shapes');
  }

  outcome(): Record<string, unknown> | undefined {
    if (!this.#game.outcome) return undefined;
    const outcome = this.#look('outcome()', this.#game.outcome);
    this.#refusePromise('outcome()', outcome);
    if (typeof outcome === 'object' && outcome !== null && !Array.isArray(outcome)) return outcome;
    throw this.#breach('outcome()', `returned ${showMove(outcome)}`, 'It must return an object, as in ({ won })');
  }

  /** Not every player looks, so what looking draws must not shift the game's own draws. */
  #look<Seen>(culprit: string, look: (state: unknown, params: unknown) => Seen): Seen {
    divertMathRandom('Math.random of an onlooker');
    try {
      return look(this.state, this.#params);
    } catch (error) {
      throw new GameThrew(culprit, this.step, error);
    } finally {
      divertMathRandom(undefined);
    }
  }

  #checkInvariants(): void {
    const { invariants } = this.#game;
    for (let index = 0; index < invariants.length; index++) {
      let value: unknown;
      try {
        value = invariants[index]!.holds(this.state, this.#params);
      } catch (error) {
        throw this.#invariantThrew(invariants[index]!.name, error);
      }
      if (value !== true) this.#noteBroken(invariants[index]!.name, value);
    }
  }

  /** One that throws, as an assertion does, has not held either. */
  #invariantThrew(name: string, error: unknown): GameThrew {
    this.#noteBroken(name, `The invariant threw: ${messageOf(error)}`);
    return new GameThrew(`the invariant ${quote(name)}`, this.step, error);
  }

  #noteBroken(name: string, value: unknown): void {
    const broken = readBroken(name, value);
    this.broken ??= new Map();
    if (!this.broken.has(name)) this.broken.set(name, { step: this.step, ...broken });
  }

  #refusePromise(culprit: string, value: unknown): void {
    if (value instanceof Promise) throw this.#breach(culprit, 'returned a promise', 'Only prepare() may be async');
  }

  #breach(culprit: string, deed: string, advice: string): RunError {
    return new RunError(`${culprit} ${deed} at step ${this.step}. ${advice}`);
  }
}
