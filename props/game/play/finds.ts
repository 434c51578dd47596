import type { BrokenAt, GameThrew } from '../../../sim/game/play.ts';
import { describeError } from '../../runner/describe-error.ts';
import { type Find, NEVER_THROWS, type Rechecked, type StoredPlay } from '../tasks.ts';
import type { Driver } from './driver.ts';
import { thrownIn, type Work } from './work.ts';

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
      moves: JSON.parse(JSON.stringify(driver.made.slice(0, steps))),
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

type Script = Omit<StoredPlay, 'seed'>;

/** Plays a list of moves for as long as they are legal, and says which properties failed. */
export function* playMoves(driver: Driver, { trial, moves }: Script): Work<Rechecked> {
  const thrown = yield* thrownIn(
    driver.begin(trial, (play) => {
      driver.look();
      return play.follow(moves);
    }),
  );
  return { finds: findsOf(driver, thrown, () => true), illegal: thrown ? undefined : driver.play.whyIllegal(moves) };
}

const OTHER_LUCK = { trials: 20_000, steps: 500_000, ms: 2000 };

/**
 * One more draw in a game shifts all the luck after it, while the bug is still there. So moves that are no longer legal
 * are tried under other luck, and with `anyLuck` so are those that fail nothing, or not the property `name`. The answer
 * is that of the driver's last play.
 */
export function* recheck(driver: Driver, script: Script, { anyLuck = false, name = '' }): Work<Rechecked> {
  const { game } = driver.table;
  function* playWith(trial: number): Work<Rechecked> {
    const { finds, illegal } = yield* playMoves(driver, { ...script, trial });
    const isSought = (find: Find) =>
      name ? [name, NEVER_THROWS].includes(find.name) : !game.goals.some((goal) => goal.name === find.name);
    return { finds: finds.filter(isSought), illegal };
  }
  const first = yield* playWith(script.trial);
  if (first.finds.length > 0 || driver.luck.draws === 0 || !(first.illegal || anyLuck)) return first;
  let legalTrial = first.illegal ? undefined : script.trial;
  const stopMs = performance.now() + OTHER_LUCK.ms;
  for (let trial = 0; trial < OTHER_LUCK.trials; trial++) {
    const other = yield* playWith(trial);
    if (other.finds.length > 0) return other;
    if (!other.illegal) legalTrial ??= trial;
    if (driver.steps > OTHER_LUCK.steps || performance.now() > stopMs) break;
  }
  return yield* playWith(legalTrial ?? script.trial);
}
