// A graph is built from copies, and takes states with equal keys for one. So it is wrong if the game keeps anything
// elsewhere. Plays from the start use no copy, and each of their steps must be in the graph.
import { messageOf, quote } from '../../core/input/errors.ts';
import { createRandom } from '../../core/random/random.ts';
import { showMove } from '../moves.ts';
import { GameThrew } from '../play.ts';
import { Gap, type GraphPlan, type Outside, type Stepper } from './stepper.ts';
import type { KeyTable } from './tables.ts';

/** A step: the move's place among the legal ones, and the option that each draw took. */
export interface Stride {
  pick: number;
  choices: number[];
}

/** What a play is held to: each state's `Stepper.look`, and the `Stepper.mark` of each path of each move. */
export interface Chart {
  keys: KeyTable;
  looks: Int32Array;
  firstMove: Int32Array;
  firstMark: Int32Array;
  marks: Int32Array;
  routeTo(state: number): Stride[];
}

/** The check plays so many steps for each that the graph took, within these bounds. */
const STEPS = { perPath: 20, least: 10_000, most: 200_000, mostKeyBytes: 20e6 };
const MOST_PLAY_STEPS = 2000;
/** After a route to a chosen state. */
const FURTHER_STEPS = [1, 2, 4, 16];
/** How likely a play is to make its last move again, since what is hidden is often a counter. */
const HABITS = [0, 0, 0.9, 1];
const MOST_SHOWN_MOVES = 6;

/** Throws a `Gap` at the first disagreement. */
export function* checkGraph(
  plan: GraphPlan,
  stepper: Stepper,
  chart: Chart,
  outside: Outside | undefined,
): Generator<undefined> {
  const { work, walk, play } = stepper;
  const { keys, firstMove, firstMark, marks, looks } = chart;
  const random = createRandom('check');
  const lastStep = work.steps + Math.min(Math.max(STEPS.perPath * marks.length, STEPS.least), STEPS.most);
  const lastByte = work.keyBytes + STEPS.mostKeyBytes;
  const firstStep = work.steps;
  let nextLook = 1;
  let forced: number[] = [];
  // Every option is as likely as any other, so that rare chances are checked too.
  stepper.choose = (width) => (forced.shift() ?? random.int(0, width - 1)) % width;

  function* playOnce(route: Stride[], made: unknown[]): Generator<undefined, string | undefined> {
    const habit = random.pick(HABITS);
    const length = Math.min(
      plan.game.maxSteps,
      route.length + (route.length > 0 ? random.pick(FURTHER_STEPS) : MOST_PLAY_STEPS),
    );
    for (let step = 0, move = 0, pick = 0; ; step++) {
      forced = route[step]?.choices ?? [];
      walk.forget();
      if (plan.pauses) yield;
      stepper.begin();
      if (step === 0) stepper.start();
      else stepper.make(play.legal[pick]);
      const state = keys.find(stepper.key, false);
      if (state < 0) return 'is in a state that the graph lacks';
      const paths = marks.subarray(firstMark[move], firstMark[move + 1]);
      if (!paths.includes(stepper.mark(state))) return 'has other odds, or another result, than in the graph';
      if (stepper.look() !== looks[state]) return 'has other moves or answers than the same state in the graph';
      if (work.steps - firstStep >= nextLook) {
        nextLook = Math.ceil(1.6 * nextLook);
        // A game's own key promises that nothing else matters.
        const variable = plan.game.key ? undefined : outside?.changed();
        if (variable) throw keptOutside(variable);
      }
      const moves = firstMove[state + 1]! - firstMove[state]!;
      if (moves === 0 || step >= length) return undefined;
      const isHabit = step > 0 && pick < moves && random.chance(habit);
      pick = route[step + 1]?.pick ?? (isHabit ? pick : random.int(0, moves - 1));
      move = firstMove[state]! + pick;
      if (!plan.bot) made.push(play.moveAt(pick));
    }
  }

  for (let freeSteps = 0; work.steps < lastStep && work.keyBytes < lastByte; ) {
    const isFree = 2 * freeSteps <= work.steps - firstStep;
    const made: unknown[] = [];
    let difference: string | undefined;
    try {
      // Half the steps go to states picked at random, which chance alone might never reach.
      difference = yield* playOnce(isFree ? [] : chart.routeTo(random.int(0, keys.count - 1)), made);
    } catch (error) {
      if (!(error instanceof GameThrew)) throw error;
      difference = `threw in ${error.culprit} (${messageOf(error.cause)}), which no copy of its state did`;
    }
    if (difference) {
      const variable = outside?.changed();
      const cause = variable ? `The likely cause is that ${outsideState(variable)}` : adviceFor(plan);
      throw new Gap(`${describePlay(made, play.step)} ${difference}. ${cause}`);
    }
    if (isFree) freeSteps += play.step + 1;
    stepper.close();
  }
}

const outsideState = (variable: string) => `${quote(variable)} changes during play, and is not in the game's state`;

export const keptOutside = (variable: string): Gap =>
  new Gap(`${outsideState(variable)}. Move it there or, if no play depends on it, give the game a key(state)`);

function describePlay(made: unknown[], step: number): string {
  if (step === 0) return 'a new play';
  const last = made.slice(-MOST_SHOWN_MOVES).map(showMove).join(', ');
  return `at step ${step}${last && ` (${made.length > MOST_SHOWN_MOVES ? '…, ' : ''}${last})`}, a play from the start`;
}

export function adviceFor({ game, bot }: GraphPlan): string {
  const own = [game.copy && 'copy()', game.key && 'key()'].filter(Boolean).join(' or ');
  const places = `a variable of a module or a closure, a WeakMap, a setup that is changed${bot ? ", the bot's memory" : ''}`;
  const hidden = `state that is hidden in ${places}`;
  return own
    ? `Look for what ${own} leaves out, or for ${hidden}`
    : `Look for ${hidden}, or for === on an object that the state shares with a constant`;
}
