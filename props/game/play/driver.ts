import { RunError } from '../../../sim/core/input/errors.ts';
import { seedMathRandom } from '../../../sim/core/random/math-random.ts';
import type { Game } from '../../../sim/game/game.ts';
import { type Chooser, Play, STOP } from '../../../sim/game/play.ts';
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
  /** In all plays so far. */
  steps = 0;
  readonly #game: Game;
  readonly #recent: unknown[] = new Array(REMEMBERED_MOVES).fill(null);

  constructor(table: Table) {
    this.table = table;
    this.luck = new CountedStream(table.seed);
    this.#game = { ...table.game, maxSteps: Math.min(table.game.maxSteps, MOST_SEARCHED_STEPS) };
  }

  get legal(): readonly unknown[] {
    return this.play.legal;
  }

  /** Starts a play with the luck of this trial. */
  begin(trial: number, chooser: Chooser): void {
    const { params, setup, tracks } = this.table;
    this.luck.begin(trial);
    seedMathRandom(this.luck);
    tracks.begin(trial);
    this.play = new Play(this.#game, params, this.luck, setup);
    this.goOn(chooser);
  }

  /** Hands a play that has not ended to another chooser. */
  goOn(chooser: Chooser): void {
    const { cursor, tracks } = this.table;
    if (this.play.end) return;
    this.play.run((play) => {
      cursor.beat();
      // A run would ask for it, so a throw in it is a bug like any other.
      if (play.end) play.outcome();
      const pick = chooser(play) as number;
      if (pick === STOP || play.end) return STOP;
      tracks.push(pick);
      this.steps++;
      this.#recent[play.step % REMEMBERED_MOVES] = play.legal[pick];
      return pick;
    });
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
    const moves: unknown[] = [];
    if (picks.length === 0) return moves;
    this.begin(trial, (play) => {
      const pick = picks[play.step]!;
      if (pick >= play.legal.length) throw doesNotReplay('moves() gave other moves', play.step);
      return moves.push(play.moveAt(pick)) < picks.length ? pick : STOP;
    });
    return moves;
  }
}

export function doesNotReplay(difference: string, step: number, advice = ''): RunError {
  return new RunError(
    `the game does not replay: with the same seed and moves, ${difference} at step ${step}. ` +
      `Look for the clock, or for something that one play leaves behind for the next${advice}`,
  );
}
