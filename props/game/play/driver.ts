import { messageOf, quote, RunError } from '../../../sim/core/input/errors.ts';
import { CountedStream } from '../../../sim/core/random/counted-stream.ts';
import { interceptMathRandom, seedMathRandom } from '../../../sim/core/random/math-random.ts';
import { streamKey } from '../../../sim/core/random/stream-key.ts';
import { after, type Soon } from '../../../sim/core/soon.ts';
import { withChances } from '../../../sim/game/chosen-luck.ts';
import type { Game, GameGoal } from '../../../sim/game/game.ts';
import { type Chooser, Play, STOP, thrownSoonBy } from '../../../sim/game/play.ts';
import type { Cursor } from '../../runner/task.ts';
import { Copies, type Copy } from './copies.ts';
import { MOST_SEARCHED_STEPS, type Route, type Tracks } from './tracks.ts';
import { perform, STRETCH_SECONDS, type Work, waitFor } from './work.ts';

/** What all the plays of one task have in common. */
export interface Table {
  game: Game;
  params: Record<string, unknown>;
  setup: unknown;
  seed: string;
  tracks: Tracks;
  cursor: Cursor;
}

export const REMEMBERED_MOVES = 6;

/**
 * Plays a game again and again, by picks from its legal moves, and leaves tracks. What the game throws is passed on.
 * A goal that a play reaches is put in its `broken`, so that it is found and shrunk as a bug is.
 */
export class Driver {
  readonly table: Table;
  readonly luck: CountedStream;
  readonly copies: Copies;
  /** By step. Before the copy that a play began with, only the last few are its own. */
  readonly made: unknown[] = [];
  play!: Play;
  /** In all plays so far. */
  steps = 0;
  /** What the game's `progress` gave at this step. */
  progress = 0;
  isAsync = false;
  readonly #game: Game;
  readonly #goals: (GameGoal & { culprit: string })[];
  #pauseMs = 0;

  constructor(table: Table) {
    this.table = table;
    this.luck = new CountedStream(streamKey(table.seed), 0);
    this.copies = new Copies(table.game);
    this.#game = { ...table.game, maxSteps: Math.min(table.game.maxSteps, MOST_SEARCHED_STEPS) };
    this.#goals = table.game.goals.map((goal) => ({ ...goal, culprit: `the goal ${quote(goal.name)}` }));
  }

  get legal(): readonly unknown[] {
    return this.play.legal;
  }

  /** Does work that plays with this driver, and closes its last play. */
  async perform<Result>(work: Work<Result>, timeoutSeconds?: number): Promise<Result> {
    const { cursor } = this.table;
    interceptMathRandom();
    try {
      const result = await perform(work, cursor, timeoutSeconds);
      await perform(this.close(), cursor, timeoutSeconds);
      return result;
    } catch (error) {
      await perform(this.close(), cursor, timeoutSeconds).catch(() => {});
      throw error;
    } finally {
      seedMathRandom(undefined);
    }
  }

  /** Starts a play with the luck of this trial: at the start, or at a copy of such a play if one is still kept. */
  *begin(trial: number, chooser: Chooser, from?: Copy): Work {
    const { params, setup, tracks } = this.table;
    if (this.#game.close) yield* this.close();
    if (performance.now() > this.#pauseMs) {
      this.#pauseMs = performance.now() + 1000 * STRETCH_SECONDS;
      yield STRETCH_SECONDS;
    }
    const copy = this.copies.lend(from);
    this.luck.begin(trial);
    tracks.begin(trial, copy?.route.picks);
    const random = withChances(this.luck, this.table.seed, trial);
    seedMathRandom(random);
    if (random !== this.luck) this.luck.draws++;
    this.play = new Play(this.#game, params, random, setup);
    if (copy) {
      yield* waitFor(this.play.from(copy.state, tracks.copiedSteps).arrive());
      this.luck.moveTo(copy.luck);
      this.luck.draws = copy.draws;
      this.play.broken = copy.broken && new Map(copy.broken);
      for (const [ago, move] of copy.recentMoves.entries()) this.made[tracks.copiedSteps - 1 - ago] = move;
    }
    yield* this.goOn(chooser);
  }

  /** Hands a play that has not ended to another chooser. */
  *goOn(chooser: Chooser): Work {
    if (this.play.end) return;
    const wait = this.play.run((play): Soon<number> => {
      this.#arrive(play);
      const pick = chooser(play);
      return typeof pick === 'number' ? this.#take(pick) : after(pick, (pick) => this.#take(pick));
    });
    if (!wait) return;
    this.isAsync = true;
    yield wait;
  }

  *close(): Work {
    const thrown = yield* waitFor(thrownSoonBy(() => this.play?.close()));
    if (thrown) throw new RunError(`${thrown.message}: ${messageOf(thrown.cause)}`);
  }

  /** A run would ask for the outcome and a search for the rest, so a throw in any of them is a bug like another. */
  #arrive(play: Play): void {
    const { cursor, params, game } = this.table;
    cursor.beat();
    for (const { name, culprit, isReached } of this.#goals) {
      if (play.broken?.has(name) || !play.call(culprit, isReached, play.state, params)) continue;
      play.broken = (play.broken ?? new Map()).set(name, { step: play.step });
    }
    if (game.progress) {
      this.progress = play.call('progress()', game.progress, play.state, params);
      if (typeof this.progress !== 'number' || Number.isNaN(this.progress))
        throw play.breach(`returned ${String(this.progress)}`, 'It must return a number');
    }
    if (play.end) play.outcome();
  }

  #take(pick: number): number {
    const { play } = this;
    if (pick === STOP || play.end) return STOP;
    this.table.tracks.push(pick);
    this.steps++;
    this.made[play.step] = play.legal[pick];
    return pick;
  }

  /** A copy of the play as it is now, if that is far enough past `earlier` to be worth it. Otherwise `earlier`. */
  copy(earlier: Copy | undefined, stride = 0): Copy | undefined {
    const { state, step, broken, end } = this.play;
    if (end || step - (earlier?.route.picks.length ?? 0) < Math.max(this.copies.worth, stride)) return earlier;
    return this.copies.take({
      state,
      route: this.table.tracks.route(),
      luck: this.luck.position(),
      draws: this.luck.draws,
      broken: broken && new Map(broken),
      recentMoves: this.made.slice(step - REMEMBERED_MOVES, step).reverse(),
      earlier,
    });
  }

  /** The move that was made so many steps ago, up to `REMEMBERED_MOVES`, if the play is that old. */
  moveAgo(steps: number): unknown {
    return steps > this.play.step ? undefined : this.made[this.play.step - steps];
  }

  /** What the search goes by: the observation, or for want of one the state itself. */
  look(): unknown {
    return this.play.observe() ?? this.play.state;
  }

  /** A route's moves as data. The last is not made, since it may be the one that hangs. */
  *movesOf({ trial, picks }: Route): Work<unknown[]> {
    const moves: unknown[] = [];
    if (picks.length === 0) return moves;
    yield* this.begin(trial, (play) => {
      const pick = picks[play.step]!;
      if (pick >= play.legal.length) throw new DoesNotReplay('moves() gave other moves', play.step);
      return moves.push(play.moveAt(pick)) < picks.length ? pick : STOP;
    });
    return moves;
  }
}

export class DoesNotReplay extends RunError {
  constructor(difference: string, step: number, advice = '') {
    super(
      `the game does not replay: with the same seed and moves, ${difference} at step ${step}. ` +
        `Look for use of the clock, or for something that one play leaves behind for the next${advice}`,
    );
  }
}
