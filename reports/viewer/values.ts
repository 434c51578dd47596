// Which of a film's values the player shows, and with how many digits, so that it never hides the one at fault.
import type { Frame } from '../../sim/core/model/presentation.ts';
import { formatNumber } from '../../sim/core/text/numbers.ts';

const DIGITS = { usual: 4, most: 17 };

export const valueIn = (frame: Frame | undefined, name: string) =>
  frame && Object.hasOwn(frame.values, name) ? frame.values[name] : null;

/** First those that changed as something went wrong, then those that ever change, then the rest. */
export function rankNames(frames: Frame[]): string[] {
  const ranks = new Map<string, number>();
  for (const [index, frame] of frames.entries()) {
    for (const name of Object.keys(frame.values)) {
      const isChanged = index > 0 && valueIn(frames[index - 1], name) !== frame.values[name];
      ranks.set(name, Math.max(ranks.get(name) ?? 0, isChanged ? (frame.trouble ? 2 : 1) : 0));
    }
  }
  return [...ranks.keys()].sort((a, b) => ranks.get(b)! - ranks.get(a)!);
}

/** With enough digits to tell it from a whole number and from the frames beside it, and with all where there is trouble. */
export function valueText(frames: Frame[], index: number, name: string): string {
  const value = valueIn(frames[index], name);
  if (typeof value !== 'number') return String(value ?? '–');
  const others = [Math.round(value), valueIn(frames[index - 1], name), valueIn(frames[index + 1], name)];
  const isUnclear = (digits: number): boolean => {
    const round = (it: number) => Number(it.toPrecision(digits));
    if (round(value) === value) return false;
    const isAlike = (other: unknown) => typeof other === 'number' && other !== value && round(other) === round(value);
    return !!frames[index]!.trouble || others.some(isAlike);
  };
  let digits = DIGITS.usual;
  while (digits < DIGITS.most && isUnclear(digits)) digits++;
  return formatNumber(value, digits);
}
