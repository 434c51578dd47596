import { InputError, quote } from '../sim/core/input/errors.ts';
import { readJson } from '../sim/core/input/written.ts';

/** Reads the `NAME=VALUE` words of a repeated flag. With `once`, a name given twice is an error; else the last wins. */
export function readAssignments(flag: string, words: string[] = [], { once = false } = {}): Record<string, string> {
  const pairs = words.map((word) => splitAssignment(flag, word));
  return byName(flag, pairs, once);
}

/** The same for `--set` and `--sweep`, whose words may also be `NAME:=JSON`. */
export function readParameters(flag: string, words: string[] = [], { once = false } = {}): Record<string, unknown> {
  const pairs = words.map((word): [string, unknown] => {
    const [name, text] = splitAssignment(flag, word);
    try {
      return name.endsWith(':') ? [name.slice(0, -1).trim(), readJson(text)] : [name, text];
    } catch {
      throw new InputError(`${flag} ${name}= takes JSON, with text in double quotes, not ${quote(text)}`);
    }
  });
  return byName(flag, pairs, once);
}

function splitAssignment(flag: string, word: string): [string, string] {
  const equals = word.indexOf('=');
  if (equals < 1) throw new InputError(`${flag} takes NAME=VALUE, not ${quote(word)}`);
  return [word.slice(0, equals).trim(), word.slice(equals + 1)];
}

function byName<Value>(flag: string, pairs: [string, Value][], once: boolean): Record<string, Value> {
  const names = pairs.map(([name]) => name);
  const twice = once && names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw new InputError(`${flag} names ${twice} twice`);
  return Object.fromEntries(pairs);
}
