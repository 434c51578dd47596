// The bot `best`: it solves the game once on each thread, and then looks its moves up.
import { InputError, RunError } from '../core/input/errors.ts';
import { type Game, playersOf } from './game.ts';
import { buildGraph, CUT_OFF, PLAYING } from './graph/graph.ts';
import { solve } from './graph/solve.ts';
import { GameThrew, type Play } from './play.ts';

/** It shows only once a trial has begun, but is no fault of that trial. */
export class Unsolved extends InputError {
  constructor(reason: string) {
    super(`the bot "best" cannot solve this game: ${reason}`);
  }
}

interface Solution {
  states: number;
  /** `maxSteps` is what ends some plays, so the best move depends on the step. */
  countsSteps: boolean;
  choose(play: Play): number;
}

/** A sweep comes back to each of its points in turn, so a thread keeps solutions up to this many states in all. */
const MOST_KEPT_STATES = 5_000_000;
const solved = new WeakMap<Game, Map<string, Solution & { setup: unknown }>>();

export function refusalOfBest(game: Game, params: unknown): string | undefined {
  const players = playersOf(game, params);
  if (players > 2) return `solves games of one player or two, and this has ${players} players. Use mcts`;
  return game.hidden === 'nothing' ? undefined : 'cannot solve a game with hidden information. Use mcts';
}

/** For one play. */
export function bestPlayer(): (play: Play) => number {
  let solution: Solution | undefined;
  return (play) => {
    solution ??= solutionOf(play.game, play.params, play.setup);
    return solution.choose(play);
  };
}

export function solutionOf(game: Game, params: unknown, setup: unknown): Solution {
  const kept = solved.get(game) ?? solved.set(game, new Map()).get(game)!;
  const setting = JSON.stringify({ ...(params as object), bot: undefined, seats: undefined });
  let solution = kept.get(setting);
  if (solution && solution.setup === setup) return solution;
  if ([...kept.values()].reduce((sum, { states }) => sum + states, 0) > MOST_KEPT_STATES) kept.clear();
  solution = { ...solveGame(game, params, setup, false), setup };
  kept.set(setting, solution);
  return solution;
}

function solveGame(game: Game, params: unknown, setup: unknown, countsSteps: boolean): Solution {
  const [seats, payoffs] = [[] as number[], new Map<number, readonly number[]>()];
  const graph = buildGraph({
    ...{ game: { ...game, invariants: [] }, params, setup, countsSteps },
    read: (play) => (play.end || (countsSteps && play.step === game.maxSteps) ? play.payoffs() : play.seat()),
    visit(state, reading) {
      seats.push(typeof reading === 'number' ? reading : 0);
      if (typeof reading !== 'number') payoffs.set(state, [...reading]);
    },
  });
  const { states, ends, gap, thrown: { error } = {} } = graph;
  if (error) throw new GameThrew(`${error.culprit}, on a copy for the bot "best",`, error.step, error.cause);
  if (gap) throw new Unsolved(countsSteps ? `its best moves depend on the steps left, and with those ${gap}` : gap);
  if (!countsSteps && (ends.includes(CUT_OFF) || ends.every((end) => end === PLAYING)))
    return solveGame(game, params, setup, true);

  const endings = [...payoffs].flatMap(([state, each]) => (ends[state] === CUT_OFF ? [] : [each]));
  checkConstantSum(endings.length > 0 ? endings : [...payoffs.values()]);
  // Endless play is worth 0: to two players a draw, and to one as much as the worst ending.
  const worst = [...payoffs.values()].reduce((least, [own]) => Math.min(least, own!), Infinity);
  const values = new Float64Array(states);
  for (const [state, [first, second = worst]] of payoffs) values[state] = first! - second;
  const picks = solve(graph, Uint8Array.from(seats), values, game.maxSteps);
  if (!picks) throw new Unsolved('its loops are left so seldom that their values do not settle');
  return { states, countsSteps, choose: chooserOf(picks, graph.indexOf) };
}

function checkConstantSum(endings: (readonly number[])[]): void {
  const [first, second] = endings[0]! as [number, number?];
  if (second === undefined) return;
  const scale = endings.reduce((most, [one, other]) => Math.max(most, Math.abs(one!), Math.abs(other!)), 0);
  const odd = endings.find(([one, other]) => Math.abs(one! + other! - first - second) > 1e-12 * scale);
  if (!odd) return;
  const example = `one ending pays ${first} and ${second}, and another ${odd.join(' and ')}`;
  throw new Unsolved(`its payoffs do not add up to a constant (${example}). Use mcts`);
}

const chooserOf = (picks: Uint32Array, indexOf: (state: unknown, step: number) => number) => (play: Play) => {
  const pick = picks[indexOf(play.state, play.step)];
  if (pick !== undefined && pick < play.legal.length) return pick;
  const advice = 'Keep all that changes in the state, and let no bot change it';
  throw new RunError(`the bot "best" met a state at step ${play.step} that the solved game lacks. ${advice}`);
};
