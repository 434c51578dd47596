import { checkSchema } from '../../../core/input/check-options.ts';
import { InputError } from '../../../core/input/errors.ts';
import { EQUITY_OPTIONS } from '../options.ts';
import { describeAnswer, type EquityResult } from './answer/answer.ts';
import * as intervals from './answer/intervals.ts';
import { totalsOf } from './totals.ts';
import { type EquityOptions, planEquity } from './work.ts';

/** `A vs B on BOARD`, or the hand or range of each player. */
type Players = string | readonly string[];
export type CalculateEquityOptions = Omit<EquityOptions, 'players'>;

/**
 * Each player's share of the pot, as `shufflekit equity` gives it, on the calling thread.
 * @example calculateEquity('AhKh vs QQ+', { board: '7h8h2c', by: 'card' }).players[0].equity
 * @throws InputError for a question that cannot be read or dealt.
 */
export function calculateEquity(players: Players, options?: CalculateEquityOptions): EquityResult;
export function calculateEquity(options: CalculateEquityOptions & { players: Players }): EquityResult;
export function calculateEquity(first: Players | { players: Players }, second?: CalculateEquityOptions): EquityResult {
  const isPlayers = typeof first === 'string' || Array.isArray(first);
  const options = (isPlayers ? { ...second, players: first } : { ...first }) as { players: Players };
  checkSchema('calculateEquity', options, EQUITY_OPTIONS);
  const players = [options.players].flat();
  if (players.some((player) => typeof player !== 'string'))
    throw new InputError('players are text such as "AhKh vs QQ+"');
  const plan = planEquity({ ...options, players: players.join(' vs ') });
  return describeAnswer(plan, totalsOf(plan.work), intervals);
}
