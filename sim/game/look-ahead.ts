// What a bot may try moves on: a true copy of the state, with all that its seat cannot see dealt anew.
import { messageOf, quote, RunError } from '../core/input/errors.ts';
import { seedMathRandom } from '../core/random/math-random.ts';
import { createRandom, type Random } from '../core/random/random.ts';
import { after, attempt, lastly, repeat, type Soon } from '../core/soon.ts';
import { type Copier, copierOf, OpaqueState } from './copy.ts';
import type { Game } from './game.ts';
import { indexOfMove, showMove } from './moves.ts';
import { GameThrew, Play, STOP, type Wait } from './play.ts';

const [TRIED_PLAYS, TRIED_STEPS] = [100, 2000];

interface Means {
  /** The game without its invariants, which judge only what really happens. */
  rules: Game;
  copy: Copier;
  /** The parameters under which copies were found true. */
  tried: Set<string>;
}
const meansByGame = new WeakMap<Game, Means>();

function meansOf(game: Game): Means {
  let means = meansByGame.get(game);
  if (means) return means;
  means = { rules: { ...game, invariants: [] }, copy: copierOf(game), tried: new Set() };
  meansByGame.set(game, means);
  return means;
}

function withMathRandom<Value>(random: Random, work: () => Soon<Value>): Soon<Value> {
  const before = seedMathRandom(random);
  return lastly(work, () => seedMathRandom(before));
}

/** One bot's view of a play. */
export class View {
  /** It stands at the last deal, and the bot may `run` it on from there. */
  readonly play: Play;
  readonly #real: Play;
  readonly #copy: Copier;
  readonly #bot: string;

  /** `luck` deals, and is the chance of whatever is played on the view. */
  constructor(real: Play, bot: string, luck: Random) {
    const { rules, copy } = meansOf(real.game);
    this.play = new Play(rules, real.params, luck, real.setup);
    this.#real = real;
    this.#copy = copy;
    this.#bot = bot;
  }

  /** Deals, does the work, and closes the copy. */
  visit<Value>(luck: Random, work: () => Soon<Value>): Soon<Value> {
    if (this.play.game.close) return this.#visitAndClose(luck, work);
    const wait = this.#deal(luck);
    return wait === undefined ? work() : after(wait, work);
  }

  #visitAndClose<Value>(luck: Random, work: () => Soon<Value>): Soon<Value> {
    return lastly(
      () => after(this.#deal(luck), work),
      () => this.play.close(),
    );
  }

  /** Keeps `Math.random` apart from the game's, and says of a throw that it was not in the real play. */
  apart<Value>(luck: Random, work: () => Soon<Value>): Soon<Value> {
    return attempt(
      () => withMathRandom(luck, work),
      (error) => {
        if (error instanceof OpaqueState) throw new RunError(`${needsCopies(this.#bot)}, but ${error.message}`);
        if (!(error instanceof GameThrew) || error.culprit === 'hidden()') throw error;
        throw new GameThrew(`${error.culprit}, on a copy for the bot ${quote(this.#bot)},`, error.step, error.cause);
      },
    );
  }

  #deal(luck: Random): Soon<void> {
    const { play } = this;
    const { hidden } = play.game;
    play.from(this.#copy(this.#real.state), this.#real.step, luck);
    return typeof hidden === 'function' ? this.#dealHidden(hidden, luck) : undefined;
  }

  #dealHidden(hidden: Exclude<Game['hidden'], string | undefined>, luck: Random): Soon<void> {
    const { play } = this;
    const seat = this.#real.seat();
    const dealt = play.call('hidden()', hidden, play.state, seat, luck, play.params);
    if (typeof dealt !== typeof play.state || dealt === null) {
      throw play.breach(`returned ${showMove(dealt)}`, 'It must return the state');
    }
    play.state = dealt;
    return after(play.arrive(), () => this.#checkLooksTheSame(seat));
  }

  #checkLooksTheSame(seat: number): void {
    const [real, dealt] = [this.#real.legal, this.play.legal];
    const change =
      this.play.end === 'over'
        ? 'ended the game'
        : this.play.seat() !== seat
          ? `gave the turn to seat ${this.play.seat()}`
          : (lacking(real, dealt, 'took away') ?? lacking(dealt, real, 'added'));
    if (!change) return;
    const advice = 'It must leave all that the seat can see as it was, and so its moves';
    throw new RunError(`hidden() ${change} at step ${this.play.step}, when it dealt for seat ${seat}. ${advice}`);
  }
}

function lacking(moves: readonly unknown[], others: readonly unknown[], deed: string): string | undefined {
  if (moves.length === others.length && moves.every((move, index) => indexOfMove([others[index]], move) === 0)) return;
  const known = new Set(others.map((move) => JSON.stringify(move)));
  const lost = moves.find((move) => !known.has(JSON.stringify(move)) && indexOfMove(others, move) < 0);
  return lost === undefined ? undefined : `${deed} the move ${showMove(lost)}`;
}

const needsCopies = (bot: string): string => `the bot ${quote(bot)} plays on copies of the state`;

export function untrueCopy({ copy }: Game, bot: string, sign: string): RunError {
  const cause = copy
    ? 'copy() must give a whole state that shares nothing with its argument'
    : "Keep all that changes in the state, not in a closure or a module, and compare a module's objects by a name, not with ===. Or give the game a copy(state)";
  return new RunError(`${needsCopies(bot)}, but they are not faithful copies: ${sign}. ${cause}`);
}

/**
 * Refuses a game whose copies only look right. Random plays are made twice with the same luck: plainly, and going on
 * from a copy at each step while another copy makes some other move. It calls `start`, so it comes before `real` does.
 */
export function checkCopies(real: Play, bot: string): Soon<void> {
  const { rules, copy, tried } = meansOf(real.game);
  const setting = JSON.stringify({ ...(real.params as object), bot: undefined, seats: undefined });
  if (tried.has(setting)) return;
  const decoys = createRandom('decoys');
  const decoy = new View(real, bot, decoys);
  let [plays, steps] = [0, 0];

  function tryAnother({ state, step }: Play): Soon<void> {
    const other = decoy.play.from(copy(state), step);
    const work = () =>
      other.run(({ legal, end }) => (end || other.step > step ? STOP : decoys.int(0, legal.length - 1)));
    return withMathRandom(decoys, () => lastly(work, () => other.close()));
  }
  function goOnFromCopy(play: Play): Soon<void> {
    const state = copy(play.state);
    return after(play.close(), (): Wait => play.from(state, play.step).arrive());
  }
  function trace(isCopied: boolean): Soon<string[]> {
    const [luck, choices, seen] = [createRandom('copies', plays), createRandom('choices', plays), [] as string[]];
    const play = new Play(rules, real.params, luck, real.setup);
    function choose(): number {
      const { legal, end, step } = play;
      seen.push(JSON.stringify(end ? [end, rules.payoffs && play.payoffs()] : [play.seat(), legal]));
      return end || step >= TRIED_STEPS ? STOP : choices.int(0, legal.length - 1);
    }
    // Both plays ask for their moves twice, in case that draws.
    const again = () => (isCopied ? after(tryAnother(play), () => goOnFromCopy(play)) : play.arrive());
    const work = () => play.run(() => (play.end ? choose() : after(again(), choose)));
    const played = attempt<unknown>(
      () => withMathRandom(luck, () => lastly(work, () => play.close())),
      (error) => {
        // A game may throw in random play of its own accord. Then it must do so at the same step on copies.
        if (error instanceof GameThrew) seen.push(`${error.message}: ${messageOf(error.cause)}`);
        else throw error;
      },
    );
    return after(played, () => seen);
  }
  function compare(plain: string[], copied: string[]): void {
    const step = plain.findIndex((seen, index) => seen !== copied[index]);
    if (step >= 0) throw untrueCopy(rules, bot, `a play that went on from copies had gone differently by step ${step}`);
    plays++;
    steps += plain.length;
  }
  const tryOne = () => after(trace(false), (plain) => after(trace(true), (copied) => compare(plain, copied)));
  const tryAll = () => repeat(() => plays < TRIED_PLAYS && steps < TRIED_STEPS, tryOne);
  return after(decoy.apart(decoys, tryAll), () => void tried.add(setting));
}
