// A game as a model's trial.
import { RunError } from '../core/input/errors.ts';
import type { Outcome } from '../core/model/model.ts';
import type { Timeline } from '../core/model/timeline.ts';
import type { Random } from '../core/random/random.ts';
import { after, lastly, type Soon } from '../core/soon.ts';
import { loneRandomBot, seatBots } from './bots.ts';
import type { Game } from './game.ts';
import { type BrokenAt, type Chooser, Play } from './play.ts';
import { addPayoffs } from './seats.ts';

// Symbols, so that they are no outcomes themselves.
export const BROKEN = Symbol.for('shufflekit.broken');
const PAYOFFS = Symbol.for('shufflekit.payoffs');
type Marked = Outcome & { [BROKEN]?: Map<string, BrokenAt>; [PAYOFFS]?: readonly number[] };

/** Where and how the game that ended in `outcome` first broke an invariant. */
export function brokenAt(outcome: Outcome, invariant: string): BrokenAt | undefined {
  return (outcome as Marked)[BROKEN]?.get(invariant);
}

/** Of a game that has them, whatever its own outcomes are named. */
export const payoffsOf = (outcome: Outcome): readonly number[] => (outcome as Marked)[PAYOFFS]!;

export function playGame(
  game: Game,
  params: { bot: string },
  random: Random,
  setup: unknown,
  timeline: Timeline | undefined,
): Soon<Outcome> {
  const play = new Play(game, params, random, setup);
  const choices = loneRandomBot(play, random);
  const runWith = (bots: Chooser) =>
    play.run(() => {
      play.sample(timeline);
      return bots(play);
    });
  const playOut = () =>
    after(choices ? play.runAtRandom(choices, timeline) : after(seatBots(play, random), runWith), () =>
      outcomeOf(play),
    );
  return game.close ? lastly(playOut, () => play.close()) : playOut();
}

export function outcomeOf(play: Play): Outcome {
  // Not a spread: V8 gives a spread object a new hidden class each time that a field is added to it.
  const outcome = Object.assign({}, play.outcome()) as Marked;
  if ((outcome.steps ?? play.step) !== play.step) {
    throw new RunError(
      `outcome() gave its own "steps" at step ${play.step}. That metric counts the moves: rename yours`,
    );
  }
  if (play.game.payoffs) {
    outcome[PAYOFFS] = play.payoffs();
    addPayoffs(outcome, outcome[PAYOFFS]);
  }
  outcome.steps = play.step;
  if (!('end' in outcome)) outcome.end = play.end;
  if (play.broken) outcome[BROKEN] = play.broken;
  return outcome;
}
