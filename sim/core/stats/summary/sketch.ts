// A sample's distribution in bounded memory: exact while it has few distinct values, fine while it is narrow, and as
// coarse as its room demands when it is wide. Any split of a sample, merged in any order, gives the same sketch.
import { type Buckets, farEdge, fitBuckets, fits, joinBuckets, nearEdge } from './buckets.ts';
import { type PackedBuckets, pack, unpack } from './packed-buckets.ts';

export type Sketch = PackedBuckets;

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
