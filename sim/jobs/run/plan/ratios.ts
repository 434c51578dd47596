import { InputError, quote } from '../../../core/input/errors.ts';
import { blaming } from '../../../core/input/option-error.ts';
import type { Ratios } from '../../../core/stats/summary/summary.ts';

/** Each as `['net', 'wagered']` or `'net/wagered'`. */
export type GivenRatios = Readonly<Record<string, string | readonly string[]>>;

/** The model's own ratios and those of the run, which win. */
export function parseRatios(...given: (GivenRatios | undefined)[]): Ratios {
  const entries = given.flatMap((ratios) => Object.entries(ratios ?? {}));
  return Object.fromEntries(entries.map(([name, it]) => [name, blaming(`ratios.${name}`, () => parseRatio(name, it))]));
}

function parseRatio(name: string, given: unknown): [string, string] {
  const parts = typeof given === 'string' ? given.split('/').map((part) => part.trim()) : given;
  if (Array.isArray(parts) && parts.length === 2 && parts.every((part) => part && typeof part === 'string'))
    return [parts[0], parts[1]];
  throw new InputError(`the ratio ${name} must name two outcomes, as in net/wagered, not ${quote(String(given))}`);
}
