// Parts of a parameter that is a list or a map, such as `weapons.0.damage`.
import { InputError, quote } from '../input/errors.ts';
import { unknownName } from '../input/unknown-name.ts';
import { formatCount } from '../text/numbers.ts';
import { isRecord, type Parameter, valueAt } from './list.ts';

export function isInside(name: string, holder: string): boolean {
  return name.toLowerCase().startsWith(`${holder.toLowerCase()}.`);
}

export function findMember(holder: Parameter, path: string): Parameter {
  return path.split('.').reduce((outer, key) => {
    const spelt = outer.fieldNames.find((field) => field.toLowerCase() === key.toLowerCase());
    const member = outer.field(key) ?? (spelt && outer.field(spelt));
    if (member) return member;
    if (outer.types.includes('array')) {
      throw new InputError(`${outer.name} has no item ${quote(key)}; items are numbered, as in ${outer.name}.0`);
    }
    const fields = outer.fieldNames.map((field) => `${outer.name}.${field}`);
    throw unknownName('parameter', `${outer.name}.${key}`, fields.length > 0 ? fields : [outer.name]);
  }, holder);
}

/** A copy of `whole`, which is the value of `holder`, in which the part `name` is `value`. */
export function withMember(whole: unknown, holder: string, name: string, value: unknown): unknown {
  if (holder === name) return value;
  const key = name.slice(holder.length + 1).split('.')[0]!;
  const changed = () => withMember(valueAt(whole, key), `${holder}.${key}`, name, value);
  if (isRecord(whole)) return { ...whole, [key]: changed() };
  if (!Array.isArray(whole)) {
    if (/^\d+$/.test(key)) throw new InputError(`${holder} is no list yet, so ${name} cannot be set`);
    return { [key]: changed() };
  }
  if (Number(key) < whole.length) return whole.with(Number(key), changed());
  throw new InputError(`${holder} has ${formatCount(whole.length, 'item')}, numbered from 0, so there is no ${name}`);
}
