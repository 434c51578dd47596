import type { AnyModel, Model, Outcome } from '../core/model/model.ts';
import type { Totals, WatchRule } from '../core/model/presentation.ts';
import { formatFixed } from '../core/text/numbers.ts';
import { z } from '../core/zod.ts';
import { checkGame } from './check-game.ts';
import { filmPlay } from './film.ts';
import { DEFAULT_STEPS, type Game, type Rules, randomBot } from './game.ts';
import { brokenAt, playGame } from './trial.ts';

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
