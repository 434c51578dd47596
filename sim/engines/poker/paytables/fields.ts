import { InputError, quote } from '../../../core/input/errors.ts';
import { blaming, OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';

/** Gives what `parse` makes of a key's value, or undefined if the key is absent. */
type FieldReader<Key> = <Value>(key: Key, parse: (value: unknown) => Value) => Value | undefined;

/** Checks that `map` has only these keys, in any case. `place` is its own dotted path, and `shape` says what it is. */
export function readFields<Key extends string>(
  map: unknown,
  keys: readonly Key[],
  place: string,
  shape: string,
): FieldReader<Key> {
  if (typeof map !== 'object' || map === null || Array.isArray(map)) throw new OptionError(place, shape);
  const pathOf = (key: string): string => (place ? `${place}.${key}` : key);
  const values = new Map<string, unknown>();
  for (const [given, value] of Object.entries(map)) {
    const key = keys.find((key) => key === given.toLowerCase());
    if (!key && place && value === null) {
      const advice = 'write a list in brackets, and a number with no comma';
      throw new OptionError(pathOf(given), `a comma ends a value, so ${quote(given)} stands alone: ${advice}`);
    }
    if (!key) throw new OptionError(pathOf(given), unknownName('key', given, keys).message);
    if (values.has(key)) throw new OptionError(pathOf(key), `${key} is given twice`);
    // A condition that was left blank would otherwise match every hand.
    if (value === null) throw new OptionError(pathOf(key), `${key} has no value`);
    values.set(key, value);
  }
  return (key, parse) =>
    values.get(key) === undefined ? undefined : blaming(pathOf(key), () => parse(values.get(key)));
}

export function readYesOrNo(key: string, value: unknown): boolean {
  if (/^(true|yes)$/i.test(String(value))) return true;
  if (/^(false|no)$/i.test(String(value))) return false;
  throw new InputError(`${key} must be true or false, not ${quote(String(value))}`);
}

export function readName(value: unknown): string {
  if (typeof value === 'object') throw new InputError('a name must be text');
  return String(value);
}
