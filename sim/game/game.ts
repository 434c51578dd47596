// The contract of a game: a model whose trial is a list of moves.

import { InputError, messageOf } from '../core/input/errors.ts';
import type { Invariant } from '../core/model/invariant.ts';
import type { Outcome } from '../core/model/model.ts';
import type { Observation } from '../core/model/timeline.ts';
import type { Random } from '../core/random/random.ts';
import type { Soon } from '../core/soon.ts';
import type { Shape } from './shapes.ts';

/** Chooses one of `moves`. Its `random` is its own, so what it draws never changes the game's luck. */
export type Bot<State, Move, Params> = (
  state: State,
  moves: readonly Move[],
  random: Random,
  params: Params,
) => Soon<Move>;

/** A state may be any object. */
export interface Rules<State, Move, Params, Result extends Outcome, Setup> {
  /** A play that is not over by then is cut off. Default: 1,000. */
  maxSteps?: number;
  start(params: Params, random: Random, setup: Setup): Soon<State>;
  /** The moves that are legal now, each as plain data. With none, the play ends. A game of pure chance leaves it out. */
  moves?(state: NoInfer<State>, params: Params): Soon<readonly Move[]>;
  /** Changes the state, or returns the next one. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that only changes the state returns void
  step(state: NoInfer<State>, move: NoInfer<Move>, random: Random, params: Params): Soon<NoInfer<State> | void>;
  isOver?(state: NoInfer<State>, params: Params): boolean;
  /** Checked at the start and after every step; only `true` holds. */
  invariants?: Record<string, Invariant<NoInfer<State>, Params>>;
  /** What matters about a state. Numbers and booleans are charted over time, and all of it guides the search for bugs. */
  observe?(state: NoInfer<State>, params: Params): Observation;
  /** What is measured when a play ends. */
  outcome?(state: NoInfer<State>, params: Params): Result;
  /** The parameters `bot` and `seats` pick from these and the built-in ones. `random` is the default. */
  bots?: Record<string, Bot<NoInfer<State>, NoInfer<Move>, Params>>;
  /** The picture of a state, for the replay page. */
  draw?(state: NoInfer<State>, params: Params): readonly Shape[];

  /** Needed only where the state has private fields, closures or handles. */
  copy?(state: NoInfer<State>): NoInfer<State>;
  /** Likewise. Equal keys promise equal futures. */
  key?(state: NoInfer<State>): string | number;
  /** Called when a play ends, however it ends. It may be async. */
  close?(state: NoInfer<State>): unknown;

  /** Some play must reach each. */
  goals?: Record<string, (state: NoInfer<State>, params: Params) => boolean>;
  /** The names of goals that no play may lock the player out of. */
  alwaysReachable?: readonly string[];
  /** More is nearer to a goal. It guides the search. */
  progress?(state: NoInfer<State>, params: Params): number;

  /** Default: 1. */
  players?: number | ((params: Params) => number);
  /** The seat to move, from 0. */
  turn?(state: NoInfer<State>, params: Params): number;
  /** At the end, one for each seat. More is better. */
  payoffs?(state: NoInfer<State>, params: Params): readonly number[];
  /** Gives a state that looks the same to that seat, with all that it cannot see dealt anew. It may change its argument. */
  hidden?: 'nothing' | ((state: NoInfer<State>, seat: number, random: Random, params: Params) => NoInfer<State>);
  /** Groups moves in reports. */
  kind?(move: NoInfer<Move>): string;
}

// biome-ignore lint/suspicious/noExplicitAny: these are arguments and results alike, so no narrower type covers all games
type AnyRules = Rules<any, any, any, Outcome, any>;
// biome-ignore lint/suspicious/noExplicitAny: as above
export type AnyBot = Bot<any, any, any>;

export interface GameGoal {
  name: string;
  isReached: NonNullable<AnyRules['goals']>[string];
}

/** The rules of any game, checked and with their defaults, as its players see them. */
export interface Game extends Omit<AnyRules, 'invariants' | 'goals'> {
  maxSteps: number;
  /** In a game of pure chance it gives `CHANCE_MOVES`. */
  moves: NonNullable<AnyRules['moves']>;
  players: NonNullable<AnyRules['players']>;
  goals: readonly GameGoal[];
  alwaysReachable: readonly string[];
  invariants: readonly { name: string; holds: NonNullable<AnyRules['invariants']>[string] }[];
  bots: Readonly<Record<string, AnyBot>>;
}

/** A play ends by `isOver`, for want of a move, or at `maxSteps`. */
export const ENDS = ['over', 'noMoves', 'cutOff'] as const;
/** The check that a game with `isOver` has besides its invariants: until it is over, some move is legal. */
export const NEVER_JAMS = 'never jams';

export const DEFAULT_STEPS = 1000;
export const MOST_STEPS = 1e9;
/** In one list from `moves`. */
export const MOST_MOVES = 100_000;
/** In a graph of states. */
export const MOST_STATES = 5_000_000;
export const MOST_PLAYERS = 100;
/** The one move of a game that has no `moves`. */
export const CHANCE_MOVES: readonly string[] = ['step'];

/** Only such a game has the parameter `seats`, so any other may have its own of that name. */
export const hasSeats = ({ turn, payoffs }: { turn?: unknown; payoffs?: unknown }): boolean => Boolean(turn ?? payoffs);

export function playersOf({ players }: Game, params: unknown): number {
  if (typeof players === 'number') return players;
  let count: number;
  try {
    count = players(params);
  } catch (error) {
    throw new InputError(`players() threw: ${messageOf(error)}`);
  }
  if (Number.isInteger(count) && count >= 1 && count <= MOST_PLAYERS) return count;
  throw new InputError(`players() returned ${String(count)}. It must return a whole number from 1 to ${MOST_PLAYERS}`);
}

export const randomBot: AnyBot = (_, moves, random) => random.pick(moves);
