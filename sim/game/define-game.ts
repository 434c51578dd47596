import { checkKeys } from '../core/input/check-options.ts';
import { InputError, quote } from '../core/input/errors.ts';
import { type AnyModel, DECLARED_FIELDS, type Model, type Outcome } from '../core/model/model.ts';
import type { Totals, WatchRule } from '../core/model/presentation.ts';
import { formatFixed } from '../core/text/numbers.ts';
import { z } from '../core/zod.ts';
import { filmPlay } from './film.ts';
import { DEFAULT_STEPS, type Game, MOST_STEPS, type Rules, randomBot } from './game.ts';
import { brokenAt, playGame } from './trial.ts';

const NEEDED = { start: '(params, random)', moves: '(state, params)', step: '(state, move, random, params)' };
const FUNCTIONS = [...Object.keys(NEEDED), 'isOver', 'observe', 'outcome', 'draw'];
const GROUPS = { invariants: 'invariant', bots: 'bot' };
const FIELDS = [...FUNCTIONS, ...Object.keys(GROUPS), 'maxSteps', ...DECLARED_FIELDS];

/** A game's file need not have been type-checked. */
function checkGame(definition: Record<string, unknown>): void {
  if (typeof definition?.name !== 'string' || !definition.name) throw new InputError('defineGame needs a name');
  const game = `the game ${quote(definition.name)}`;
  checkKeys(game, 'field', definition, FIELDS);
  for (const [name, signature] of Object.entries(NEEDED)) {
    if (definition[name] === undefined) throw new InputError(`${game} needs a ${name}${signature}`);
  }
  for (const name of FUNCTIONS) if (definition[name] !== undefined) checkFunction(`${game}: ${name}`, definition[name]);
  for (const [group, member] of Object.entries(GROUPS)) {
    const members = definition[group] ?? {};
    if (typeof members !== 'object' || Symbol.iterator in members) {
      throw new InputError(`${game}: ${group} must be an object that holds each ${member} by its name`);
    }
    for (const [name, value] of Object.entries(members)) checkFunction(`${game}: the ${member} ${quote(name)}`, value);
  }
  const { maxSteps = 1, params } = definition as { maxSteps?: number; params?: { extend?: unknown; shape?: object } };
  if (!Number.isInteger(maxSteps) || maxSteps < 1 || maxSteps > MOST_STEPS) {
    throw new InputError(`${game}: maxSteps must be a whole number from 1 to ${formatFixed(MOST_STEPS)}`);
  }
  if (params && !params.extend) throw new InputError(`${game} must give its params as z.object({ … })`);
  if (params && 'bot' in params.shape!) {
    throw new InputError(`${game} cannot have a parameter of its own named "bot": that one picks from its bots`);
  }
}

function checkFunction(what: string, value: unknown): void {
  if (typeof value !== 'function') throw new InputError(`${what} must be a function`);
  // A promise would pass for true.
  if (value.constructor.name === 'AsyncFunction') throw new InputError(`${what} cannot be async. Only prepare may be`);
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
> = Model<z.ZodType<Params & { bot: string }>, Result & { steps: number }> & {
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
  const { maxSteps, start, moves, step, isOver, invariants, observe, outcome, bots, draw, ...declared } = definition;
  const game = {
    ...{ start, moves, step, isOver, observe, outcome, draw },
    maxSteps: maxSteps ?? DEFAULT_STEPS,
    invariants: Object.entries(invariants ?? {}).map(([name, holds]) => ({ name, holds })),
    bots: { random: randomBot, ...bots },
  } as Game;
  const bot = z.enum(Object.keys(game.bots)).default('random').describe('Who chooses the moves');
  const model: AnyModel = {
    watch: notableGames,
    ...declared,
    game,
    params: (declared.params ?? z.object({})).extend({ bot }),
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
  const first = varied.find((name) => name !== 'steps');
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
function cutOffWarnings({ maxSteps, isOver }: Game, { metrics: { steps } }: Totals): string[] {
  if (steps?.max !== maxSteps || (steps.min === maxSteps && !isOver)) return [];
  const which = steps.min === maxSteps ? 'every game' : 'some games';
  return [`${which} reached maxSteps, ${formatFixed(maxSteps)}, and counted as things stood then`];
}
