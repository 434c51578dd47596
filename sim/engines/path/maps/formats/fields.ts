import { InputError, quote } from '../../../../core/input/errors.ts';
import type { Label } from '../scene/scene.ts';

/** One object of an editor's JSON, read with its types checked. A number may be text, as every attribute of XML is. */
export class Fields {
  readonly raw: Readonly<Record<string, unknown>>;

  constructor(raw: unknown, what = 'an entry') {
    if (typeof raw !== 'object' || raw === null || Array.isArray(raw)) throw mustBe(what, 'an object', raw);
    this.raw = raw as Fields['raw'];
  }

  has(key: string): boolean {
    return (this.raw[key] ?? null) !== null;
  }

  text(key: string): string {
    const value = this.raw[key] ?? '';
    if (typeof value === 'object') throw mustBe(key, 'text', value);
    return String(value);
  }

  number(key: string, fallback?: number): number {
    const value = this.raw[key] ?? fallback;
    const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
    if (!Number.isFinite(number)) throw mustBe(key, 'a number', value);
    return number as number;
  }

  whole(key: string, least: number, fallback?: number): number {
    const number = this.number(key, fallback);
    if (!Number.isInteger(number) || number < least) throw mustBe(key, `a whole number from ${least} up`, number);
    return number;
  }

  flag(key: string): boolean {
    return truthOf(this.raw[key]) ?? false;
  }

  /** An absent object is an empty one, as an absent list is. */
  child(key: string): Fields {
    return new Fields(this.raw[key] ?? {}, key);
  }

  values(key: string): readonly unknown[] {
    const value = this.raw[key] ?? [];
    if (!Array.isArray(value)) throw mustBe(key, 'a list', value);
    return value;
  }

  list(key: string): Fields[] {
    return this.values(key).map((item) => new Fields(item, `each of ${key}`));
  }
}

/** What a set of properties says. The members of a class count as properties. */
export function labelsOfProperties(properties: object, by = 'property'): Label[] {
  return Object.entries(properties).flatMap(([name, value]): Label[] => {
    if (typeof value === 'object' && value !== null) return labelsOfProperties(value, by);
    const holds = truthOf(value);
    if (holds === undefined)
      return /^(|none|null)$/i.test(String(value)) ? [] : [{ by, name, holds: true, isVague: true }];
    const denial = !holds && /walkable|passable/i.test(name);
    return [{ by, name, holds }, ...(denial ? [{ by, name: `not ${name}`, holds: true, isVague: true }] : [])];
  });
}

/** Undefined for a value that is neither true nor false. Properties of older files have no types, so text counts. */
function truthOf(value: unknown): boolean | undefined {
  const text = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
  if (['true', 'yes', '1'].includes(text)) return true;
  return ['false', 'no', '0'].includes(text) ? false : undefined;
}

export function mustBe(what: string, kind: string, value: unknown): InputError {
  if (value === undefined) return new InputError(`${what} is missing`);
  const shown = Array.isArray(value)
    ? 'a list'
    : value && typeof value === 'object'
      ? 'an object'
      : quote(String(value));
  return new InputError(`${what} must be ${kind}, not ${shown}`);
}
