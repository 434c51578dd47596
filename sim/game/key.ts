// A state's key is the whole of it, written as bytes. Whatever the game could tell apart has another key: 0 and -0,
// the order of fields and entries, the class, and one object held twice from two that are equal.
import { compile } from '../core/compile.ts';
import { type Constants, callOwn, checkInSight, isInspected, kindOf, Met } from './copy.ts';
import type { Game } from './game.ts';
import { isDue, type Layout, layoutOf, withParts } from './layout.ts';

type Keyed = Pick<Game, 'key'>;

/** A whole number below this is its own byte. The bytes from here on say what follows. */
const SMALL = 240;
const [INTEGER, FLOAT, TEXT, BIG, NAMED, ARRAY, OBJECT, AGAIN, TRUE, FALSE, NULL, UNDEFINED] = [
  240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251,
];
/** More than a layout's names, tags and small values take. */
const SPARE = 256;
const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);

/** Keys are comparable only if one writer made them, since it numbers names and classes as it meets them. */
export class KeyWriter {
  /** The last key is the first `length` of these. */
  bytes = new Uint8Array(256);
  /** The same, with the key's last word filled up with zeros. */
  words = new Int32Array(this.bytes.buffer);
  length = 0;
  readonly #own: Keyed['key'];
  readonly #met = new Met();
  /** The names of the last key's fields, and their numbers. The next key mostly has the same. */
  readonly #lastNames: string[] = [];
  readonly #lastNumbers: number[] = [];
  #field = 0;
  readonly #names = new Map<unknown, number>();
  readonly #constants: Constants | undefined;
  /** Whether any state has held one of them. */
  hasMetConstant = false;
  #root: unknown;
  #count = 0;
  #misses = 0;
  #writeLaidOut:
    | ((state: unknown, constants: Constants | undefined, writer: KeyWriter) => true | undefined)
    | undefined;

  constructor(game: Keyed, constants?: Constants) {
    this.#constants = constants;
    this.#own = game.key;
  }

  /** Throws an `OpaqueState` if part of the state is out of sight. A `step` becomes part of the key. */
  write(state: unknown, step?: number): void {
    const root = this.#own ? callOwn('key', this.#own, state) : state;
    this.#root = root;
    if (isInspected(this.#count)) this.inspect();
    this.#count++;
    if (!this.#writeLaidOut?.(root, this.#constants, this)) {
      this.length = this.#field = 0;
      this.#met.reset();
      this.#value(root);
      if (isDue(++this.#misses)) this.#compileFor(root);
    }
    if (step !== undefined) this.#whole(step);
    for (let index = this.length; index & 3; index++) this.bytes[index] = 0;
  }

  /** Looks closely at the last state, for what a key would miss. */
  inspect(): void {
    checkInSight(this.#root, 'keyed', this.#constants);
  }

  /** What it compiles writes the same bytes as `#value` does. */
  #compileFor(state: unknown): void {
    const laidOut = layoutOf(state);
    // A name's number must be one byte.
    if (!laidOut || this.#names.size > 64) return;
    const put = (...bytes: number[]) => bytes.map((byte) => `bytes[length++] = ${byte};`).join(' ');
    const by = (call: string) => `{ length = writer.${call}; bytes = writer.bytes; }`;
    const primitive = (id: string, more: string) =>
      `if (typeof ${id} === 'number' && ${id} < ${SMALL} && Object.is(${id} & 255, ${id})) bytes[length++] = ${id};
      else if (typeof ${id} === 'boolean') bytes[length++] = ${id} ? ${TRUE} : ${FALSE};
      else if (${withParts(id)}) return;
      else ${by(`putAt(length, ${id}, ${more})`)}\n`;
    const sourceOf = ({ id, fields, hasItems }: Layout): string => {
      if (fields) {
        const lines = fields.map(([name, field]) => `${put(this.#numberOf(name))} ${sourceOf(field)}`);
        return `${put(OBJECT, 0)} ${lines.join('')} ${put(0)}`;
      }
      if (!hasItems) return primitive(id, '0');
      return `if (${id}.length < 128 && length + ${id}.length + ${SPARE} <= bytes.length) {
        ${put(ARRAY)} bytes[length++] = ${id}.length;
      } else ${by(`putArrayAt(length, ${id}.length)`)}
      for (let at = 0; at < ${id}.length; at++) {
        const item = ${id}[at];
        if (item === undefined) return;
        ${primitive('item', `${id}.length`)}
      }\n`;
    };
    this.#reserve(2 * SPARE);
    this.#writeLaidOut = compile(
      'state, constants, writer',
      `${laidOut.check}\nlet { bytes } = writer, length = 0;\n${sourceOf(laidOut.layout)}\nwriter.length = length; return true;`,
    );
  }

  /** For compiled code, as is `putArrayAt`: writes from `length` on, makes room for the rest, and gives the new length. */
  putAt(length: number, primitive: unknown, items: number): number {
    this.length = length;
    this.#value(primitive);
    this.#reserve(items + SPARE);
    return this.length;
  }

  putArrayAt(length: number, items: number): number {
    this.length = length;
    this.#tagged(ARRAY, items);
    this.#reserve(items + SPARE);
    return this.length;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.bytes.length) return;
    const bytes = new Uint8Array(4 * (this.length + more));
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.words = new Int32Array(bytes.buffer);
  }

  #byte(byte: number): void {
    if (this.length === this.bytes.length) this.#reserve(1);
    this.bytes[this.length++] = byte;
  }

  /** Seven bits a byte. */
  #whole(whole: number): void {
    let rest = whole;
    for (; rest > 127; rest >>>= 7) this.#byte(rest | 128);
    this.#byte(rest);
  }

  #tagged(tag: number, whole: number): void {
    this.#byte(tag);
    this.#whole(whole);
  }

  #raw(tag: number, bytes: Uint8Array): void {
    this.#tagged(tag, bytes.length);
    this.#reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  #text(tag: number, text: string): void {
    this.#tagged(tag, text.length);
    for (let index = 0; index < text.length; index++) this.#whole(text.charCodeAt(index));
  }

  /** From 1, so that 0 can end an object. */
  #numberOf(name: unknown): number {
    const known = this.#names.get(name);
    if (known !== undefined) return known;
    if (typeof name === 'string' && this.#names.size < 256) this.inspect();
    return this.#names.set(name, this.#names.size + 1).size;
  }

  #value(value: unknown): void {
    if (typeof value === 'number') {
      if ((value | 0) !== value || (value === 0 && 1 / value < 0)) {
        // NaN has many patterns of bits.
        float[0] = Number.isNaN(value) ? Number.NaN : value;
        this.#raw(FLOAT, floatBytes);
      } else if (value >= 0 && value < SMALL) this.#byte(value);
      else this.#tagged(INTEGER, ((value << 1) ^ (value >> 31)) >>> 0);
    } else if (typeof value === 'string') this.#text(TEXT, value);
    else if (typeof value === 'boolean') this.#byte(value ? TRUE : FALSE);
    else if (value === null || value === undefined) this.#byte(value === null ? NULL : UNDEFINED);
    else if (typeof value === 'bigint') this.#text(BIG, value.toString(36));
    else if (typeof value === 'symbol') this.#tagged(NAMED, this.#numberOf(value));
    else if (this.#constants?.has(value)) {
      this.hasMetConstant = true;
      this.#tagged(NAMED, this.#numberOf(value));
    } else this.#object(value);
  }

  #object(value: object): void {
    const known = this.#met.meet(value);
    if (known >= 0) this.#tagged(AGAIN, known);
    else if (Array.isArray(value)) {
      this.#tagged(ARRAY, value.length);
      for (let index = 0; index < value.length; index++) {
        const item = value[index];
        if (item === undefined && !(index in value)) this.#tagged(NAMED, 0);
        else this.#value(item);
      }
    } else {
      // Reading a field is several times as fast as asking for the prototype.
      const prototype = value.constructor === Object ? Object.prototype : Object.getPrototypeOf(value);
      const isPlain = prototype === Object.prototype;
      const kind = isPlain ? 'fields' : kindOf(prototype);
      this.#tagged(OBJECT, isPlain ? 0 : this.#numberOf(prototype));
      if (kind === 'fields') this.#fields(value as Record<string, unknown>, isPlain);
      else this.#builtIn(value, kind);
    }
  }

  #fields(fields: Record<string, unknown>, isPlain: boolean): void {
    for (const name in fields) {
      if (!isPlain && !Object.hasOwn(fields, name)) continue;
      const field = this.#field++;
      if (this.#lastNames[field] !== name) {
        this.#lastNumbers[field] = this.#numberOf(name);
        this.#lastNames[field] = name;
      }
      this.#whole(this.#lastNumbers[field]!);
      this.#value(fields[name]);
    }
    this.#byte(0);
  }

  #builtIn(value: object, kind: ReturnType<typeof kindOf>): void {
    if (typeof kind === 'object') this.inspect();
    else if (kind === 'date') this.#value((value as Date).getTime());
    else if (kind === 'typed') {
      const { buffer, byteOffset, byteLength } = value as Uint8Array;
      this.#raw(ARRAY, value instanceof Uint8Array ? value : new Uint8Array(buffer, byteOffset, byteLength));
    } else {
      this.#whole((value as Set<unknown>).size);
      (value as Map<unknown, unknown>).forEach((item, name) => {
        if (kind === 'map') this.#value(name);
        this.#value(item);
      });
    }
  }
}

/** Keys as text, for a `Map` or a `Set`. Only keys from one keyer are comparable. */
export function keyerOf(game: Keyed): (state: unknown) => string {
  const writer = new KeyWriter(game);
  return (state) => {
    writer.write(state);
    let text = '';
    for (let at = 0; at < writer.length; at += 4096) {
      text += Reflect.apply(String.fromCharCode, null, writer.bytes.subarray(at, Math.min(at + 4096, writer.length)));
    }
    return text;
  };
}
