import { type BrokenAt, type GameThrew, thrownBy } from '../../../sim/game/play.ts';
import { describeError } from '../../runner/describe-error.ts';
import { type Find, NEVER_THROWS, type Rechecked } from '../tasks.ts';
import type { Driver } from './driver.ts';

type Wording = Pick<Find, 'message' | 'frames'>;

export const brokenMessage = ({ step, message }: BrokenAt): Wording => ({
  message: message ?? `The invariant is false ${step === 0 ? 'at the start' : `after step ${step}`}`,
  frames: [],
});

export function thrownMessage(error: GameThrew): Wording {
  const { message, frames } = describeError(error.cause);
  return { message: `${error.message}: ${message.replace(/^threw /, '')}`, frames };
}

/** The properties that the driver's play has failed so far, if `isNews` says so of their names. */
export function findsOf(driver: Driver, thrown: GameThrew | undefined, isNews: (name: string) => boolean): Find[] {
  const { tracks } = driver.table;
  const findOf = (name: string, failure: Wording, steps: number): Find => {
    const { trial, picks } = tracks.route();
    return {
      name,
      reason: 'falsified',
      ...failure,
      route: { trial, picks: picks.slice(0, steps) },
      play: tracks.plays,
    };
  };
  const finds: Find[] = [];
  for (const [name, broken] of driver.play.broken ?? []) {
    if (isNews(name)) finds.push(findOf(name, brokenMessage(broken), broken.step));
  }
  if (thrown && isNews(NEVER_THROWS)) finds.push(findOf(NEVER_THROWS, thrownMessage(thrown), driver.play.step));
  return finds;
}

/** Plays a list of moves for as long as they are legal, and says which properties failed. */
export function recheck(driver: Driver, trial: number, moves: readonly unknown[]): Rechecked {
  const thrown = thrownBy(() =>
    driver.begin(trial, (play) => {
      driver.look();
      return play.follow(moves);
    }),
  );
  return { finds: findsOf(driver, thrown, () => true), illegal: thrown ? undefined : driver.play.whyIllegal(moves) };
}
