// Where a graph is kept: typed arrays, which cost the garbage collector nothing.
import type { KeyWriter } from '../key.ts';

type Numbers = Uint8Array | Int32Array | Float64Array;

/** A list that grows. */
export class Column<Values extends Numbers> {
  /** Those from `length` on are spare. */
  values: Values;
  length = 0;

  constructor(type: new (length: number) => Values) {
    this.values = new type(1024);
  }

  reserve(more: number): void {
    if (this.length + more <= this.values.length) return;
    // Pages that are not yet written take no memory.
    const values = new (this.values.constructor as new (length: number) => Values)(4 * (this.length + more));
    values.set(this.values);
    this.values = values;
  }

  push(value: number): void {
    if (this.length === this.values.length) this.reserve(1);
    this.values[this.length++] = value;
  }

  get used(): Values {
    return this.values.subarray(0, this.length) as Values;
  }

  get bytes(): number {
    return this.length * this.values.BYTES_PER_ELEMENT;
  }
}

export function stir(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

export function hashOf({ words, length }: KeyWriter): number {
  let hash = length;
  for (let index = 0; 4 * index < length; index++) hash = stir(hash, words[index]!);
  return stir(stir(hash, 0), 0);
}

/** Numbers keys from 0. A hash only says where to look: keys are compared whole. */
export class KeyTable {
  count = 0;
  /** For each key: its number, its length in bytes, and its words. Together, so that a look-up waits for memory twice. */
  readonly #keys = new Column(Int32Array);
  /** Open addressing, at most half full. A slot is a hash, and then where the key's length stands in `#keys`. */
  #slots = new Int32Array(2048);

  get bytes(): number {
    return this.#keys.bytes + this.#slots.byteLength;
  }

  /** The number of the writer's last key. An unknown one is added, or else gives -1. */
  find(key: KeyWriter, adds: boolean): number {
    const hash = hashOf(key);
    const slots = this.#slots;
    const keys = this.#keys;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.#isSame(slots[slot + 1]!, key)) return keys.values[slots[slot + 1]! - 1]!;
    }
    if (!adds) return -1;
    keys.push(this.count++);
    slots[slot] = hash;
    slots[slot + 1] = keys.length;
    keys.push(key.length);
    for (let index = 0; 4 * index < key.length; index++) keys.push(key.words[index]!);
    if (4 * this.count > slots.length) this.#grow();
    return this.count - 1;
  }

  #isSame(place: number, { words, length }: KeyWriter): boolean {
    const keys = this.#keys.values;
    if (keys[place] !== length) return false;
    for (let index = 0; 4 * index < length; index++) if (keys[place + 1 + index] !== words[index]) return false;
    return true;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.#slots = slots;
  }
}
