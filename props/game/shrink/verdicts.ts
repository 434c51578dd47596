// What counts as the same failure while a play shrinks.
import { quote } from '../../../sim/core/input/errors.ts';
import type { Game } from '../../../sim/game/game.ts';
import { GameThrew } from '../../../sim/game/play.ts';
import type { Driver } from '../play/driver.ts';
import { brokenMessage, thrownMessage } from '../play/finds.ts';
import { outlasts } from '../play/time-limit.ts';
import type { Find } from '../tasks.ts';

/** Words it only when asked, since reading a stack is slow. */
export type Failure = () => Pick<Find, 'message' | 'frames'>;

export interface Verdict {
  /** The effort of judging one play, in steps. */
  cost: number;
  /** Whether the last play came to its end without a throw or a hang. */
  isSound: boolean;
  /** Asked at each step. */
  isReached(): boolean;
  judge(play: () => void): Failure | undefined;
}

function thrownBy(play: () => void): GameThrew | undefined {
  try {
    return void play();
  } catch (error) {
    if (error instanceof GameThrew) return error;
    throw error;
  }
}

export function breaksInvariant(driver: Driver, name: string): Verdict {
  return {
    cost: 0,
    isSound: true,
    isReached: () => driver.play.broken?.has(name) ?? false,
    judge(play) {
      this.isSound = !thrownBy(play);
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
export function throwsAlike(driver: Driver): Verdict {
  let wanted: string | undefined;
  return {
    cost: 0,
    isSound: true,
    isReached: () => looking(driver),
    judge(play) {
      const error = thrownBy(play);
      this.isSound = !error;
      const kind = error && `${error.culprit} ${(error.cause as Error | undefined)?.name}`;
      wanted ??= kind;
      return error && kind === wanted ? () => thrownMessage(error) : undefined;
    },
  };
}

const COST_OF_A_TIMER = 2000;

/** A play hangs when it outlasts each of `limits` in turn. `describe` words the hang that has just been ended. */
export function hangs(driver: Driver, limits: () => readonly number[], describe: () => string): Verdict {
  return {
    cost: COST_OF_A_TIMER,
    isSound: true,
    isReached: () => looking(driver),
    judge(play) {
      const attempt = () => {
        this.isSound = false;
        this.isSound = !thrownBy(play);
      };
      if (!limits().every((seconds) => outlasts(seconds, attempt))) return undefined;
      const message = describe();
      return () => ({ message, frames: [] });
    },
  };
}

/** The same game, which tells of each of its functions as it is entered. */
export function traced(game: Game, onEnter: (culprit: string) => void): Game {
  const trace = <Work extends (...given: never[]) => unknown>(culprit: string, work: Work) =>
    ((...given) => {
      onEnter(culprit);
      return work(...given);
    }) as Work;
  const functions = Object.entries(game).filter(([, value]) => typeof value === 'function');
  return {
    ...game,
    ...Object.fromEntries(functions.map(([name, work]) => [name, trace(`${name}()`, work)])),
    invariants: game.invariants.map(({ name, holds }) => ({
      name,
      holds: trace(`the invariant ${quote(name)}`, holds),
    })),
  };
}
