// A place in a range is a number: the parameter's value, or in a list the number of a choice.

import { parseNumber } from '../../core/input/amount.ts';
import { InputError, quote } from '../../core/input/errors.ts';
import { Written } from '../../core/input/written.ts';
import type { Parameter } from '../../core/parameters/list.ts';
import { takesText } from '../../core/parameters/text.ts';
import { readValues } from '../run/plan/sweep.ts';
import type { Range } from './document.ts';

/** A place in each range. */
export type Position = readonly number[];

const MOST_CHOICES = 1000;
const MOST_MAGNITUDE = 1e15;
const MOST_DIGITS = 15;

/** `40..200` is all that lies between. Anything else is a list of values, written as for a sweep. */
export function readRange(parameter: Parameter, given: unknown): Range {
  const { name, types } = parameter;
  const text = given instanceof Written ? given.text : given;
  const ends = typeof text === 'string' && !takesText(parameter, text) && /^([^,:]*?)\.\.([^,:]*)$/.exec(text);
  if (!ends) return listRange(name, readValues(parameter, given));
  const [from, to] = [parseNumber(ends[1]!), parseNumber(ends[2]!)];
  const refuse = (need: string) => new InputError(`the range of ${name} ${need}, not ${quote(text)}`);
  if (from === undefined || to === undefined) throw refuse('must be two numbers, as in 0..1');
  if (!(from < to)) throw refuse('must go from a lower number to a higher one');
  if (Math.max(-from, to) > MOST_MAGNITUDE) throw refuse('must lie within ±1e15');
  const whole = types.includes('integer') && !types.includes('number');
  if (whole && !(Number.isInteger(from) && Number.isInteger(to))) throw refuse('must be whole numbers');
  return { parameter: name, from, to, whole };
}

function listRange(name: string, choices: unknown[]): Range {
  if (choices.length < 2) throw new InputError(`${name} needs a range such as 0..1, or two values or more, to vary`);
  if (choices.length > MOST_CHOICES) throw new InputError(`${name} has more than the limit of 1,000 values to try`);
  const range = { parameter: name, from: 0, to: choices.length - 1, whole: true, choices };
  if (isOrdered(range)) (choices as number[]).sort((a, b) => a - b);
  return range;
}

/** Whether places that are near each other hold values that are. */
export function isOrdered({ choices }: Range): boolean {
  return choices?.every((choice) => typeof choice === 'number') ?? true;
}

export function valueIn({ choices }: Range, place: number): unknown {
  return choices ? choices[place] : place;
}

export function valuesAt(ranges: Range[], position: Position): unknown[] {
  return ranges.map((range, index) => valueIn(range, position[index]!));
}

export function namedValues(ranges: Range[], values: unknown[]): Record<string, unknown> {
  return Object.fromEntries(ranges.map(({ parameter }, index) => [parameter, values[index]]));
}

/** Evenly spread shares from 0 to 1 give evenly spread places. */
export function placeAt({ from, to, whole }: Range, share: number): number {
  return Math.min(whole ? from + Math.floor(share * (to - from + 1)) : from + share * (to - from), to);
}

/** The place within `slack` of this one that has the fewest digits, since a person may have to type it. */
export function tidyPlace({ from, to, whole }: Range, place: number, slack: number): number {
  const inside = Math.min(Math.max(whole ? Math.round(place) : place, from), to);
  for (let digits = 1; digits <= MOST_DIGITS && !whole; digits++) {
    const rounded = Math.abs(inside) <= slack ? 0 : Number(inside.toPrecision(digits));
    if (Math.abs(rounded - inside) <= slack && rounded >= from && rounded <= to) return rounded;
  }
  return inside + 0;
}

export function middleOf(range: Range): number {
  return tidyPlace(range, (range.from + range.to) / 2, (range.to - range.from) / 100);
}
