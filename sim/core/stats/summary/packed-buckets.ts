// Buckets as text, about two characters each, which serves in memory, between threads and in a checkpoint alike.
// A bucket is up to three whole numbers: how far the kept bits of its upper word lie above those of the bucket before,
// the kept bits of its lower word if there are any, and its count. A number is written in base 32, lowest digit first:
// its last digit as one of `0` to `O`, and the others as `_` to `~`.
import type { Buckets } from './buckets.ts';

export interface PackedBuckets {
  readonly droppedBits: number;
  readonly size: number;
  readonly text: string;
}

const BASE = 32;
const LAST_DIGIT = '0'.charCodeAt(0);
const OTHER_DIGIT = '_'.charCodeAt(0);
const MOST_DIGITS_A_BUCKET = 7 + 7 + 11;
const SIGN = 1 << 31;

const bits = new DataView(new ArrayBuffer(8));
const decoder = new TextDecoder();
let digits = new Uint8Array();

export function pack({ droppedBits, values, counts }: Buckets): PackedBuckets {
  const shift = Math.max(droppedBits - 32, 0);
  if (digits.length < values.length * MOST_DIGITS_A_BUCKET)
    digits = new Uint8Array(values.length * MOST_DIGITS_A_BUCKET);
  let length = 0;
  for (let index = 0, last = SIGN >> shift; index < values.length; index++) {
    bits.setFloat64(0, values[index]!);
    const upper = ordered(bits.getInt32(0)) >> shift;
    length = write(length, upper - last);
    if (droppedBits < 32) length = write(length, bits.getUint32(4) >>> droppedBits);
    length = write(length, counts[index]!);
    last = upper;
  }
  return { droppedBits, size: values.length, text: decoder.decode(digits.subarray(0, length)) };
}

export function unpack({ droppedBits, size, text }: PackedBuckets): Buckets {
  const shift = Math.max(droppedBits - 32, 0);
  const values = new Float64Array(size);
  const counts = new Float64Array(size);
  let position = 0;
  const read = (): number => {
    let number = 0;
    for (let scale = 1; ; scale *= BASE) {
      const code = text.charCodeAt(position++);
      if (code >= OTHER_DIGIT) number += (code - OTHER_DIGIT) * scale;
      else return number + (code - LAST_DIGIT) * scale;
    }
  };
  for (let index = 0, upper = SIGN >> shift; index < size; index++) {
    upper += read();
    bits.setInt32(0, ordered(upper << shift) & (-1 << shift));
    bits.setInt32(4, droppedBits < 32 ? read() << droppedBits : 0);
    values[index] = bits.getFloat64(0);
    counts[index] = read();
  }
  return { droppedBits, values, counts };
}

/** Turns the upper word of a double into a whole number that sorts as the double does, and back. */
function ordered(upper: number): number {
  return upper < 0 ? upper ^ ~SIGN : upper;
}

function write(start: number, number: number): number {
  let position = start;
  let rest = number;
  for (; rest >= BASE; rest = Math.floor(rest / BASE)) digits[position++] = OTHER_DIGIT + (rest & (BASE - 1));
  digits[position] = LAST_DIGIT + rest;
  return position + 1;
}
