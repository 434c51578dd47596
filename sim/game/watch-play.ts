// A play for onlookers: the same steps as in a run, with a pause after each.

import type { Observation } from '../core/model/timeline.ts';
import { interceptMathRandom, seedMathRandom } from '../core/random/math-random.ts';
import { createRandom } from '../core/random/random.ts';
import type { Game } from './game.ts';
import { copyMove, indexOfMove, whyIllegal } from './moves.ts';
import { GameThrew, Play } from './play.ts';
import type { Shape } from './shapes.ts';
import { BOT_STREAM } from './trial.ts';

/** All that decides a play. */
export interface Script {
  /** Complete, with `bot`. */
  params: Record<string, unknown>;
  /** What the game's `prepare` returned. */
  setup?: unknown;
  /** The game has the luck of this trial of a run with this seed. */
  seed: string;
  trial: number;
  /** Without them the bot plays, as it did in that trial. */
  moves?: readonly unknown[] | undefined;
}

/** One step, good only until the onlooker returns. */
export interface Moment {
  step: number;
  /** A copy of the move that led here; absent at step 0. */
  move?: unknown;
  state: unknown;
  /** The invariants that this step was the first to break. */
  broke: string[];
  observe(): Observation | undefined;
  draw(): readonly Shape[] | undefined;
}

export type Ending = { steps: number } & (
  | { why: 'over' | 'cutOff' | 'outOfMoves' | 'stopped' }
  /** `move` is the one that was being made, if the step that failed was never shown. */
  | { why: 'threw'; error: GameThrew; move?: unknown }
  /** The next move of the script is not legal. */
  | { why: 'illegal'; message: string }
);

/** Shows each step to `onlooker`, which may return false to stop. Only a breach of the contract is thrown. */
export function watchPlay(game: Game, script: Script, onlooker: (moment: Moment) => unknown): Ending {
  const { params, moves } = script;
  const random = createRandom(script.seed, script.trial);
  const choices = random.substream(BOT_STREAM);
  const play = new Play(game, params, random);
  const looks = { observe: () => play.observe(), draw: () => play.draw() };
  let unshown: { move?: unknown } = {};
  interceptMathRandom();
  seedMathRandom(random);
  try {
    for (play.start(script.setup); ; ) {
      const { step, state } = play;
      const broke = [...(play.broken ?? [])].flatMap(([name, at]) => (at.step === step ? [name] : []));
      if (onlooker({ step, ...unshown, state, broke, ...looks }) === false) return { why: 'stopped', steps: step };
      unshown = {};
      const legal = play.legalMoves();
      if (step < (moves?.length ?? 0) && (step === game.maxSteps || indexOfMove(legal, moves![step]) < 0)) {
        return { why: 'illegal', steps: step, message: whyIllegal(game, step, moves![step], legal) };
      }
      if (legal.length === 0) return { why: 'over', steps: step };
      if (step === game.maxSteps) return { why: 'cutOff', steps: step };
      if (step === moves?.length) return { why: 'outOfMoves', steps: step };
      const name = params.bot as string;
      const move = moves ? legal[indexOfMove(legal, moves[step])] : play.ask(name, game.bots[name]!, legal, choices);
      play.checkPlain(move);
      unshown = { move: copyMove(move) };
      play.make(move);
    }
  } catch (error) {
    if (error instanceof GameThrew) return { why: 'threw', steps: play.step, error, ...unshown };
    throw error;
  } finally {
    seedMathRandom(undefined);
  }
}
