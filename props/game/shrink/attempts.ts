import { indexOfMove } from '../../../sim/game/moves.ts';
import { GameThrew } from '../../../sim/game/play.ts';
import type { Driver } from '../play/driver.ts';
import type { Shrunk } from '../tasks.ts';
import type { Failure, Verdict } from './verdicts.ts';

/** In a list of wishes, whichever move stands at this place among the legal ones. */
export class Nth {
  readonly place: number;

  constructor(place: number) {
    this.place = place;
  }
}

/** Starting a play costs about as much as this many steps. */
const START_COST = 4;

/** Tries lists of moves, and keeps the best that still fails. Effort is counted in steps, so that it repeats. */
export class Attempts {
  readonly driver: Driver;
  best: Shrunk;
  isOutOfTime = false;
  /** Whether any attempt drew from its luck. */
  usesLuck = false;
  readonly #verdict: Verdict;
  readonly #stopMs: number;
  readonly #onBetter: (best: Shrunk) => void;
  #spent = 0;
  #allowed = 0;

  constructor(driver: Driver, verdict: Verdict, first: Shrunk, seconds: number, onBetter: (best: Shrunk) => void) {
    this.driver = driver;
    this.best = first;
    this.#verdict = verdict;
    this.#stopMs = performance.now() + 1000 * seconds;
    this.#onBetter = onBetter;
  }

  get moves(): readonly unknown[] {
    return this.best.moves;
  }

  /** Grants the effort of so many steps from now on. */
  allow(steps: number): void {
    this.#allowed = this.#spent + steps;
  }

  get canGoOn(): boolean {
    return this.#spent < this.#allowed && !this.isOutOfTime;
  }

  /** Whether the wishes fail in fewer moves than the best, or with `orEqual` in as many. If so they become the best. */
  improves(wishes: readonly unknown[], trial = this.best.trial, orEqual = false): boolean {
    const mostMoves = this.moves.length - (orEqual ? 0 : 1);
    const failure = this.#play(wishes, trial, mostMoves);
    if (!failure) return false;
    const moves = this.driver.movesOf(this.driver.table.tracks.route());
    const isShorter = moves.length < this.moves.length;
    this.best = { ...failure(), trial, moves, shrinks: this.best.shrinks + Number(isShorter) };
    if (isShorter) this.#onBetter(this.best);
    return true;
  }

  /** Calls `onStep` at each step of the best play before its last move. */
  retrace(onStep: () => void): void {
    this.#play(this.moves.slice(0, -1), this.best.trial, Infinity, onStep);
  }

  /** Plays until it fails, passing over each wish that is not legal at its turn. */
  #play(wishes: readonly unknown[], trial: number, mostMoves: number, onStep?: () => void): Failure | undefined {
    const { driver } = this;
    const verdict = this.#verdict;
    const stepsBefore = driver.steps;
    const failure = verdict.judge(() => {
      driver.begin(trial);
      for (let next = 0; !verdict.isReached(); ) {
        onStep?.();
        let pick = -1;
        while (pick < 0 && next < wishes.length) pick = pickOf(wishes[next++], driver.legal);
        if (pick < 0 || driver.play.step >= mostMoves) return;
        driver.advance(pick);
      }
    });
    this.#spent += driver.steps - stepsBefore + START_COST + verdict.cost;
    this.usesLuck ||= driver.luck.draws > 0;
    this.isOutOfTime = performance.now() > this.#stopMs;
    return failure;
  }

  /** What `look` gives of the play just made, unless it ended badly or the game throws at being looked at. */
  peek<Seen>(look: () => Seen): Seen | undefined {
    try {
      return this.#verdict.isSound ? look() : undefined;
    } catch (error) {
      if (error instanceof GameThrew) return undefined;
      throw error;
    }
  }
}

function pickOf(wish: unknown, legal: readonly unknown[]): number {
  if (wish instanceof Nth) return wish.place < legal.length ? wish.place : -1;
  return indexOfMove(legal, wish);
}
