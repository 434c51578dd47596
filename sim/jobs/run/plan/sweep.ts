import { parseNumber } from '../../../core/input/amount.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { blaming, OptionError } from '../../../core/input/option-error.ts';
import { splitList } from '../../../core/input/split-list.ts';
import { Written } from '../../../core/input/written.ts';
import type { Parameter } from '../../../core/parameters/list.ts';
import { findParameter, type Settings } from '../../../core/parameters/resolve.ts';
import { convertValue, takesText } from '../../../core/parameters/text.ts';

export const MOST_POINTS = 10_000;

/** For each parameter a list of values, or text such as `1,2,5` or `0..1:0.25`. */
export type Sweep = Record<string, string | readonly unknown[]>;

/** Every combination of the swept values; the last parameter varies fastest. */
export function expandSweep(known: Parameter[], sweep: Sweep): Settings[] {
  let points: Settings[] = [new Map()];
  for (const [given, list] of Object.entries(sweep)) {
    blaming(`sweep.${given}`, () => {
      const parameter = findParameter(known, given);
      if (points[0]!.has(parameter.name)) throw new InputError(`${parameter.name} is swept twice`);
      const values = readValues(parameter, list);
      if (points.length * values.length > MOST_POINTS) throw tooMany();
      points = points.flatMap((point) => values.map((value) => new Map(point).set(parameter.name, value)));
    });
  }
  return points;
}

function tooMany(): OptionError {
  return new OptionError('sweep', 'the sweep has more than the limit of 10,000 points');
}

export function readValues(parameter: Parameter, given: unknown): unknown[] {
  const list = given instanceof Written && typeof given.value === 'string' ? given.text : given;
  if (typeof list === 'string' && /(^|,)\s*(,|$)/.test(list)) {
    throw new InputError(
      `the sweep of ${parameter.name} has an empty value in ${quote(list)}; write [] if you mean it`,
    );
  }
  const items = typeof list === 'string' ? splitList(list) : Array.isArray(list) ? list : [list];
  if (items.length === 0) throw new InputError(`the sweep of ${parameter.name} has no values`);
  const values: unknown[] = [];
  const seen = new Set<string>();
  for (const item of items) {
    // `1,000` would be the two values 1 and 0.
    if (typeof item === 'string' && /^0\d\d$/.test(item) && !parameter.types.includes('string')) {
      throw new InputError(`in a sweep a comma separates values, so write 1000 or 1_000, not 1,000 (found ${item})`);
    }
    for (const each of expandRange(rangeText(parameter, item)) ?? [item]) {
      const value = convertValue(parameter, each);
      const text = JSON.stringify(value);
      if (seen.has(text)) throw new InputError(`the sweep of ${parameter.name} has ${text} twice`);
      seen.add(text);
      if (values.push(value) > MOST_POINTS) throw tooMany();
    }
  }
  return values;
}

/** In quotes, `1..3` is a range only where it cannot be the value itself. */
function rangeText(parameter: Parameter, item: unknown): string {
  if (!(item instanceof Written)) return typeof item === 'string' ? item : '';
  return takesText(parameter, item.text) ? '' : item.text;
}

/** `from..to:step`, where the step defaults to 1; undefined for any other text. */
function expandRange(text: string): number[] | undefined {
  const match = /^(.+?)\.\.(.+?)(?::(.*))?$/.exec(text);
  const [from, to] = [parseNumber(match?.[1] ?? ''), parseNumber(match?.[2] ?? '')];
  if (!match || from === undefined || to === undefined) return undefined;
  const stride = Math.abs(parseNumber(match[3] ?? '1') ?? 0);
  if (stride === 0) throw new InputError(`the range ${quote(text)} needs a step that is a number other than 0`);
  if (match[3] === undefined && !Number.isInteger(to - from)) {
    throw new InputError(`the range ${quote(text)} needs a step, as in 0..1:0.25`);
  }
  const count = Math.floor(Math.abs(to - from) / stride + 1e-9) + 1;
  if (count > MOST_POINTS) throw tooMany();
  // Rounded to the decimals that were typed, so that three steps of 0.1 make 0.3.
  const decimals = Math.min(Math.max(decimalsOf(from), decimalsOf(stride)), 100);
  const step = to < from ? -stride : stride;
  return Array.from({ length: count }, (_, index) => Number((from + index * step).toFixed(decimals)) + 0);
}

function decimalsOf(value: number): number {
  const [digits, exponent] = value.toExponential().split('e');
  return Math.max(0, (digits!.split('.')[1]?.length ?? 0) - Number(exponent));
}
