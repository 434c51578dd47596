import { holds } from '../core/holds.ts';
import { messageOf, quote, RunError } from '../core/input/errors.ts';
import { type Broken, readBroken } from '../core/model/invariant.ts';
import type { Observation, Timeline } from '../core/model/timeline.ts';
import { divertMathRandom } from '../core/random/math-random.ts';
import type { Random } from '../core/random/random.ts';
import { after, attempt, isPromise, lastly, type Soon } from '../core/soon.ts';
import { formatCount, formatFixed } from '../core/text/numbers.ts';
import {
  type AnyBot,
  type ENDS,
  type Game,
  type GameGoal,
  MOST_MOVES,
  MOST_PLAYERS,
  NEVER_JAMS,
  playersOf,
  randomBot,
} from './game.ts';
import { flawOf, indexOfMove, showMove, showMoves } from './moves.ts';
import { fieldLostIn, hasFieldsOf } from './receipt.ts';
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

/** A promise only where one of the game's functions gave one. */
export type Wait = Promise<void> | undefined;

export interface BrokenAt extends Broken {
  step: number;
}

/** As `thrownBy`, for work that may be async. */
export function thrownSoonBy(work: () => unknown): Soon<GameThrew | undefined> {
  const thrownOf = (error: unknown): GameThrew => {
    if (error instanceof GameThrew) return error;
    throw error;
  };
  return attempt<GameThrew | undefined>(() => after(work(), () => undefined), thrownOf);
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
export type Chooser = (play: Play) => Soon<number>;

/** Also what `indexOfMove` gives for a move that is not legal. */
export const STOP = -1;

const FUNCTIONS = ['start()', 'step()', 'isOver()', 'moves()', 'observe()'];
const [START, STEP, IS_OVER, MOVES, OBSERVE, NAMED, FIRST_INVARIANT] = [0, 1, 2, 3, 4, 5, 6];
const ONLOOKER_STREAM = 'Math.random of an onlooker';
const BOTS_STREAM = 'Math.random of the bot';
const NO_MOVES: readonly unknown[] = [];

/**
 * One play of a game, and the only caller of its functions, so that the game draws alike in a run, a search and a
 * replay. Step 0 is the start, and step n follows the nth move.
 */
export class Play {
  readonly game: Game;
  readonly params: unknown;
  #random: Random;
  readonly setup: unknown;
  /** The function or the invariant that was entered last. A number, since storing names slows a light game. */
  #entered = START;
  /** Who was entered last, if that is `NAMED`. */
  #named = '';
  /** Whether `legal` and `end` are those of `state`. */
  #hasArrived = false;
  #isClosed = false;
  #players = 0;
  #nextSample = 0;
  #closing: Wait;
  #closeEarly: (() => unknown) | undefined;
  // biome-ignore lint/suspicious/noExplicitAny: only the game's own functions look inside
  state: any;
  step = 0;
  /** None once the play has ended. */
  legal = NO_MOVES;
  end: (typeof ENDS)[number] | undefined;
  /** How each invariant, or `NEVER_JAMS`, was first broken, in that order. */
  broken: Map<string, BrokenAt> | undefined;

  constructor(game: Game, params: unknown, random: Random, setup: unknown) {
    this.game = game;
    this.params = params;
    this.#random = random;
    this.setup = setup;
  }

  /**
   * The one loop. It starts the play, or goes on from where it is. `onlooker` sees each step before the game is asked
   * for its moves, and so also one at which that throws.
   */
  run(chooser: Chooser, onlooker?: () => void): Wait {
    const wait = this.#runUntilWait(chooser, onlooker);
    return wait && this.#runBetweenWaits(wait, chooser, onlooker);
  }

  /** As `run` with a chooser that samples and then draws a move, which it leaves to `#hurry` while nothing is async. */
  runAtRandom(choices: Random, timeline: Timeline | undefined): Wait {
    const wait = this.start() ?? this.arrive() ?? this.#hurry(choices, timeline);
    if (wait === undefined) return void this.sample(timeline);
    return this.#runBetweenWaits(wait, this.#chooserAtRandom(choices, timeline), undefined);
  }

  #chooserAtRandom(choices: Random, timeline: Timeline | undefined): Chooser {
    return () => {
      this.sample(timeline);
      return this.end === undefined ? choices.int(0, this.legal.length - 1) : STOP;
    };
  }

  /**
   * `make`, `arrive` and `sample` in one piece, up to the last step or the first promise. V8 inlines only so much into
   * a loop, and that is better spent on the game's own functions.
   */
  #hurry(choices: Random, timeline: Timeline | undefined): Wait {
    if (this.end !== undefined) return;
    this.sample(timeline);
    const { game, params } = this;
    const { invariants, maxSteps } = game;
    const [first, second, third] = [invariants[0]?.holds, invariants[1]?.holds, invariants[2]?.holds];
    const random = this.#random;
    let { legal, state, step } = this;
    this.#hasArrived = false;
    for (;;) {
      const move = legal[choices.int(0, legal.length - 1)];
      if (typeof move !== 'string') this.checkPlain(move);
      this.step = ++step;
      this.#entered = STEP;
      let answer: unknown;
      try {
        answer = game.step(state, move, random, params);
      } catch (error) {
        throw this.#threw(error);
      }
      if (answer !== undefined) {
        if (isPromise(answer)) return this.#await(answer, this.#takeNext);
        this.#takeNext(answer);
        state = this.state;
      }
      // V8 inlines a call only at a place where it has seen one function.
      let held = 0;
      answer = true;
      try {
        if (first) answer = first(state, params);
        if (second && answer === true) {
          held = 1;
          answer = second(state, params);
        }
        if (third && answer === true) {
          held = 2;
          answer = third(state, params);
        }
      } catch (error) {
        throw this.#invariantThrew(held, error);
      }
      if (answer !== true) this.#noteBroken(invariants[held]!.name, answer);
      if (held + 1 < invariants.length) this.#checkInvariants(held + 1);
      try {
        this.#entered = IS_OVER;
        answer = game.isOver?.(state, params);
        if (!answer) {
          this.#entered = MOVES;
          legal = game.moves(state, params) as unknown[];
        }
      } catch (error) {
        throw this.#threw(error);
      }
      if (answer || !Array.isArray(legal) || legal.length === 0 || legal.length > MOST_MOVES || step >= maxSteps)
        return this.#settle(answer, legal);
      if (step === this.#nextSample) this.#nextSample = timeline!.record(step, this.observe(), true);
    }
  }

  /** Gives the timeline this step, if it is one that it asked for. */
  sample(timeline: Timeline | undefined): void {
    const { step, end } = this;
    if (step !== this.#nextSample) return;
    this.#nextSample = timeline ? timeline.record(step, this.observe(), end === undefined || end === 'cutOff') : -1;
  }

  /** Its promise gives `STOP` if the chooser's did. */
  #runUntilWait(chooser: Chooser, onlooker: (() => void) | undefined): Promise<unknown> | undefined {
    let wait = this.state === undefined ? this.start() : undefined;
    while (wait === undefined) {
      if (!this.#hasArrived) wait = this.arrive(onlooker);
      if (wait !== undefined) break;
      const pick = chooser(this);
      if (typeof pick !== 'number') return this.#makeLater(pick);
      if (pick === STOP || this.end !== undefined) break;
      wait = this.make(this.legal[pick]);
    }
    return wait;
  }

  async #runBetweenWaits(first: Promise<unknown>, chooser: Chooser, onlooker: (() => void) | undefined): Promise<void> {
    let wait: Promise<unknown> | undefined = first;
    while (wait !== undefined && (await wait) !== STOP) wait = this.#runUntilWait(chooser, onlooker);
  }

  async #makeLater(choice: Promise<number>): Promise<unknown> {
    const pick = await choice;
    return pick === STOP || this.end !== undefined ? STOP : this.make(this.legal[pick]);
  }

  /** Takes over a state, which it will change, to go on from that step with that luck. One `Play` may do so often. */
  from(state: unknown, step: number, random: Random = this.#random): this {
    this.state = state;
    this.step = step;
    this.#random = random;
    this.legal = NO_MOVES;
    this.end = this.broken = undefined;
    this.#hasArrived = this.#isClosed = false;
    return this;
  }

  /** Ends what the play started. Whoever makes a play, or hands it a state, calls this however it ends. */
  close(): Wait {
    const { close } = this.game;
    if (!close || this.#isClosed) return close && this.#closing;
    this.#isClosed = true;
    const closeState = () => {
      const closed = this.state === undefined ? undefined : this.#guard('close()', close, [this.state]);
      return isPromise(closed) ? this.#await(closed, () => {}) : undefined;
    };
    this.#closing = undefined;
    this.#closing = lastly(closeState, () => holds.closers.delete(this.#closeEarly!)) as Wait;
    return this.#closing;
  }

  /** Who is to blame for a throw or a hang, as in `step()`. */
  get culprit(): string {
    if (this.#entered === NAMED) return this.#named;
    return (
      FUNCTIONS[this.#entered] ?? `the invariant ${quote(this.game.invariants[this.#entered - FIRST_INVARIANT]!.name)}`
    );
  }

  /** `start`, `make` and `arrive` are the parts of `run`, for those who walk a graph. */
  start(): Wait {
    if (!this.game.close) return this.#start();
    holds.onHold();
    const started = this.#start();
    holds.closers.delete(this.#closeEarly!);
    this.#closeEarly = () => after(started, () => this.close());
    holds.closers.add(this.#closeEarly);
    return started;
  }

  #start(): Wait {
    let state: unknown;
    this.#entered = START;
    try {
      state = this.game.start(this.params, this.#random, this.setup);
    } catch (error) {
      throw this.#threw(error);
    }
    return isPromise(state) ? this.#await(state, this.#takeFirst) : void this.#takeFirst(state);
  }

  #takeFirst(state: unknown): void {
    if (state === undefined) throw this.breach('returned nothing', 'It must return the first state');
    this.from(state, 0);
  }

  /** Calls `step`, and no more. */
  make(move: unknown): Wait {
    if (typeof move !== 'string') this.checkPlain(move);
    this.step++;
    this.#entered = STEP;
    this.#hasArrived = false;
    let next: unknown;
    try {
      next = this.game.step(this.state, move, this.#random, this.params);
    } catch (error) {
      throw this.#threw(error);
    }
    if (next === undefined) return;
    return isPromise(next) ? this.#await(next, this.#takeNext) : void this.#takeNext(next);
  }

  #takeNext(next: unknown): void {
    const { state } = this;
    if (next === undefined || next === null || next === state) return;
    if (typeof state === 'object' && state !== null) {
      // `(state) => state.turn++` returns a number by accident.
      if (typeof next !== 'object') return;
      if (!hasFieldsOf(next, state)) this.#refuseReceipt(next);
    }
    this.state = next;
  }

  #refuseReceipt(next: object): void {
    const { isOver, moves, observe, outcome, invariants } = this.game;
    const field = fieldLostIn(next, this.state, (state) => {
      const ask = (read?: (state: unknown, params: unknown) => unknown) =>
        read &&
        attempt(
          () => this.#guard('step()', read, [state, this.params]),
          () => {},
        );
      for (const read of [observe, ...invariants.map(({ holds }) => holds)]) ask(read);
      const legal = ask(isOver) ? NO_MOVES : ask(moves);
      if (legal === NO_MOVES || (Array.isArray(legal) && legal.length === 0) || this.step === this.game.maxSteps)
        ask(outcome);
    });
    if (field === undefined) return;
    const advice = `That is no state: it lacks ${quote(field)}, which the game reads. Return the whole next state, or nothing`;
    throw this.breach(`returned ${showMove(next)}`, advice);
  }

  /** Checks the invariants, and sets `legal` and `end`. */
  arrive(onlooker?: () => void): Wait {
    this.#checkInvariants(0);
    onlooker?.();
    const game = this.game;
    let legal: unknown;
    let isOver: unknown;
    try {
      this.#entered = IS_OVER;
      isOver = game.isOver?.(this.state, this.params);
      if (!isOver) {
        this.#entered = MOVES;
        legal = game.moves(this.state, this.params);
      }
    } catch (error) {
      throw this.#threw(error);
    }
    return this.#settle(isOver, legal);
  }

  #settle(isOver: unknown, legal: unknown): Wait {
    if (isOver) {
      this.#refusePromise(isOver);
      this.#finish('over');
    } else if (!Array.isArray(legal) && isPromise(legal)) return this.#await(legal, this.#takeMoves);
    else this.#takeMoves(legal);
  }

  #takeMoves(legal: unknown): void {
    if (!Array.isArray(legal) || legal.length > MOST_MOVES) throw this.#notMoves(legal);
    if (legal.length > 0 && this.step < this.game.maxSteps) {
      this.legal = legal;
      this.#hasArrived = true;
    } else this.#finish(legal.length === 0 ? 'noMoves' : 'cutOff');
  }

  #finish(end: Play['end']): void {
    this.legal = NO_MOVES;
    this.end = end;
    if (end === 'noMoves' && this.game.isOver)
      this.#noteBroken(NEVER_JAMS, `The game is not over at step ${this.step}, and no move is legal`);
    this.#hasArrived = true;
  }

  async #await(promise: Promise<unknown>, take: (this: Play, value: unknown) => void): Promise<void> {
    let value: unknown;
    try {
      value = await promise;
    } catch (error) {
      throw this.#threw(error);
    }
    take.call(this, value);
  }

  #notMoves(legal: unknown): RunError {
    if (!Array.isArray(legal)) return this.breach(`returned ${showMove(legal)}`, 'It must return an array');
    const advice = `The limit is ${formatFixed(MOST_MOVES)}: split a large choice over several steps`;
    return this.breach(`returned ${formatFixed(legal.length)} moves`, advice);
  }

  /** The place of a bot's choice in `legal`, as the bot leaves that list. */
  ask(name: string, bot: AnyBot, legal: readonly unknown[], random: Random): Soon<number> {
    return bot === randomBot ? random.int(0, legal.length - 1) : this.#askUsersBot(name, bot, legal, random);
  }

  #askUsersBot(name: string, bot: AnyBot, legal: readonly unknown[], random: Random): Soon<number> {
    let move: unknown;
    divertMathRandom(BOTS_STREAM);
    try {
      move = bot(this.state, legal, random, this.params);
    } catch (error) {
      throw this.#botThrew(name, error);
    } finally {
      divertMathRandom(undefined);
    }
    return isPromise(move) ? this.#awaitBot(name, move, legal) : this.#placeOf(name, move, legal);
  }

  async #awaitBot(name: string, choice: Promise<unknown>, legal: readonly unknown[]): Promise<number> {
    let move: unknown;
    divertMathRandom(BOTS_STREAM);
    try {
      move = await choice;
    } catch (error) {
      throw this.#botThrew(name, error);
    } finally {
      divertMathRandom(undefined);
    }
    return this.#placeOf(name, move, legal);
  }

  #botThrew(name: string, error: unknown): GameThrew {
    return new GameThrew(`the bot ${quote(name)}`, this.step + 1, error);
  }

  #placeOf(name: string, move: unknown, legal: readonly unknown[]): number {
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
    throw this.breach(`gave a move that is not plain data (${flaw})`, advice);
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
    return `move ${step + 1}, ${showMove(moves[step])}, is not legal: ${step === this.game.maxSteps ? `maxSteps is ${step}` : cause}`;
  }

  observe(): Observation | undefined {
    if (!this.game.observe) return undefined;
    // As `#look` does, but with a call of its own, which V8 can inline at every step.
    let observation: Observation;
    this.#entered = OBSERVE;
    divertMathRandom(ONLOOKER_STREAM);
    try {
      observation = this.game.observe(this.state, this.params);
    } catch (error) {
      divertMathRandom(undefined);
      throw this.#threw(error);
    }
    divertMathRandom(undefined);
    if (typeof observation === 'object' && observation !== null) return observation;
    throw this.#notObserved(observation);
  }

  #notObserved(answer: unknown): RunError {
    return this.breach(`returned ${showMove(answer)}`, 'It must return an object, as in ({ health })');
  }

  draw(): readonly Shape[] | undefined {
    if (!this.game.draw) return undefined;
    const shapes = this.call('draw()', this.game.draw, this.state, this.params);
    if (Array.isArray(shapes)) return shapes;
    throw this.breach(`returned ${showMove(shapes)}`, 'It must return an array of shapes');
  }

  outcome(): Record<string, unknown> | undefined {
    if (!this.game.outcome) return undefined;
    const outcome = this.call('outcome()', this.game.outcome, this.state, this.params);
    if (typeof outcome === 'object' && outcome !== null && !Array.isArray(outcome)) return outcome;
    throw this.breach(`returned ${showMove(outcome)}`, 'It must return an object, as in ({ won })');
  }

  get players(): number {
    this.#players ||= playersOf(this.game, this.params);
    return this.#players;
  }

  /** The seat to move. */
  seat(): number {
    if (!this.game.turn) return 0;
    const seat = this.call('turn()', this.game.turn, this.state, this.params);
    if (Number.isInteger(seat) && seat >= 0 && seat < this.players) return seat;
    const shown = typeof seat === 'string' ? quote(seat) : showMove(seat);
    throw this.breach(`returned ${shown}`, `It must return a seat: a whole number from 0 to ${this.players - 1}`);
  }

  /** For a game that has them. A play that is cut off has them too, as things stand. */
  payoffs(): readonly number[] {
    const payoffs = this.call('payoffs()', this.game.payoffs!, this.state, this.params);
    const isList = Array.isArray(payoffs);
    let isRight = isList && payoffs.length === this.players;
    for (let seat = 0; isRight && seat < payoffs.length; seat++) isRight = Number.isFinite(payoffs[seat]);
    if (isRight) return payoffs;
    const showItem = (item: unknown) => (typeof item === 'string' ? quote(item) : showMove(item));
    const advice = `It must return an array of ${formatCount(this.players, 'finite number')}, one for each seat`;
    throw this.breach(
      `returned ${
        isList
          ? `[${Array.from(payoffs, showItem)
              .slice(0, MOST_PLAYERS + 1)
              .join(', ')}]`
          : showItem(payoffs)
      }`,
      advice,
    );
  }

  reaches({ name, isReached }: GameGoal): boolean {
    return Boolean(this.call(`the goal ${quote(name)}`, isReached, this.state, this.params));
  }

  /** Calls any other function of the game, as in `call('turn()', game.turn, state, params)`. It may not be async. */
  call<Args extends unknown[], Value>(culprit: string, work: (...args: Args) => Value, ...args: Args): Value {
    const value = this.#guard(culprit, work, args);
    this.#refusePromise(value);
    return value;
  }

  /** Not every play is looked at, so what looking draws must not shift the game's own draws. */
  #guard<Args extends unknown[], Value>(culprit: string, work: (...args: Args) => Value, args: Args): Value {
    this.#entered = NAMED;
    this.#named = culprit;
    divertMathRandom(ONLOOKER_STREAM);
    try {
      return work(...args);
    } catch (error) {
      throw this.#threw(error);
    } finally {
      divertMathRandom(undefined);
    }
  }

  #checkInvariants(from: number): void {
    const { invariants } = this.game;
    for (let index = from; index < invariants.length; index++) {
      const { holds } = invariants[index]!;
      this.#entered = FIRST_INVARIANT + index;
      let value: unknown;
      try {
        value = holds(this.state, this.params);
      } catch (error) {
        throw this.#invariantThrew(index, error);
      }
      if (value !== true) this.#noteBroken(invariants[index]!.name, value);
    }
  }

  /** One that throws, as an assertion does, has not held either. */
  #invariantThrew(index: number, error: unknown): GameThrew {
    this.#entered = FIRST_INVARIANT + index;
    this.#noteBroken(this.game.invariants[index]!.name, `The invariant threw: ${messageOf(error)}`);
    return this.#threw(error);
  }

  #noteBroken(name: string, value: unknown): void {
    const broken = readBroken(name, value);
    this.broken ??= new Map();
    if (!this.broken.has(name)) this.broken.set(name, { step: this.step, ...broken });
  }

  #refusePromise(value: unknown): void {
    if (typeof value !== 'object' || !isPromise(value)) return;
    // Its rejection would end the thread before this error was told.
    value.then(undefined, () => {});
    throw this.breach('returned a promise', 'Only prepare, start, moves, step, close and bots may be async');
  }

  #threw(error: unknown): GameThrew {
    return new GameThrew(this.culprit, this.step, error);
  }

  /** The error for a wrong answer from the function that was called last. */
  breach(deed: string, advice: string): RunError {
    return new RunError(`${this.culprit} ${deed} at step ${this.step}. ${advice}`);
  }
}
