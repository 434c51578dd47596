import { RunError } from '../../../sim/core/input/errors.ts';
import { seedMathRandom } from '../../../sim/core/random/math-random.ts';
import type { Game } from '../../../sim/game/game.ts';
import { copyMove } from '../../../sim/game/moves.ts';
import { Play } from '../../../sim/game/play.ts';
import { CountedStream } from '../../runner/counted-stream.ts';
import type { Cursor } from '../../runner/task.ts';
import { MOST_SEARCHED_STEPS, type Route, type Tracks } from './tracks.ts';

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

/** Plays a game again and again, by picks from its legal moves, and leaves tracks. What the game throws is passed on. */
export class Driver {
  readonly table: Table;
  readonly luck: CountedStream;
  play!: Play;
  /** Empty once the play is over or cut off. */
  legal: readonly unknown[] = [];
  /** In all plays so far. */
  steps = 0;
  readonly #lastStep: number;
  readonly #recent: unknown[] = new Array(REMEMBERED_MOVES).fill(null);

  constructor(table: Table) {
    this.table = table;
    this.luck = new CountedStream(table.seed);
    this.#lastStep = Math.min(table.game.maxSteps, MOST_SEARCHED_STEPS);
  }

  /** Starts a play with the luck of this trial. */
  begin(trial: number): void {
    const { game, params, setup, tracks } = this.table;
    this.luck.begin(trial);
    seedMathRandom(this.luck);
    tracks.begin(trial);
    this.play = new Play(game, params, this.luck);
    this.play.start(setup);
    this.#lookAhead();
  }

  advance(pick: number): void {
    this.table.tracks.push(pick);
    this.steps++;
    this.#recent[this.play.step % REMEMBERED_MOVES] = this.legal[pick];
    this.play.make(this.legal[pick]);
    this.#lookAhead();
  }

  /** The move that was made so many steps ago, up to `REMEMBERED_MOVES`, if the play is that old. */
  moveAgo(steps: number): unknown {
    return steps > this.play.step ? undefined : this.#recent[(this.play.step - steps) % REMEMBERED_MOVES];
  }

  /** What the search goes by: the observation, or for want of one the state itself. */
  look(): unknown {
    return this.play.observe() ?? this.play.state;
  }

  /** A route's moves as data. The last is not made, since it may be the one that hangs. */
  movesOf({ trial, picks }: Route): unknown[] {
    if (picks.length > 0) this.begin(trial);
    return Array.from(picks, (pick, step) => {
      if (step > 0) this.advance(picks[step - 1]!);
      if (pick >= this.legal.length) throw doesNotReplay('moves() gave other moves', step);
      this.play.checkPlain(this.legal[pick]);
      return copyMove(this.legal[pick]);
    });
  }

  #lookAhead(): void {
    this.table.cursor.beat();
    this.legal = this.play.legalMoves();
    if (this.legal.length > 0 && this.play.step < this.#lastStep) return;
    this.legal = [];
    // A run would ask for it, so a throw in it is a bug like any other.
    this.play.outcome();
  }
}

export function doesNotReplay(difference: string, step: number, advice = ''): RunError {
  return new RunError(
    `the game does not replay: with the same seed and moves, ${difference} at step ${step}. ` +
      `Look for the clock, or for something that one play leaves behind for the next${advice}`,
  );
}
