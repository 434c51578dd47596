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
export function joinBuckets(a: Buckets, b: Buckets): Buckets {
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
