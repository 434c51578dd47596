import { distance } from 'fastest-levenshtein';
import { InputError, quote } from './errors.ts';

const MOST_LISTED = 16;

/** The error for a name that is none of `known`: it suggests the nearest, or else lists the choices. */
export function unknownName(what: string, name: string, known: readonly string[]): InputError {
  const nearest = nearestName(name, known);
  const listed = known.slice(0, MOST_LISTED).join(', ') + (known.length > MOST_LISTED ? ', …' : '');
  const choices = known.length > 0 ? `Choose from: ${listed}.` : 'There are none to choose from.';
  return new InputError(`unknown ${what} ${quote(name)}. ${nearest ? `Did you mean ${quote(nearest)}?` : choices}`);
}

export function nearestName(name: string, known: readonly string[]): string | undefined {
  const typed = name.toLowerCase();
  let nearest: string | undefined;
  let least = Math.max(2, typed.length / 3) + 0.5;
  for (const candidate of known) {
    const whole = candidate.toLowerCase();
    // `density` is one slip away from `map.density`.
    const edits = Math.min(distance(typed, whole), 1 + distance(typed, whole.slice(whole.lastIndexOf('.') + 1)));
    if (edits < least && edits < whole.length) [nearest, least] = [candidate, edits];
  }
  return nearest;
}
