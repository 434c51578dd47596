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

/** What the game threw in `work`, if anything. Other errors are passed on. */
export function thrownBy(work: () => void): GameThrew | undefined {
  try {
    return void work();
  } catch (error) {
    if (error instanceof GameThrew) return error;
    throw error;
  }
}

/**
 * Whoever chooses the moves: a bot, a list, a search. It is called at every step, the last included, and gives a place
 * in `play.legal`, or `STOP`.
 */
export type Chooser = (play: Play) => number;

/** Also what `indexOfMove` gives for a move that is not legal. */
export const STOP = -1;

const FUNCTIONS = ['start()', 'step()', 'isOver()', 'moves()', 'observe()', 'draw()', 'outcome()'];
const [START, STEP, IS_OVER, MOVES, OBSERVE, DRAW, OUTCOME, FIRST_INVARIANT] = [0, 1, 2, 3, 4, 5, 6, 7];
const ONLOOKER_STREAM = 'Math.random of an onlooker';
const NO_MOVES: readonly unknown[] = [];

/**
 * One play of a game, and the only caller of its functions, so that the game draws alike in a run, a search and a
 * replay. Step 0 is the start, and step n follows the nth move.
 */
export class Play {
  readonly #game: Game;
  readonly #params: unknown;
  readonly #random: Random;
  readonly #setup: unknown;
  /** The function or the invariant that was entered last. A number, since storing names slows a light game. */
  #entered = START;
  // biome-ignore lint/suspicious/noExplicitAny: only the game's own functions look inside
  state: any;
  step = 0;
  /** None once the play has ended. */
  legal = NO_MOVES;
  /** By `isOver`, for want of a move, or at `maxSteps`. */
  end: 'over' | 'noMoves' | 'cutOff' | undefined;
  /** How each invariant was first broken, in that order. */
  broken: Map<string, BrokenAt> | undefined;

  constructor(game: Game, params: unknown, random: Random, setup: unknown) {
    this.#game = game;
    this.#params = params;
    this.#random = random;
    this.#setup = setup;
  }

  /**
   * The one loop. It starts the play, or goes on from where the last chooser stopped. `onlooker` sees each step before
   * the game is asked for its moves, and so also one at which that throws.
   */
  run(chooser: Chooser, onlooker?: () => void): void {
    if (this.state === undefined) {
      this.#start();
      this.#arrive(onlooker);
    }
    for (;;) {
      const pick = chooser(this);
      if (pick === STOP || this.end !== undefined) return;
      this.#make(this.legal[pick]);
      this.#arrive(onlooker);
    }
  }

  /** Who is to blame for a throw or a hang, as in `step()`. */
  get culprit(): string {
    return (
      FUNCTIONS[this.#entered] ?? `the invariant ${quote(this.#game.invariants[this.#entered - FIRST_INVARIANT]!.name)}`
    );
  }

  #start(): void {
    try {
      this.state = this.#game.start(this.#params, this.#random, this.#setup);
    } catch (error) {
      throw this.#threw(error);
    }
    if (this.state === undefined) throw this.#breach('returned nothing', 'It must return the first state');
    this.#refusePromise(this.state);
  }

  #make(move: unknown): void {
    if (typeof move !== 'string') this.checkPlain(move);
    this.step++;
    this.#entered = STEP;
    let next: unknown;
    try {
      next = this.#game.step(this.state, move, this.#random, this.#params);
    } catch (error) {
      throw this.#threw(error);
    }
    if (next === undefined || next === null) return;
    this.#refusePromise(next);
    // `(state) => state.turn++` returns a number by accident.
    if (typeof next === 'object' || typeof this.state !== 'object') this.state = next;
  }

  #arrive(onlooker: (() => void) | undefined): void {
    this.#checkInvariants();
    onlooker?.();
    const game = this.#game;
    let legal = NO_MOVES;
    let isOver: unknown;
    try {
      this.#entered = IS_OVER;
      isOver = game.isOver?.(this.state, this.#params);
      this.#entered = MOVES;
      if (!isOver) legal = game.moves(this.state, this.#params);
    } catch (error) {
      throw this.#threw(error);
    }
    if (!Array.isArray(legal) || legal.length > MOST_MOVES) throw this.#notMoves(legal);
    if (legal.length > 0 && this.step < game.maxSteps) this.legal = legal;
    else {
      this.legal = NO_MOVES;
      this.end = isOver ? 'over' : legal.length === 0 ? 'noMoves' : 'cutOff';
    }
  }

  #notMoves(legal: unknown): RunError {
    if (!Array.isArray(legal)) return this.#breach(`returned ${showMove(legal)}`, 'It must return an array');
    const advice = `The limit is ${formatFixed(MOST_MOVES)}: split a large choice over several steps`;
    return this.#breach(`returned ${formatFixed(legal.length)} moves`, advice);
  }

  /** The place of a bot's choice in `legal`, as the bot leaves that list. */
  ask(name: string, bot: AnyBot, legal: readonly unknown[], random: Random): number {
    return bot === randomBot ? random.int(0, legal.length - 1) : this.#askUsersBot(name, bot, legal, random);
  }

  #askUsersBot(name: string, bot: AnyBot, legal: readonly unknown[], random: Random): number {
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
    if (index >= 0) return index;
    const problem = `the bot ${quote(name)} chose an illegal move at step ${this.step + 1}: ${showMove(move)}`;
    throw new RunError(`${problem}. moves() gave ${showMoves(legal)}`);
  }

  /** Refuses a legal move that could not be stored. */
  checkPlain(move: unknown): void {
    const flaw = flawOf(move);
    if (!flaw) return;
    this.#entered = MOVES;
    const advice = 'Use strings, numbers, booleans, null, and arrays and plain objects of those';
    throw this.#breach(`gave a move that is not plain data (${flaw})`, advice);
  }

  /** A copy of a legal move, which may share its parts with a state that goes on changing. */
  moveAt(pick: number): unknown {
    const move = this.legal[pick];
    this.checkPlain(move);
    return typeof move === 'object' ? JSON.parse(JSON.stringify(move)) : move;
  }

  /** The place of the next move of a list, or `STOP` where the list ends or that move is not legal. */
  follow(moves: readonly unknown[]): number {
    return this.step < moves.length ? indexOfMove(this.legal, moves[this.step]) : STOP;
  }

  /** Why `follow` stopped before the end of the list, if it did. */
  whyIllegal(moves: readonly unknown[]): string | undefined {
    const { step } = this;
    if (step >= moves.length) return undefined;
    const cause = this.end ? 'the game is over' : `moves() gives ${showMoves(this.legal)}`;
    return `move ${step + 1}, ${showMove(moves[step])}, is not legal: ${step === this.#game.maxSteps ? `maxSteps is ${step}` : cause}`;
  }

  observe(): Observation | undefined {
    if (!this.#game.observe) return undefined;
    // As `#look` does, but with a call of its own, which V8 can inline at every step.
    let observation: Observation;
    this.#entered = OBSERVE;
    divertMathRandom(ONLOOKER_STREAM);
    try {
      observation = this.#game.observe(this.state, this.#params);
    } catch (error) {
      throw this.#threw(error);
    } finally {
      divertMathRandom(undefined);
    }
    if (typeof observation === 'object' && observation !== null) return observation;
    throw this.#breach(`returned ${showMove(observation)}`, 'It must return an object, as in ({ health })');
  }

  draw(): readonly Shape[] | undefined {
    if (!this.#game.draw) return undefined;
    const shapes = this.#look(DRAW, this.#game.draw);
    if (Array.isArray(shapes)) return shapes;
    throw this.#breach(`returned ${showMove(shapes)}`, 'It must return an array of shapes');
  }

  outcome(): Record<string, unknown> | undefined {
    if (!this.#game.outcome) return undefined;
    const outcome = this.#look(OUTCOME, this.#game.outcome);
    this.#refusePromise(outcome);
    if (typeof outcome === 'object' && outcome !== null && !Array.isArray(outcome)) return outcome;
    throw this.#breach(`returned ${showMove(outcome)}`, 'It must return an object, as in ({ won })');
  }

  /** Not every play is looked at, so what looking draws must not shift the game's own draws. */
  #look<Seen>(entered: number, look: (state: unknown, params: unknown) => Seen): Seen {
    this.#entered = entered;
    divertMathRandom(ONLOOKER_STREAM);
    try {
      return look(this.state, this.#params);
    } catch (error) {
      throw this.#threw(error);
    } finally {
      divertMathRandom(undefined);
    }
  }

  #checkInvariants(): void {
    const { invariants } = this.#game;
    for (let index = 0; index < invariants.length; index++) {
      const invariant = invariants[index]!;
      this.#entered = FIRST_INVARIANT + index;
      let value: unknown;
      try {
        value = invariant.holds(this.state, this.#params);
      } catch (error) {
        // One that throws, as an assertion does, has not held either.
        this.#noteBroken(invariant.name, `The invariant threw: ${messageOf(error)}`);
        throw this.#threw(error);
      }
      if (value !== true) this.#noteBroken(invariant.name, value);
    }
  }

  #noteBroken(name: string, value: unknown): void {
    const broken = readBroken(name, value);
    this.broken ??= new Map();
    if (!this.broken.has(name)) this.broken.set(name, { step: this.step, ...broken });
  }

  #refusePromise(value: unknown): void {
    if (value instanceof Promise) throw this.#breach('returned a promise', 'Only prepare() may be async');
  }

  #threw(error: unknown): GameThrew {
    return new GameThrew(this.culprit, this.step, error);
  }

  #breach(deed: string, advice: string): RunError {
    return new RunError(`${this.culprit} ${deed} at step ${this.step}. ${advice}`);
  }
}
