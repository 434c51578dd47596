// A play for onlookers: the same steps as in a run, with a pause after each.

import type { Observation } from '../core/model/timeline.ts';
import { apartFromHost, interceptMathRandom, seedMathRandom } from '../core/random/math-random.ts';
import { createRandom } from '../core/random/random.ts';
import { after, lastly, type Soon } from '../core/soon.ts';
import { seatBots } from './bots.ts';
import { withChances } from './chosen-luck.ts';
import type { Game } from './game.ts';
import { type Chooser, type GameThrew, Play, STOP, thrownSoonBy } from './play.ts';
import type { Shape } from './shapes.ts';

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
  /** Who made it, in a game of several players. */
  seat?: number | undefined;
  state: unknown;
  /** The invariants that this step was the first to break. */
  broke: string[];
  /** Who is to move, likewise. */
  turn(): number | undefined;
  observe(): Observation | undefined;
  draw(): readonly Shape[] | undefined;
}

export interface WatchedPlay {
  steps: number;
  thrown: GameThrew | undefined;
  /** The move that was being made, if the step that threw was never shown. */
  move?: unknown;
  seat?: number | undefined;
}

/**
 * Shows each step to `onlooker`, which may return false to stop. A move of the script that is not legal ends the play
 * too. Only a breach of the contract is thrown.
 */
export function watchPlay(game: Game, script: Script, onlooker: (moment: Moment) => unknown): Soon<WatchedPlay> {
  const { params, moves } = script;
  const random = withChances(createRandom(script.seed, script.trial), script.seed, script.trial);
  const play = new Play(game, params, random, script.setup);
  const turn = () => (play.players > 1 ? play.seat() : undefined);
  const looks = { turn, observe: () => play.observe(), draw: () => play.draw() };
  let unshown: { move?: unknown; seat?: number | undefined } = {};
  let isStopped = false;
  function show(): void {
    const { step, state } = play;
    const broke = [...(play.broken ?? [])].flatMap(([name, at]) => (at.step === step ? [name] : []));
    isStopped = onlooker({ step, ...unshown, state, broke, ...looks }) === false;
    unshown = {};
  }
  function choose(chooser: Chooser): Soon<number> {
    if (isStopped || play.end) return STOP;
    return after(chooser(play), (pick) => {
      if (pick !== STOP) unshown = { move: play.moveAt(pick), seat: turn() };
      return pick;
    });
  }
  interceptMathRandom();
  seedMathRandom(random);
  const playOut = () =>
    lastly(
      () =>
        after<Chooser, void>(moves ? () => play.follow(moves) : seatBots(play, random), (chooser) =>
          play.run(() => choose(chooser), show),
        ),
      () => play.close(),
    );
  const thrown = lastly(
    () => apartFromHost(() => thrownSoonBy(playOut)),
    () => seedMathRandom(undefined),
  );
  return after(thrown, (thrown) => ({ steps: play.step, thrown, ...unshown }));
}
