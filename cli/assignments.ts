import { InputError, quote } from '../sim/input/errors.ts';

/** Reads the `NAME=VALUE` words of a repeated flag. With `once`, a name given twice is an error; else the last wins. */
export function readAssignments(flag: string, words: string[] = [], { once = false } = {}): Record<string, string> {
  const values = new Map<string, string>();
  for (const word of words) {
    const equals = word.indexOf('=');
    if (equals < 1) throw new InputError(`${flag} takes NAME=VALUE, not ${quote(word)}`);
    const name = word.slice(0, equals).trim();
    if (once && values.has(name)) throw new InputError(`${flag} names ${name} twice`);
    values.set(name, word.slice(equals + 1));
  }
  return Object.fromEntries(values);
}
