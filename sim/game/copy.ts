// Copies of a game's states. What this file can copy, key.ts can key.
import { compile, literal } from '../core/compile.ts';
import { messageOf, RunError } from '../core/input/errors.ts';
import type { Game } from './game.ts';
import { hasParts, isDue, type Layout, layoutOf, withParts } from './layout.ts';

/** A state that cannot be copied or keyed. The message says where, why, and what to do. */
export class OpaqueState extends RunError {}

/** Objects that were there before the play. A state that holds one shares it with its copies, so that `===` works. */
export type Constants = ReadonlySet<unknown>;

export type Kind = 'fields' | 'map' | 'set' | 'typed' | 'date';

const BUILT_IN = new Map<unknown, Kind>([
  [Object.prototype, 'fields'],
  [null, 'fields'],
  [Map.prototype, 'map'],
  [Set.prototype, 'set'],
  [Date.prototype, 'date'],
]);
const TYPED_ARRAY = Object.getPrototypeOf(Int8Array.prototype);
const kinds = new WeakMap<object, Kind | { flaw: string }>();

/** How an object of this prototype holds its state, or why that is out of sight. Arrays aside. */
export function kindOf(prototype: object): Kind | { flaw: string } {
  const known = BUILT_IN.get(prototype) ?? kinds.get(prototype);
  return known ?? kinds.set(prototype, classify(prototype)).get(prototype)!;
}

function classify(prototype: object): Kind | { flaw: string } {
  if (Object.getPrototypeOf(prototype) === TYPED_ARRAY) return 'typed';
  const name = prototype.constructor?.name || 'a class';
  for (let part = prototype; part && part !== Object.prototype; part = Object.getPrototypeOf(part)) {
    if (!Object.hasOwn(part, 'constructor')) return { flaw: 'inherits from an object that is no class' };
    const source = Function.prototype.toString.call(part.constructor);
    if (/\bthis\.#/.test(source)) return { flaw: `is an instance of ${name}, which has private fields` };
    if (source.endsWith('[native code] }'))
      return { flaw: `is an instance of ${name}, whose contents are out of reach` };
  }
  return 'fields';
}

/** The first thing in `value` that a copy would lose, as in `state.deck[0].effect is a function`. It is slow. */
function flawIn(value: unknown, path: string, seen: Set<unknown>, constants?: Constants): string | undefined {
  if (constants?.has(value)) return undefined;
  if (typeof value === 'function') return `${path} is a function, which may hold variables of its own`;
  if (typeof value !== 'object' || value === null || seen.has(value)) return undefined;
  seen.add(value);
  const prototype = Object.getPrototypeOf(value);
  const kind = prototype === Array.prototype ? 'array' : kindOf(prototype);
  if (typeof kind === 'object') return `${path} ${kind.flaw}`;
  if (kind === 'typed') {
    const { buffer } = value as Uint8Array;
    return seen.has(buffer) ? `${path} shares its buffer with another typed array` : void seen.add(buffer);
  }
  for (const name of Reflect.ownKeys(value)) {
    const isItem = kind === 'array' && typeof name === 'string' && /^\d+$/.test(name);
    const place = isItem ? `${path}[${name}]` : `${path}.${String(name)}`;
    const field = Object.getOwnPropertyDescriptor(value, name)!;
    if (kind === 'array' && name === 'length') continue;
    if (!('value' in field)) return `${place} is a getter or a setter, which may hold variables of its own`;
    if (typeof name === 'symbol') return `${place} is named by a symbol`;
    if (!field.enumerable) return `${place} is not enumerable`;
    if (kind !== 'fields' && !isItem) return `${place} is a field added to ${kind === 'array' ? 'an' : 'a'} ${kind}`;
    const flaw = flawIn(field.value, place, seen, constants);
    if (flaw) return flaw;
  }
  const members = kind === 'map' ? [...(value as Map<unknown, unknown>)].flat() : kind === 'set' ? value : [];
  for (const member of members as Iterable<unknown>) {
    const flaw = flawIn(member, `${path}.(an entry)`, seen, constants);
    if (flaw) return flaw;
  }
  return undefined;
}

/** Throws unless all of the state is in sight. */
export function checkInSight(state: unknown, deed: 'copied' | 'keyed', constants?: Constants): void {
  const flaw = flawIn(state, 'state', new Set(), constants);
  if (flaw)
    throw new OpaqueState(`the state cannot be ${deed}, because ${flaw}. Give the game a copy(state) and a key(state)`);
}

/** Getters and hidden fields cost too much to look for in every state: only in the first, and then ever more seldom. */
export const isInspected = (count: number): boolean =>
  count < 16 || ((count & 255) === 0 && Number.isInteger(Math.sqrt(count)));

const MOST_SCANNED = 24;

/** Numbers the objects of one state in the order that they are met, so that one met twice is known. */
export class Met {
  readonly #first: unknown[] = [];
  #later: Map<unknown, number> | undefined;
  count = 0;

  reset(): void {
    this.count = 0;
    this.#later = undefined;
  }

  /** The number that it was given before. Otherwise -1, and it takes the next. */
  meet(value: object): number {
    const { count } = this;
    // Scanning a short list is far cheaper than giving each new object a hash.
    for (let index = 0, end = Math.min(count, MOST_SCANNED); index < end; index++) {
      if (this.#first[index] === value) return index;
    }
    if (count < MOST_SCANNED) this.#first[count] = value;
    else {
      this.#later ??= new Map();
      const known = this.#later.get(value);
      if (known !== undefined) return known;
      this.#later.set(value, count);
    }
    this.count++;
    return -1;
  }
}

/** Calls a game's own `copy` or `key`. */
export function callOwn<State, Result>(name: string, own: (state: State) => Result, state: State): Result {
  let result: Result;
  try {
    result = own(state);
  } catch (error) {
    throw new OpaqueState(`${name}() threw: ${messageOf(error)}`);
  }
  if (result === undefined) throw new OpaqueState(`${name}() returned nothing`);
  if (result instanceof Promise) throw new OpaqueState(`${name}() cannot be async`);
  return result;
}

/** Gives a state that shares nothing with its argument, or throws an `OpaqueState`. */
export type Copier = <State>(state: State) => State;

function compileCopy(state: unknown): ((state: unknown, constants?: Constants) => unknown) | undefined {
  const laidOut = layoutOf(state);
  let checks = laidOut?.check;
  function copyOf({ id, fields, hasItems }: Layout): string {
    if (fields) return `{ ${fields.map(([name, field]) => `${literal(name)}: ${copyOf(field)}`).join(', ')} }`;
    if (!hasItems) return id;
    checks += `\nfor (let at = 0; at < ${id}.length; at++) { const item = ${id}[at]; if (${withParts('item')}) return; }`;
    return `${id}.slice()`;
  }
  const copy = laidOut && copyOf(laidOut.layout);
  return laidOut && compile('state, constants', `${checks}\nreturn ${copy};`);
}

/** The game's own `copy`, or else a deep one that keeps classes, order, cycles and shared references. */
export function copierOf({ copy: own }: Pick<Game, 'copy'>, constants?: Constants): Copier {
  if (own) return (state) => callOwn('copy', own, state);
  const met = new Met();
  const copies: unknown[] = [];
  let root: unknown;
  let count = 0;
  let misses = 0;
  let copyLaidOut: ReturnType<typeof compileCopy>;

  const copyAny = (value: unknown): unknown => (hasParts(value) ? copyObject(value) : value);

  function copyObject(value: object): unknown {
    if (constants?.has(value)) return value;
    const known = met.meet(value);
    if (known >= 0) return copies[known];
    const place = met.count - 1;
    if (Array.isArray(value)) {
      const items = value.slice();
      copies[place] = items;
      for (let index = 0; index < items.length; index++) {
        const item = items[index];
        if (hasParts(item)) items[index] = copyObject(item);
      }
      return items;
    }
    // Reading a field is several times as fast as asking for the prototype.
    const prototype = value.constructor === Object ? Object.prototype : Object.getPrototypeOf(value);
    const isPlain = prototype === Object.prototype;
    const kind = isPlain ? 'fields' : kindOf(prototype);
    if (kind !== 'fields') return copyBuiltIn(value, kind, place);
    // A spread gives V8 a new hidden class, which slows the game's own functions. But only it keeps a field named so.
    const isOdd = isPlain && Object.hasOwn(value, '__proto__');
    const fields = isOdd ? { ...value } : Object.assign(isPlain ? {} : Object.create(prototype), value);
    copies[place] = fields;
    for (const name in value) {
      const field = (value as Record<string, unknown>)[name];
      // A class written as a function has methods that are enumerable.
      if (hasParts(field) && (isPlain || Object.hasOwn(value, name))) fields[name] = copyObject(field);
    }
    return fields;
  }

  function copyBuiltIn(value: object, kind: ReturnType<typeof kindOf>, place: number): unknown {
    if (typeof kind === 'object') return checkInSight(root, 'copied', constants);
    if (kind === 'typed' || kind === 'date') {
      copies[place] = kind === 'date' ? new Date(value as Date) : (value as Uint8Array).slice();
      return copies[place];
    }
    const copy = kind === 'map' ? new Map() : new Set();
    copies[place] = copy;
    if (copy instanceof Set) for (const item of value as Set<unknown>) copy.add(copyAny(item));
    else for (const [name, item] of value as Map<unknown, unknown>) copy.set(copyAny(name), copyAny(item));
    return copy;
  }

  return <State>(state: State) => {
    if (isInspected(count)) checkInSight(state, 'copied', constants);
    count++;
    const copy = copyLaidOut?.(state, constants);
    if (copy !== undefined) return copy as State;
    if (isDue(++misses)) copyLaidOut = compileCopy(state);
    root = state;
    met.reset();
    return copyAny(state) as State;
  };
}
