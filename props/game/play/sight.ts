// What the search sees of a step: a hash of each field. A *view* is a set of fields, as a bit mask. Seen through a view
// that leaves out a turn counter, two steps that differ only in the turn are the same place.
import { isGroup } from '../../../sim/core/stats/record/flat-outcome.ts';
import { combine, hashValue } from './hash-value.ts';

/** Any further fields share the last slot. */
export const MOST_FIELDS = 31;
export const WHOLE_VIEW = 2 ** MOST_FIELDS - 1;
const MOST_DEPTH = 3;
const MOST_GROUP_FIELDS = 64;

interface Field {
  name: string;
  salt: number;
  slot: number | undefined;
  members: Map<string, Field>;
}

export class Sight {
  /** The view of the fields that the last `read` changed. */
  changed = 0;
  /** By slot: its field's name, and the least and most of the numbers and booleans that it has held. */
  readonly ranges: { name: string; isBoolean: boolean; least: number; most: number }[] = [];
  #hashes = new Int32Array(MOST_FIELDS);
  #earlier = new Int32Array(MOST_FIELDS);
  readonly #root: Field = { name: '', salt: 0, slot: undefined, members: new Map() };

  read(seen: unknown): void {
    const hashes = this.#earlier;
    this.#earlier = this.#hashes;
    this.#hashes = hashes;
    for (let slot = 0; slot < this.ranges.length; slot++) hashes[slot] = 0;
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
    this.#hashes[slot]! += combine(field.salt, hashValue(value));
    if ((typeof value !== 'number' && typeof value !== 'boolean') || slot === MOST_FIELDS - 1) return;
    const range = this.ranges[slot]!;
    range.isBoolean = typeof value === 'boolean';
    if (+value < range.least) range.least = +value;
    if (+value > range.most) range.most = +value;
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
