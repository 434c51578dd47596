import { parseShare } from '../../core/input/amount.ts';
import { InputError, quote } from '../../core/input/errors.ts';
import { parseTarget } from '../run/stop/targets.ts';

export interface Goal {
  metric: string;
  aim: number | 'max' | 'min';
}

export function parseGoal(text: unknown): Goal {
  const given = String(text ?? '').trim();
  const [, aim, best] = /^(max|min)\s*:\s*(.+)$/i.exec(given) ?? [];
  if (best) return { metric: best, aim: aim!.toLowerCase() as 'max' | 'min' };
  const [, metric, value = ''] = /^(.*[^<>=\s])\s*=([^=]+)$/.exec(given) ?? [];
  const target = parseShare(value);
  if (metric && target !== undefined) return { metric, aim: target };
  const hint = /[<>]/.test(given) ? '; a bound belongs in --expect' : '';
  throw new InputError(`the goal must be METRIC=VALUE, max:METRIC or min:METRIC, not ${quote(given)}${hint}`);
}

/** An amount, which may come under the name of the goal's metric as it does in `run`. */
export function parseTolerance({ metric }: Goal, given: number | string | Record<string, number | string> = {}) {
  if (typeof given !== 'object') return parseTarget(metric, given).halfWidth;
  const other = Object.keys(given).find((name) => name !== metric && name !== '');
  if (other) throw new InputError(`the target error must be that of the goal's metric, ${metric}, not of ${other}`);
  const [amount] = Object.values(given);
  return amount === undefined ? undefined : parseTarget(metric, amount).halfWidth;
}

/** How far a mean is from the goal, or for an extreme any number that falls as it gets better. */
export function lossOf({ aim }: Goal, mean: number): number {
  if (Number.isNaN(mean)) return Number.POSITIVE_INFINITY;
  return typeof aim === 'number' ? Math.abs(mean - aim) : aim === 'max' ? -mean : mean;
}
