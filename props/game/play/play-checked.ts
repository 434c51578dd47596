import { parseAmount } from '../../../sim/core/input/amount.ts';
import { InputError, quote } from '../../../sim/core/input/errors.ts';
import { apartFromHost } from '../../../sim/core/random/math-random.ts';
import { isGame } from '../../define-props.ts';
import { storyLines, valueLines } from '../../failure-text.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../options.ts';
import { Cursor } from '../../runner/task.ts';
import { Driver } from './driver.ts';
import { recheck } from './finds.ts';
import { storyAbout } from './story.ts';
import { prepareSubject } from './subject.ts';
import { MOST_SEARCHED_STEPS, MOST_TRIALS, Tracks } from './tracks.ts';
import { Hung } from './work.ts';

export interface MovesOptions {
  /** The game has the luck of this trial of a run with this seed. Default: trial 0 of the seed `1`. */
  seed?: string | number | undefined;
  trial?: number | undefined;
  /** Also tries the moves under other luck, so that a change to the game's draws cannot hide the bug. */
  anyLuck?: boolean | undefined;
  /** Nested, or with dotted names. */
  params?: Record<string, unknown> | undefined;
}

export interface CheckedMoves<State> {
  /** After the last move that was made. */
  state: State;
  steps: number;
  /** Why the rest of the moves were not made. */
  illegal?: string | undefined;
}

export async function playChecked<State>(
  model: unknown,
  moves: readonly unknown[],
  options: MovesOptions,
): Promise<CheckedMoves<State>> {
  if (!isGame(model)) throw new InputError('checkMoves takes a game from defineGame');
  if (!Array.isArray(moves) || moves.length > MOST_SEARCHED_STEPS) {
    throw new InputError('checkMoves takes a list of at most 100,000 moves');
  }
  const [seed, trial] = [String(options.seed ?? 1), parseAmount('trial', options.trial ?? 0, 0, MOST_TRIALS)];
  const { game, listing, setupFor } = await prepareSubject(model, options.params);
  const table = { game, params: listing.params, setup: await setupFor(seed), seed };
  const driver = new Driver({ ...table, tracks: new Tracks(), cursor: new Cursor() });
  try {
    const { finds, illegal } = await apartFromHost(() =>
      driver.perform(recheck(driver, { trial, moves }, options), DEFAULT_TIMEOUT_SECONDS),
    );
    const [find] = finds;
    if (find) {
      const made = moves.slice(0, find.route.picks.length);
      const { story, values } = await storyAbout(find.name, game, { ...table, trial: find.route.trial, moves: made });
      const luck = find.route.trial === trial ? [] : [`That is with the random draws of trial ${find.route.trial}.`];
      throw new Error(
        [
          `${quote(find.name)} failed: ${find.message}`,
          ...valueLines(values),
          ...find.frames,
          ...luck,
          '',
          ...storyLines(story),
        ].join('\n'),
      );
    }
    if (illegal) console.warn(`${listing.name}: ${illegal}. The moves before it broke nothing.`);
    return { state: driver.play.state, steps: driver.play.step, ...(illegal && { illegal }) };
  } catch (error) {
    throw error instanceof Hung ? new Error(`the game hung at step ${driver.play.step}: ${error.message}`) : error;
  }
}
