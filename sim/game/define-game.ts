import type { z } from 'zod';
import { checkKeys } from '../core/input/check-options.ts';
import { InputError, quote } from '../core/input/errors.ts';
import { type AnyModel, DECLARED_FIELDS, type Model, type Outcome } from '../core/model/model.ts';
import type { Totals, WatchRule } from '../core/model/presentation.ts';
import { formatFixed } from '../core/text/numbers.ts';
import { filmPlay } from './film.ts';
import {
  CHANCE_MOVES,
  DEFAULT_STEPS,
  ENDS,
  type Game,
  hasSeats,
  MOST_PLAYERS,
  MOST_STEPS,
  type Rules,
  randomBot,
} from './game.ts';
import { edgeHeadline, withBots } from './seats.ts';
import { brokenAt, playGame } from './trial.ts';

const NEEDED = { start: '(params, random)', step: '(state, move, random, params)' };
const MAY_BE_ASYNC = ['start', 'moves', 'step', 'close', 'bots'];
const FUNCTIONS = [
  ...['start', 'moves', 'step', 'isOver', 'observe', 'outcome', 'draw'],
  ...['copy', 'key', 'close', 'progress', 'turn', 'payoffs', 'kind'],
];
const GROUPS = { invariants: 'invariant', goals: 'goal', bots: 'bot' };
const RULES = [...FUNCTIONS, ...Object.keys(GROUPS), 'maxSteps', 'alwaysReachable', 'players', 'hidden'];

/** A game's file need not have been type-checked. */
function checkGame(definition: Record<string, unknown>): void {
  if (typeof definition?.name !== 'string' || !definition.name) throw new InputError('defineGame needs a name');
  const game = `the game ${quote(definition.name)}`;
  checkKeys(game, 'field', definition, [...RULES, ...DECLARED_FIELDS]);
  for (const [name, signature] of Object.entries(NEEDED)) {
    if (definition[name] === undefined) throw new InputError(`${game} needs a ${name}${signature}`);
  }
  for (const name of FUNCTIONS)
    if (definition[name] !== undefined) checkFunction(`${game}: ${name}`, definition[name], name);
  for (const [group, member] of Object.entries(GROUPS)) {
    const members = definition[group] ?? {};
    if (typeof members !== 'object' || Symbol.iterator in members) {
      throw new InputError(`${game}: ${group} must be an object that holds each ${member} by its name`);
    }
    for (const [name, value] of Object.entries(members))
      checkFunction(`${game}: the ${member} ${quote(name)}`, value, group);
  }
  checkGoals(game, definition);
  checkSeats(game, definition);
  const { maxSteps = 1, params } = definition as { maxSteps?: number; params?: { extend?: unknown; shape?: object } };
  if (!Number.isInteger(maxSteps) || maxSteps < 1 || maxSteps > MOST_STEPS) {
    throw new InputError(`${game}: maxSteps must be a whole number from 1 to ${formatFixed(MOST_STEPS)}`);
  }
  if (params && !params.extend) throw new InputError(`${game} must give its params as z.object({ … })`);
  if (params && 'bot' in params.shape!) {
    throw new InputError(`${game} cannot have a parameter of its own named "bot": that one picks from its bots`);
  }
  if (params && 'seats' in params.shape! && hasSeats(definition)) {
    throw new InputError(`${game} cannot have a parameter of its own named "seats": that one gives each seat a bot`);
  }
}

function checkGoals(game: string, { goals, invariants, alwaysReachable = [] }: Record<string, unknown>): void {
  const names = Object.keys(goals ?? {});
  const shared = names.find((name) => Object.hasOwn(invariants ?? {}, name));
  if (shared !== undefined) throw new InputError(`${game} has both a goal and an invariant named ${quote(shared)}`);
  if (!Array.isArray(alwaysReachable)) throw new InputError(`${game}: alwaysReachable must be a list of goals' names`);
  checkKeys(`${game}: alwaysReachable`, 'goal', Object.fromEntries(alwaysReachable.map((name) => [name, true])), names);
}

function checkSeats(game: string, { players = 1, turn, hidden = 'nothing' }: Record<string, unknown>): void {
  if (typeof players === 'function') checkFunction(`${game}: players`, players);
  else if (typeof players !== 'number' || !Number.isInteger(players) || players < 1 || players > MOST_PLAYERS) {
    throw new InputError(
      `${game}: players must be a whole number from 1 to ${MOST_PLAYERS}, or a function of the parameters`,
    );
  }
  if (players !== 1 && !turn) throw new InputError(`${game} has several players, so it needs a turn(state, params)`);
  if (typeof hidden === 'function') checkFunction(`${game}: hidden`, hidden);
  else if (hidden !== 'nothing') {
    throw new InputError(`${game}: hidden must be 'nothing', or a function (state, seat, random, params)`);
  }
}

function checkFunction(what: string, value: unknown, field = ''): void {
  if (typeof value !== 'function') throw new InputError(`${what} must be a function`);
  // A promise would pass for true.
  if (value.constructor.name === 'AsyncFunction' && !MAY_BE_ASYNC.includes(field)) {
    throw new InputError(`${what} cannot be async. Only prepare, start, moves, step, close and bots may be`);
  }
}

/** The rules, and whatever else a model may declare. */
export type GameDefinition<Schema extends z.ZodObject, State, Move, Result extends Outcome, Setup> = Omit<
  Model<Schema, Result, Setup>,
  'trial' | 'batch' | 'invariants' | 'film' | 'game'
> &
  Rules<State, Move, z.output<Schema>, Result, Awaited<Setup>>;

/** A game is a model. `State` and `Move` are kept for the tests that play it. */
export type GameModel<
  Params = Record<string, unknown>,
  State = unknown,
  Move = unknown,
  Result extends Outcome = Outcome,
> = Model<z.ZodType<Params & { bot: string; seats?: string[] }>, Result & { steps: number }> & {
  game: Game;
  readonly types?: { state: State; move: Move };
};

/** Declares a game, inferring the types of its parameters, state, moves and outcomes. */
export function defineGame<
  State,
  const Move,
  Schema extends z.ZodObject = z.ZodObject<Record<never, never>>,
  Result extends Outcome = Record<never, never>,
  Setup = undefined,
>(definition: GameDefinition<Schema, State, Move, Result, Setup>): GameModel<z.output<Schema>, State, Move, Result> {
  checkGame(definition as never);
  const { maxSteps, moves, players, invariants, goals, alwaysReachable, bots } = definition;
  const fields = Object.entries(definition);
  const declared = Object.fromEntries(fields.filter(([name]) => !RULES.includes(name))) as Omit<AnyModel, 'batch'>;
  const game = {
    ...Object.fromEntries(fields.filter(([name]) => RULES.includes(name))),
    maxSteps: maxSteps ?? DEFAULT_STEPS,
    moves: moves ?? (() => CHANCE_MOVES),
    players: players ?? 1,
    goals: Object.entries(goals ?? {}).map(([name, isReached]) => ({ name, isReached })),
    alwaysReachable: [...new Set(alwaysReachable)],
    invariants: Object.entries(invariants ?? {}).map(([name, holds]) => ({ name, holds })),
    bots: { random: randomBot, ...bots },
  } as unknown as Game;
  const model: AnyModel = {
    watch: notableGames,
    ...(game.payoffs && { headline: (totals, params) => edgeHeadline(game, totals, params) }),
    ...declared,
    game,
    params: withBots(game, declared.params),
    trial: (params, random, setup, timeline) => playGame(game, params, random, setup, timeline),
    invariants: Object.fromEntries(
      game.invariants.map(({ name }) => [name, (ending: Outcome) => valueOfInvariant(ending, name)]),
    ),
    warnings: (totals, params, files) => [
      ...cutOffWarnings(game, totals),
      ...(declared.warnings?.(totals, params, files) ?? []),
    ],
    film: (take, camera) => filmPlay(game, take, camera),
  };
  return model as never;
}

function valueOfInvariant(ending: Outcome, name: string): boolean | string {
  const broken = brokenAt(ending, name);
  return !broken || (broken.message ?? false);
}

/** The extremes of the first outcome that varies, and of the length. */
function notableGames({ metrics }: Totals): WatchRule[] {
  const varied = Object.keys(metrics).filter((name) => metrics[name]!.min !== metrics[name]!.max);
  const first = varied.find((name) => name !== 'steps' && !ENDS.some((end) => name === `end.${end}`));
  const byLength: WatchRule[] = [
    { most: 'steps', reason: 'is the longest: {} steps' },
    { least: 'steps', reason: 'is the shortest: {} steps' },
  ];
  const byOutcome = (name: string): WatchRule[] => [
    { most: name, reason: `has the highest ${name}: {}` },
    { least: name, reason: `has the lowest ${name}: {}` },
  ];
  return [...(first ? byOutcome(first) : []), ...byLength.slice(0, varied.includes('steps') ? 2 : 1)];
}

/** A game that never ends by itself is meant to last `maxSteps`. */
function cutOffWarnings({ maxSteps, isOver }: Game, { metrics }: Totals): string[] {
  const { steps, 'end.cutOff': cutOff } = metrics;
  if (steps?.max !== maxSteps || cutOff?.max === 0 || (steps.min === maxSteps && !isOver)) return [];
  const which = steps.min === maxSteps ? 'every game' : 'some games';
  return [`${which} reached maxSteps, ${formatFixed(maxSteps)}, and counted as things stood then`];
}
