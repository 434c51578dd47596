// A sample's distribution in bounded memory: exact while it has few distinct values, fine while it is narrow, and as
// coarse as its room demands when it is wide. Any split of a sample, merged in any order, gives the same sketch.

// A bucket holds the doubles that agree but for their last bits. Dropping one more bit joins buckets in pairs, and more
// trials only add buckets. So the finest grain at which a sample fits depends on neither its order nor its split.

/** Buckets in rising order, each named by its value nearest to zero. */
export interface Buckets {
  droppedBits: number;
  values: Float64Array;
  counts: Float64Array;
}

export const MOST_DROPPED_BITS = 63;
/** Leaves 11 significant bits: within 0.1%, and exact for whole numbers up to 2,048. */
export const USUAL_DROPPED_BITS = 42;
// A finer grain than the usual one is for narrow outcomes and those with few values, which need little room.
const FINE_SHARE_OF_ROOM = 1 / 16;
const LEAST_FINE_BUCKETS = 128;

const bits = new DataView(new ArrayBuffer(8));

/** The bits that are kept of each word of a double. */
export const upperMask = (droppedBits: number): number => (droppedBits < 32 ? -1 : -1 << (droppedBits - 32));
export const lowerMask = (droppedBits: number): number => (droppedBits < 32 ? -1 << droppedBits : 0);

/** The value nearest to zero in the bucket of `value`. */
export function nearEdge(value: number, droppedBits: number): number {
  bits.setFloat64(0, value);
  bits.setInt32(0, bits.getInt32(0) & upperMask(droppedBits));
  bits.setInt32(4, bits.getInt32(4) & lowerMask(droppedBits));
  // Adding 0 turns -0 into 0.
  return bits.getFloat64(0) + 0;
}

/** The value farthest from zero in the bucket of `value`. */
export function farEdge(value: number, droppedBits: number): number {
  bits.setFloat64(0, value);
  bits.setInt32(0, bits.getInt32(0) | ~upperMask(droppedBits));
  bits.setInt32(4, bits.getInt32(4) | ~lowerMask(droppedBits));
  return bits.getFloat64(0);
}

export function fits(size: number, droppedBits: number, room: number): boolean {
  return size <= (droppedBits < USUAL_DROPPED_BITS ? Math.max(room * FINE_SHARE_OF_ROOM, LEAST_FINE_BUCKETS) : room);
}

/** Drops as few more bits as make the buckets fit. */
export function fitBuckets(buckets: Buckets, room: number): Buckets {
  if (fits(buckets.values.length, buckets.droppedBits, room)) return buckets;
  let [tooFew, enough] = [buckets.droppedBits, MOST_DROPPED_BITS];
  while (enough - tooFew > 1) {
    const middle = (tooFew + enough) >> 1;
    if (fits(sizeAt(buckets.values, middle), middle, room)) enough = middle;
    else tooFew = middle;
  }
  return joinBuckets(buckets, { droppedBits: enough, values: new Float64Array(), counts: new Float64Array() });
}

function sizeAt(values: Float64Array, droppedBits: number): number {
  let size = 0;
  for (let index = 0, last = Number.NaN; index < values.length; index++) {
    const value = nearEdge(values[index]!, droppedBits);
    if (value !== last) size++;
    last = value;
  }
  return size;
}

/** Both samples as one, at the coarser of their grains. */
function joinBuckets(a: Buckets, b: Buckets): Buckets {
  const droppedBits = Math.max(a.droppedBits, b.droppedBits);
  const values = new Float64Array(a.values.length + b.values.length);
  const counts = new Float64Array(values.length);
  let size = 0;
  for (let inA = 0, inB = 0; inA + inB < values.length; ) {
    const fromA = inB === b.values.length || (inA < a.values.length && a.values[inA]! <= b.values[inB]!);
    let value = fromA ? a.values[inA]! : b.values[inB]!;
    if ((fromA ? a : b).droppedBits < droppedBits) value = nearEdge(value, droppedBits);
    if (size === 0 || value !== values[size - 1]) values[size++] = value;
    counts[size - 1]! += fromA ? a.counts[inA++]! : b.counts[inB++]!;
  }
  return { droppedBits, values: values.subarray(0, size), counts: counts.subarray(0, size) };
}

// Buckets as text, about two characters each, which serves in memory, between threads and in a checkpoint alike.
// A bucket is up to three whole numbers: how far the kept bits of its upper word lie above those of the bucket before,
// the kept bits of its lower word if there are any, and its count. A number is written in base 32, lowest digit first:
// its last digit as one of `0` to `O`, and the others as `_` to `~`.

export interface Sketch {
  readonly droppedBits: number;
  readonly size: number;
  readonly text: string;
}

const BASE = 32;
const LAST_DIGIT = '0'.charCodeAt(0);
const OTHER_DIGIT = '_'.charCodeAt(0);
const MOST_DIGITS_A_BUCKET = 7 + 7 + 11;
const SIGN = 1 << 31;

const decoder = new TextDecoder();
let digits = new Uint8Array();

export function pack({ droppedBits, values, counts }: Buckets): Sketch {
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

export function unpack({ droppedBits, size, text }: Sketch): Buckets {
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

/** `count` values of the sample lie from `low` to `high`. `value`, the edge nearer to zero, stands for them. */
export interface Bucket {
  value: number;
  low: number;
  high: number;
  count: number;
}

export const NO_SKETCH: Sketch = { droppedBits: 0, size: 0, text: '' };

const BUCKETS = { inARun: 2 ** 25, most: 2 ** 16, least: 2 ** 8 };

/** How many buckets each sketch may have, at a point of a sweep that has so many numeric outcomes. */
export function roomFor(points: number, numericOutcomes: number): number {
  return Math.min(Math.max(BUCKETS.inARun / (points * numericOutcomes), BUCKETS.least), BUCKETS.most);
}

export function toSketch(buckets: Buckets, room: number): Sketch {
  return pack(fitBuckets(buckets, room));
}

export function fitSketch(sketch: Sketch, room: number): Sketch {
  return fits(sketch.size, sketch.droppedBits, room) ? sketch : toSketch(unpack(sketch), room);
}

/** The result may need `fitSketch`. */
export function mergeSketches(a: Sketch, b: Sketch): Sketch {
  return b.size === 0 ? a : pack(joinBuckets(unpack(a), unpack(b)));
}

/** In rising order. */
export function bucketsOf(sketch: Sketch): Bucket[] {
  const buckets = unpack(sketch);
  return Array.from({ length: sketch.size }, (_, index) => bucketAt(buckets, index));
}

/** For each rank from 1 to the sample's size, the bucket that holds the value of that rank. */
export function bucketsAtRanks(sketch: Sketch, ranks: readonly number[]): Bucket[] {
  const buckets = unpack(sketch);
  return ranks.map((rank) => {
    let index = 0;
    for (let reached = buckets.counts[0]!; reached < rank; reached += buckets.counts[index]!) index++;
    return bucketAt(buckets, index);
  });
}

function bucketAt({ droppedBits, values, counts }: Buckets, index: number): Bucket {
  const value = values[index]!;
  const far = farEdge(value, droppedBits);
  // The bucket of zero reaches to both sides.
  const near = value === 0 ? 0 - far : value;
  return { value, low: Math.min(near, far), high: Math.max(near, far), count: counts[index]! };
}

/** The most by which a value may exceed the one that stands for it, as a share of that one. */
export function coarseness({ droppedBits }: Sketch): number {
  return farEdge(2, droppedBits) / nearEdge(2, droppedBits) - 1;
}
