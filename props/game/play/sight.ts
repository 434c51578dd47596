// What the search sees of a step: a hash of each field. A *view* is a set of fields, as a bit mask. Seen through a view
// that leaves out a turn counter, two steps that differ only in the turn are the same place.

import { mix } from '../../../sim/core/random/stream-key.ts';
import { isGroup } from '../../../sim/core/stats/record/flat-outcome.ts';

/** Any further fields share the last slot. */
export const MOST_FIELDS = 31;
const MOST_DEPTH = 3;
const MOST_GROUP_FIELDS = 64;
/** A number with fractions, such as a position, is never the same twice. So its range is cut into about so many cells. */
const CELLS = 32;

interface Field {
  name: string;
  salt: number;
  slot: number | undefined;
  members: Map<string, Field>;
}

export class Sight {
  /** The view of the fields that the last `read` changed. */
  changed = 0;
  /** A hash of all that the last `read` saw, with no number put in a cell. */
  exact = 0;
  /** By slot: its field's name, and the least and most of the numbers and booleans that it has held. */
  readonly ranges: { name: string; isBoolean: boolean; least: number; most: number }[] = [];
  /** By slot, the size of a cell. It is 0 while all the numbers have been whole. */
  readonly #cells = new Float64Array(MOST_FIELDS);
  #hashes = new Int32Array(MOST_FIELDS);
  #earlier = new Int32Array(MOST_FIELDS);
  readonly #root: Field = { name: '', salt: 0, slot: undefined, members: new Map() };

  read(seen: unknown): void {
    const hashes = this.#earlier;
    this.#earlier = this.#hashes;
    this.#hashes = hashes;
    for (let slot = 0; slot < this.ranges.length; slot++) hashes[slot] = 0;
    this.exact = 0;
    this.#readField(this.#root, seen, 0);
    this.changed = 0;
    for (let slot = 0; slot < this.ranges.length; slot++) {
      if (hashes[slot] !== this.#earlier[slot]) this.changed |= 1 << slot;
    }
  }

  /** It does not depend on the order in which fields first came up. */
  hash(view: number): number {
    let sum = 0;
    for (let slot = 0; slot < this.ranges.length; slot++) if (view & (1 << slot)) sum = (sum + this.#hashes[slot]!) | 0;
    return sum;
  }

  #readField(field: Field, value: unknown, depth: number): void {
    if (typeof value === 'object' && depth < MOST_DEPTH && isGroup(value)) {
      for (const key in value) this.#readField(this.#memberOf(field, key), value[key], depth + 1);
      return;
    }
    const slot = field.slot ?? this.#open(field);
    const hash = combine(field.salt, hashValue(value));
    this.exact = (this.exact + hash) | 0;
    const isRanged = (typeof value === 'number' || typeof value === 'boolean') && slot < MOST_FIELDS - 1;
    const cell = isRanged ? this.#widen(slot, value) : 0;
    this.#hashes[slot]! += cell > 0 ? combine(field.salt, hashPart(Math.floor((value as number) / cell) * cell)) : hash;
  }

  /** Takes a value into the range of its slot, and gives the size of a cell. */
  #widen(slot: number, value: number | boolean): number {
    const range = this.ranges[slot]!;
    const number = +value;
    range.isBoolean = typeof value === 'boolean';
    if (number < range.least) range.least = number;
    if (number > range.most) range.most = number;
    const cell = this.#cells[slot]!;
    const span = range.most - range.least;
    const isOutgrown = (cell > 0 || number % 1 !== 0) && span > 2 * CELLS * cell && span < Infinity;
    if (isOutgrown) this.#cells[slot] = 2 ** Math.floor(Math.log2(span / CELLS));
    return this.#cells[slot]!;
  }

  #memberOf(group: Field, key: string): Field {
    let member = group.members.get(key);
    if (member) return member;
    const name = group.name ? `${group.name}.${key}` : key;
    member = { name, salt: hashValue(name), slot: undefined, members: new Map() };
    // A group whose keys are data, such as ids, would otherwise be remembered without end.
    if (group.members.size < MOST_GROUP_FIELDS) group.members.set(key, member);
    else member.slot = group.slot ?? this.#open(group);
    return member;
  }

  #open(field: Field): number {
    const { ranges } = this;
    if (ranges.length < MOST_FIELDS)
      ranges.push({ name: field.name, isBoolean: false, least: Infinity, most: -Infinity });
    field.slot = ranges.length - 1;
    return field.slot;
  }
}

/**
 * Views from coarse to fine, given how many values each field has taken: flags and places come first, and counters last.
 * The last holds every field that varies.
 */
export function nestedViews(valueCounts: readonly number[]): number[] {
  const slots = [...valueCounts.keys()].filter((slot) => valueCounts[slot]! > 1);
  let view = 0;
  return slots.sort((a, b) => valueCounts[a]! - valueCounts[b]!).map((slot) => (view += 1 << slot));
}

// A quick hash of any value, by which states and moves are told apart. The search only takes hints from it, so a
// collision, or a part that it does not reach, costs a little guidance and never makes a finding wrong.

const MOST_PARTS = 512;
const MOST_CHARACTERS = 1024;
const [FALSE, TRUE, NOTHING, OBJECT] = [0x2545f491, 0x4f6cdd1d, 0x1b873593, 0x3243f6a8];
const FNV_PRIME = 0x01000193;
const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

let partsLeft = 0;

export function hashValue(value: unknown): number {
  partsLeft = MOST_PARTS;
  return hashPart(value);
}

export function combine(hash: number, next: number): number {
  return mix((Math.imul(hash, FNV_PRIME) + next) | 0);
}

function hashPart(value: unknown): number {
  if (typeof value === 'number') {
    if ((value | 0) === value) return value | 0;
    double[0] = value;
    return combine(halves[1]!, halves[0]!);
  }
  if (typeof value === 'boolean') return value ? TRUE : FALSE;
  if (typeof value === 'string') return hashText(value);
  if (typeof value === 'bigint') return hashText(value.toString(36));
  return typeof value === 'object' && value !== null ? hashObject(value) : NOTHING;
}

function hashText(text: string): number {
  let hash = text.length;
  const end = Math.min(text.length, MOST_CHARACTERS);
  for (let index = 0; index < end; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
  return mix(hash);
}

function hashObject(value: object): number {
  let hash = OBJECT;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = value as unknown[];
    for (let index = 0; index < items.length && partsLeft-- > 0; index++) hash = combine(hash, hashPart(items[index]));
  } else if (value instanceof Map || value instanceof Set) {
    for (const item of value) {
      if (partsLeft-- <= 0) break;
      hash = combine(hash, hashPart(item));
    }
  } else {
    for (const key in value) {
      if (partsLeft-- <= 0) break;
      hash = combine(hash ^ hashText(key), hashPart(value[key as never]));
    }
  }
  return hash;
}
