import { indexOfMove } from '../../../sim/game/moves.ts';
import { STOP, thrownBy } from '../../../sim/game/play.ts';
import type { Copy } from '../play/copies.ts';
import type { Driver } from '../play/driver.ts';
import { brokenMessage, thrownMessage } from '../play/finds.ts';
import { outlasts, thrownIn, type Work } from '../play/work.ts';
import type { Find, Shrunk } from '../tasks.ts';

/** In a list of wishes, whichever move stands at this place among the legal ones. */
export class Nth {
  readonly place: number;

  constructor(place: number) {
    this.place = place;
  }
}

/** Starting a play costs about as much as this many steps. */
const START_COST = 4;
const MOST_COPIES = 64;

/** Tries lists of moves, and keeps the best that still fails. Effort is counted in steps, so that it repeats. */
export class Attempts {
  readonly driver: Driver;
  best: Shrunk;
  isOutOfTime = false;
  /** Whether any attempt drew from its luck. */
  usesLuck = false;
  /** The share of each allowance that is granted. */
  thrift = 1;
  readonly #judge: Judge;
  readonly #stopMs: number;
  readonly #onBetter: (best: Shrunk) => void;
  /** The last of those along the best play. */
  #copy: Copy | undefined;
  #spent = 0;
  #allowed = 0;

  constructor(driver: Driver, judge: Judge, first: Shrunk, seconds: number, onBetter: (best: Shrunk) => void) {
    this.driver = driver;
    this.best = first;
    this.#judge = judge;
    this.#stopMs = performance.now() + 1000 * seconds;
    this.#onBetter = onBetter;
  }

  get moves(): readonly unknown[] {
    return this.best.moves;
  }

  /** Grants the effort of so many steps from now on. */
  allow(steps: number): void {
    this.#allowed = this.#spent + steps * this.thrift;
  }

  get canGoOn(): boolean {
    return this.#spent < this.#allowed && !this.isOutOfTime;
  }

  /** Whether the wishes fail in fewer moves than the best, or with `orEqual` in as many. If so they become the best. */
  *improves(wishes: readonly unknown[], trial = this.best.trial, orEqual = false): Work<boolean> {
    const { driver } = this;
    const mostMoves = this.moves.length - (orEqual ? 0 : 1);
    let shared = 0;
    if (trial === this.best.trial) while (shared < mostMoves && wishes[shared] === this.moves[shared]) shared++;
    let failure = yield* this.#play(wishes, trial, mostMoves, shared);
    if (failure && driver.table.tracks.copiedSteps > 0) {
      failure = yield* this.#play(wishes, trial, mostMoves, 0);
      if (!failure) driver.copies.giveUp();
    }
    if (!failure) return false;
    const moves = yield* driver.movesOf(driver.table.tracks.route());
    const isShorter = moves.length < this.moves.length;
    this.best = { ...failure(), trial, moves, shrinks: this.best.shrinks + Number(isShorter) };
    this.#copy = this.#copyUpTo(shared);
    if (isShorter) this.#onBetter(this.best);
    return true;
  }

  /** Whether the best play fails once more. */
  failsAgain(): Work<boolean> {
    return this.improves(this.moves, this.best.trial, true);
  }

  /** Calls `onStep` at each step of the best play before its last move. */
  *retrace(onStep: () => void): Work {
    yield* this.#play(this.moves.slice(0, -1), this.best.trial, Infinity, 0, onStep);
  }

  #copyUpTo(step: number): Copy | undefined {
    let copy = this.#copy;
    while (copy && (copy.state === undefined || copy.route.picks.length > step)) copy = copy.earlier;
    return copy;
  }

  /** Plays until it fails, passing over each wish that is not legal at its turn. The first `shared` are the best play's. */
  *#play(
    wishes: readonly unknown[],
    trial: number,
    mostMoves: number,
    shared: number,
    onStep?: () => void,
  ): Work<Failure | undefined> {
    const { driver } = this;
    const judge = this.#judge;
    const stepsBefore = driver.steps;
    const failure = yield* judge.failureOf(() => {
      let next: number | undefined;
      return driver.begin(
        trial,
        ({ step, legal }) => {
          if (judge.isReached()) return STOP;
          onStep?.();
          if (step <= shared) this.#copy = driver.copy(this.#copy, this.moves.length / MOST_COPIES) ?? this.#copy;
          let pick = STOP;
          for (next ??= step; pick === STOP && next < wishes.length; next++) pick = pickOf(wishes[next], legal);
          return step < mostMoves ? pick : STOP;
        },
        this.#copyUpTo(shared),
      );
    });
    const copying =
      driver.table.tracks.copiedSteps > 0 ? Math.min(driver.copies.worth, driver.table.tracks.copiedSteps) / 2 : 0;
    this.#spent += driver.steps - stepsBefore + START_COST + copying + judge.cost;
    this.usesLuck ||= driver.luck.draws > 0;
    this.isOutOfTime = performance.now() > this.#stopMs;
    return failure;
  }

  /** What `look` gives of the play just made, unless it ended badly or the game throws at being looked at. */
  peek<Seen>(look: () => Seen): Seen | undefined {
    let seen: Seen | undefined;
    if (this.#judge.isSound) thrownBy(() => (seen = look()));
    return seen;
  }
}

function pickOf(wish: unknown, legal: readonly unknown[]): number {
  if (wish instanceof Nth) return wish.place < legal.length ? wish.place : STOP;
  return indexOfMove(legal, wish);
}

// What counts as the same failure while a play shrinks.

/** Words it only when asked, since reading a stack is slow. */
export type Failure = () => Pick<Find, 'message' | 'frames'>;

export interface Judge {
  /** The effort of judging one play, in steps. */
  cost: number;
  /** Whether the last play came to its end without a throw or a hang. */
  isSound: boolean;
  /** Asked at each step. */
  isReached(): boolean;
  failureOf(play: () => Work): Work<Failure | undefined>;
}

export function breaksInvariant(driver: Driver, name: string): Judge {
  return {
    cost: 0,
    isSound: true,
    isReached: () => driver.play.broken?.has(name) ?? false,
    *failureOf(play) {
      this.isSound = !(yield* thrownIn(play()));
      const broken = driver.play.broken?.get(name);
      return broken && (() => brokenMessage(broken));
    },
  };
}

/** As `observe` may be the culprit, it is called at each step. */
function looking(driver: Driver): false {
  driver.look();
  return false;
}

/** The first throw that it judges sets the function and the class of error. */
export function throwsAlike(driver: Driver): Judge {
  let wanted: string | undefined;
  return {
    cost: 0,
    isSound: true,
    isReached: () => looking(driver),
    *failureOf(play) {
      const error = yield* thrownIn(play());
      this.isSound = !error;
      const kind = error && `${error.culprit} ${(error.cause as Error | undefined)?.name}`;
      wanted ??= kind;
      return error && kind === wanted ? () => thrownMessage(error) : undefined;
    },
  };
}

const COST_OF_A_TIMER = 2000;

/** A play hangs when it outlasts each of `limits` in turn. `describe` words the hang that has just been ended. */
export function hangs(driver: Driver, limits: () => readonly number[], describe: () => string): Judge {
  return {
    cost: COST_OF_A_TIMER,
    isSound: true,
    isReached: () => looking(driver),
    *failureOf(play) {
      const attempt = () => {
        this.isSound = false;
        const work = thrownIn(play());
        let step = work.next();
        while (typeof step.value === 'number') step = work.next();
        // A promise cannot be timed here, so its play is left to itself and counts as no hang.
        if (!step.done) (step.value as Promise<unknown>).catch(() => {});
        this.isSound = step.done === true && !step.value;
      };
      for (const seconds of limits()) {
        yield seconds;
        if (!outlasts(seconds, attempt)) return undefined;
      }
      const message = describe();
      return () => ({ message, frames: [] });
    },
  };
}
