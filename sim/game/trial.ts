// A game as a model's trial.
import { RunError } from '../core/input/errors.ts';
import type { Outcome } from '../core/model/model.ts';
import type { Timeline } from '../core/model/timeline.ts';
import { type Random, RESERVED } from '../core/random/random.ts';
import { after, lastly, type Soon } from '../core/soon.ts';
import type { Game } from './game.ts';
import { type BrokenAt, type Chooser, Play, STOP } from './play.ts';

/** The name of the bot's stream. The game's chance is the trial's own, so a list of moves replays without the bot. */
export const BOT_STREAM = `${RESERVED}bot`;

// A symbol, so that it is no outcome itself.
const BROKEN = Symbol.for('shufflekit.broken');
type Marked = Outcome & { [BROKEN]?: Map<string, BrokenAt> };

/** Where and how the game that ended in `outcome` first broke an invariant. */
export function brokenAt(outcome: Outcome, invariant: string): BrokenAt | undefined {
  return (outcome as Marked)[BROKEN]?.get(invariant);
}

export function playGame(
  game: Game,
  params: { bot: string },
  random: Random,
  setup: unknown,
  timeline: Timeline | undefined,
): Soon<Outcome> {
  const bot = game.bots[params.bot]!;
  const choices = random.substream(BOT_STREAM);
  const play = new Play(game, params, random, setup);
  let nextSample = timeline ? 0 : -1;
  const choose: Chooser = ({ step, legal, end }) => {
    if (step === nextSample) nextSample = timeline!.record(step, play.observe(), end === undefined || end === 'cutOff');
    return end === undefined ? play.ask(params.bot, bot, legal, choices) : STOP;
  };
  const playOut = () => after(play.run(choose), () => outcomeOf(play));
  return game.close ? lastly(playOut, () => play.close()) : playOut();
}

function outcomeOf(play: Play): Outcome {
  const outcome = { ...play.outcome() } as Marked;
  if ((outcome.steps ?? play.step) !== play.step) {
    throw new RunError(
      `outcome() gave its own "steps" at step ${play.step}. That metric counts the moves: rename yours`,
    );
  }
  outcome.steps = play.step;
  if (!('end' in outcome)) outcome.end = play.end;
  if (play.broken) outcome[BROKEN] = play.broken;
  return outcome;
}
