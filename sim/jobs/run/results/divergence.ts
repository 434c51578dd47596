// Where a game stops doing what it did the first time.
import { inspect } from 'node:util';
import { quote } from '../../../core/input/errors.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import type { Game } from '../../../game/game.ts';
import { type Script, watchPlay } from '../../../game/watch-play.ts';
import type { Job } from '../execute/job.ts';
import { preparePoint } from '../execute/point.ts';

const MOST_STEPS = 10_000;
const MOST_TRIALS = 20;

async function record(game: Game, script: Script) {
  const [moves, seen] = [[] as unknown[], [] as string[]];
  await watchPlay(game, script, ({ step, move, state, observe }) => {
    if (step > 0) moves.push(move);
    seen.push(inspect(observe() ?? state, { depth: 5 }));
    return step < MOST_STEPS;
  });
  return { moves, seen };
}

/** Plays a trial, then its moves without the bot, then the trial again. Names the function and the step that first differ. */
export async function divergenceOf(game: Game, script: Script): Promise<string | undefined> {
  const first = await record(game, script);
  const bot = `the bot ${quote(String(script.params.bot))}`;
  const { seen } = await record(game, { ...script, moves: first.moves });
  const step = first.seen.findIndex((text, step) => text !== seen[step]);
  if (step === seen.length) return `moves() gave other moves at step ${step - 1}`;
  if (step === 0) return 'start() led to another state at step 0';
  const unless = script.params.bot === 'random' ? '' : `, unless ${bot} changed it`;
  if (step > 0) return `step() led to another state at step ${step}${unless}`;
  const { moves } = await record(game, script);
  const move = first.moves.findIndex((move, index) => JSON.stringify(move) !== JSON.stringify(moves[index]));
  return move < 0 ? undefined : `${bot} chose another move at step ${move + 1}`;
}

/** For a run that did not repeat: a warning, if it is of a game whose first trials show why. */
export async function divergenceWarnings(model: AnyModel, job: Job): Promise<string[]> {
  if (!model.game) return [];
  const { params, setup } = await preparePoint(model, job, 0);
  for (let trial = 0; trial < MOST_TRIALS; trial++) {
    const divergence = await divergenceOf(model.game as Game, { params, setup, seed: job.seed, trial });
    if (divergence) return [`the game does not replay: when trial ${trial} was played again, ${divergence}`];
  }
  return [];
}
