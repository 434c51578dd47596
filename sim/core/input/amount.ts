import { formatFixed } from '../text/numbers.ts';
import { InputError, quote } from './errors.ts';

const SUFFIX_EXPONENTS: Record<string, number> = { '': 0, k: 3, K: 3, M: 6, B: 9, G: 9, T: 12 };
const NUMBER = /^([+-]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+(?:_\d+)*|(?=\.\d))(?:\.\d*)?)(?:[eE]([+-]?\d+))?([kKMBGT]?)$/;

/** Reads `1000000`, `1e6`, `1_000_000`, `1,000,000`, `1M` or `0.25`; undefined when the text is no number. */
export function parseNumber(text: string): number | undefined {
  const match = NUMBER.exec(text.trim());
  if (!match) return undefined;
  // Shifting the exponent in the text keeps 1.1M a whole number, which multiplying would not.
  const exponent = Number(match[2] ?? 0) + SUFFIX_EXPONENTS[match[3]!]!;
  const value = Number(`${match[1]!.replace(/[,_]/g, '')}e${exponent}`);
  return Number.isFinite(value) ? value : undefined;
}

/** A whole number from `min` to `max`, given as a number or in any spelling of `parseNumber`. */
export function parseAmount(name: string, given: string | number, min: number, max: number): number {
  const value = typeof given === 'number' ? given : parseNumber(String(given));
  if (value === undefined || !Number.isInteger(value) || value < min || value > max) {
    const [from, to] = [min, max].map((bound) => formatFixed(bound));
    throw new InputError(`${name} must be a whole number from ${from} to ${to}, not ${quote(String(given))}`);
  }
  return value;
}

/** A number above zero and at most `max`, such as a count of seconds. */
export function parsePositive(name: string, given: string | number, max: number): number {
  const value = typeof given === 'number' ? given : parseNumber(String(given));
  if (value === undefined || !(value > 0 && value <= max)) {
    throw new InputError(`${name} must be a number above 0 and at most ${max}, not ${quote(String(given))}`);
  }
  return value;
}

/** The one reader of percentages: the number as written, or NaN, and whether a % sign follows it. */
export function parsePercentage(text: string): { value: number; hasSign: boolean } {
  const number = text.replace(/%\s*$/, '');
  return { value: parseNumber(number) ?? Number.NaN, hasSign: number !== text };
}

/** 33.3 as 0.333, where dividing alone gives 0.33299999999999996. */
export function shareOf(percent: number): number {
  return Number((percent / 100).toPrecision(15));
}

/** Like `parseNumber`, and `2.5%` reads as 0.025. */
export function parseShare(text: string): number | undefined {
  const { value, hasSign } = parsePercentage(text);
  if (Number.isNaN(value)) return undefined;
  return hasSign ? shareOf(value) : value;
}

const MOST_SECONDS = 86_400;

/** A time budget of up to a day. */
export function parseSeconds(name: string, given: number | string): number {
  return parsePositive(name, given, MOST_SECONDS);
}

/** `0.99`, `99` or `99%`. */
export function parseConfidence(given: number | string): number {
  const { value } = parsePercentage(String(given));
  const level = value >= 50 ? shareOf(value) : value;
  if (level >= 0.5 && level <= 0.999999) return level;
  throw new InputError(`confidence must be from 0.5 to 0.999999, or a percentage, not ${quote(String(given))}`);
}
