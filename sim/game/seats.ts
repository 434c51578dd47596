// What a run of a game with seats takes, measures and says.
import { z } from 'zod';
import type { Metric } from '../core/documents/run.ts';
import { InputError } from '../core/input/errors.ts';
import type { Outcome } from '../core/model/model.ts';
import type { Totals } from '../core/model/presentation.ts';
import { valueAt } from '../core/parameters/list.ts';
import { formatCount } from '../core/text/numbers.ts';
import { botNames, checkBot, seatedBots } from './bots.ts';
import { type Game, hasSeats, playersOf } from './game.ts';

/** Exact means that differ by less than this share of the payoffs' size differ by rounding. */
const ROUNDING = 1e-9;

/** A game's own parameters with `bot` and `seats`. `seats` has no default, so a result stores it only if it was set. */
export function withBots(game: Game, own: z.ZodObject = z.object({})): z.ZodType {
  const name = z.union([z.enum(botNames(game)), z.string()]);
  const who = game.payoffs ? 'Who chooses the moves; mcts:N makes N playouts for each' : 'Who chooses the moves';
  const seats = z.array(name).optional().describe('A bot for each seat, in place of bot');
  const all = own.extend({ bot: name.default('random').describe(who), ...(hasSeats(game) && { seats }) });
  return all.superRefine((params, context) => {
    let path: string[] = [];
    try {
      const players = playersOf(game, params);
      const names = seatedBots(game, params, players);
      path = [names === params.seats ? 'seats' : 'bot'];
      if (names.length !== players) {
        const counts = `${formatCount(names.length, 'bot')}, but the game has ${formatCount(players, 'player')}`;
        throw new InputError(`seats names ${counts}`);
      }
      for (const bot of new Set([...names, params.bot as string])) checkBot(game, bot, params);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue({ code: 'custom', path, message: error.message });
    }
  });
}

/** Adds `payoff.N`, and `winner.N` or `winner.draw`, but not over the game's own. A shared first place is a draw. */
export function addPayoffs(outcome: Outcome, payoffs: readonly number[]): void {
  const hasWinner = Object.keys(outcome).some((name) => name === 'winner' || name.startsWith('winner.'));
  for (const [seat, payoff] of payoffs.entries()) {
    if (valueAt(outcome, `payoff.${seat}`) === undefined) outcome[`payoff.${seat}`] = payoff;
  }
  if (payoffs.length === 1 || hasWinner) return;
  const most = Math.max(...payoffs);
  const winner = payoffs.indexOf(most) === payoffs.lastIndexOf(most) ? payoffs.indexOf(most) : 'draw';
  for (const seat of [...payoffs.keys(), 'draw']) outcome[`winner.${seat}`] = seat === winner;
}

/** A seat has an edge if its payoff's interval lies above another's, once both allow for the number of pairs of seats. */
export function edgeHeadline(game: Game, { metrics, trials }: Totals, params: unknown): string {
  const names = seatedBots(game, params, playersOf(game, params));
  const payoffs = names.map((_, seat) => metrics[`payoff.${seat}`] as Metric | undefined);
  if (names.length < 2 || !payoffs.every((payoff) => typeof payoff?.mean === 'number')) return '';
  const ranked = [...names.keys()].sort((a, b) => payoffs[b]!.mean! - payoffs[a]!.mean!);
  const [first, last] = [ranked[0]!, ranked.at(-1)!];
  const [best, worst] = [payoffs[first]!, payoffs[last]!];
  // The normal tail beyond √(z² + 2 ln k) is at most a kth of that beyond z.
  const widening = 2 * Math.log((names.length * (names.length - 1)) / 2);
  const margin = ({ mean, n, min, max, isExact, standardDeviation = 0 }: Metric, end: number | null) =>
    isExact
      ? ROUNDING * Math.max(-min!, max!)
      : Math.sqrt(((end ?? Infinity) - mean!) ** 2 + (widening * standardDeviation ** 2) / n);
  const isClear = best.mean! - worst.mean! > margin(best, best.low) + margin(worst, worst.high);

  const isMirror = names.every((name) => name === names[0]);
  const who = (seat: number) => (isMirror ? `seat ${seat}` : `${names[seat]} in seat ${seat}`);
  const shown = best.isExact ? '' : ` that ${formatCount(trials, 'game')} can show`;
  const verdict = isMirror
    ? `With ${names[0]} in every seat, ${isClear ? `seat ${first} has an edge` : `no seat has an edge${shown}`}`
    : isClear
      ? `The lead goes to ${names[first]}`
      : `No bot has a lead${shown}`;
  const figures = `{payoff.${first}} for ${who(first)} ({payoff.${first} interval}) and {payoff.${last}} for ${who(last)}`;
  const wins = `winner.${first}` in metrics ? ` They win {winner.${first}} and {winner.${last}} of the games.` : '';
  return `${verdict}. The payoff averages ${figures}.${wins}`;
}
