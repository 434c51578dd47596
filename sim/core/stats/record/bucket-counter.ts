import { type Buckets, fitBuckets, fits, lowerMask, upperMask } from '../summary/sketch.ts';

const FIRST_SLOT_BITS = 2;
// A table is laid out less than a quarter full, and anew once it is half full.
const SPARE_SLOT_BITS = 3;
const GOLDEN_RATIO = 0x9e37_79b1 | 0;

const bits = new DataView(new ArrayBuffer(8));

/** Counts values into buckets: a hash table on the two words of a double, since a Map allocates for every fraction. */
export class BucketCounter {
  readonly #room: number;
  #droppedBits = 0;
  #size = 0;
  #slotBits = FIRST_SLOT_BITS;
  #words = new Int32Array(2 << FIRST_SLOT_BITS);
  /** 0 in a free slot. */
  #counts = new Float64Array(1 << FIRST_SLOT_BITS);

  constructor(room: number) {
    this.#room = room;
  }

  add(value: number, times: number): void {
    bits.setFloat64(0, value);
    const upper = bits.getInt32(0) & upperMask(this.#droppedBits);
    const lower = bits.getInt32(4) & lowerMask(this.#droppedBits);
    const isZero = ((upper << 1) | lower) === 0;
    this.#count(isZero ? 0 : upper, lower, times);
    if (this.#size > this.#counts.length >> 1) this.#makeRoom();
  }

  /** They may not fit the room yet: bits are dropped only when the table is full. */
  buckets(): Buckets {
    const values = new Float64Array(this.#size);
    for (let slot = 0, index = 0; index < values.length; slot++) {
      if (this.#counts[slot] === 0) continue;
      bits.setInt32(0, this.#words[2 * slot]!);
      bits.setInt32(4, this.#words[2 * slot + 1]!);
      values[index++] = bits.getFloat64(0);
    }
    values.sort();
    const counts = new Float64Array(values.length);
    for (let index = 0; index < values.length; index++) {
      bits.setFloat64(0, values[index]!);
      counts[index] = this.#counts[this.#find(bits.getInt32(0), bits.getInt32(4))]!;
    }
    return { droppedBits: this.#droppedBits, values, counts };
  }

  #count(upper: number, lower: number, times: number): void {
    const slot = this.#find(upper, lower);
    if (this.#counts[slot] === 0) {
      this.#words[2 * slot] = upper;
      this.#words[2 * slot + 1] = lower;
      this.#size++;
    }
    this.#counts[slot]! += times;
  }

  #find(upper: number, lower: number): number {
    const words = this.#words;
    const counts = this.#counts;
    const mixed = Math.imul(upper ^ Math.imul(lower, GOLDEN_RATIO), GOLDEN_RATIO);
    let slot = Math.imul(mixed ^ (mixed >>> 15), GOLDEN_RATIO) >>> (32 - this.#slotBits);
    while ((words[2 * slot] !== upper || words[2 * slot + 1] !== lower) && counts[slot] !== 0) {
      slot = (slot + 1) & (counts.length - 1);
    }
    return slot;
  }

  #makeRoom(): void {
    if (fits(this.#size, this.#droppedBits, this.#room)) {
      const [words, counts] = [this.#words, this.#counts];
      this.#layOut(this.#size);
      for (let slot = 0; slot < counts.length; slot++) {
        if (counts[slot] !== 0) this.#count(words[2 * slot]!, words[2 * slot + 1]!, counts[slot]!);
      }
    } else {
      const { droppedBits, values, counts } = fitBuckets(this.buckets(), this.#room);
      this.#droppedBits = droppedBits;
      this.#layOut(values.length);
      for (let index = 0; index < values.length; index++) this.add(values[index]!, counts[index]!);
    }
  }

  #layOut(size: number): void {
    this.#size = 0;
    this.#slotBits = 31 - Math.clz32(size) + SPARE_SLOT_BITS;
    this.#words = new Int32Array(2 << this.#slotBits);
    this.#counts = new Float64Array(1 << this.#slotBits);
  }
}
