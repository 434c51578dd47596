// A quick hash of any value, by which states and moves are told apart. The search only takes hints from it, so a
// collision, or a part that it does not reach, costs a little guidance and never makes a finding wrong.
import { mix } from '../../../sim/core/random/stream-key.ts';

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
