import { naturalLog } from './log-exp.ts';
import { beta, binomial, exponential, gamma, lognormal, poisson, sample, triangular } from './shapes.ts';
import { FIRST_FACTOR, SECOND_FACTOR, type StreamKey, streamKey } from './stream-key.ts';

/** The random draws of one trial. */
export interface Random {
  /** 32 uniform bits, from 0 to 2³² - 1. */
  uint32(): number;
  /** Uniform in [0, 1), with 53 bits. */
  float(): number;
  /** An exactly uniform whole number; both ends are included. */
  int(min: number, max: number): number;
  /** True with this probability. */
  chance(probability: number): boolean;
  /** A normal draw; by default with mean 0 and standard deviation 1. */
  normal(mean?: number, standardDeviation?: number): number;
  /** A waiting time with this mean; by default 1. */
  exponential(mean?: number): number;
  /** e to the power of a normal draw with mean `mu` and standard deviation `sigma`; by default 0 and 1. */
  lognormal(mu?: number, sigma?: number): number;
  /** From `min` to `max`, and likeliest at `mode`. */
  triangular(min: number, mode: number, max: number): number;
  /** A positive amount with the mean `shape` × `scale`; by default the scale is 1. */
  gamma(shape: number, scale?: number): number;
  /** A share from 0 to 1, with the mean a / (a + b). */
  beta(a: number, b: number): number;
  /** How many events happen, if this many do on average. */
  poisson(mean: number): number;
  /** How many of these tries succeed. */
  binomial(tries: number, probability: number): number;
  pick<T>(items: ArrayLike<T>): T;
  /** One item, with a probability in proportion to its weight. */
  weightedPick<T>(items: ArrayLike<T>, weights: ArrayLike<number>): T;
  /** A shuffled copy. The argument stays as it is, so that no order leaks from one trial into the next. */
  shuffle<T>(items: Iterable<T>): T[];
  /** So many of the items, drawn without replacement, in the order of drawing. The argument stays as it is. */
  sample<T>(items: Iterable<T>, count: number): T[];
  /**
   * An independent stream that depends on the seed, the trial and `name`, but not on the draws of any other. Taken
   * again in the same trial, it goes on from where it was.
   */
  substream(name: string): Random;
}

const TWO_32 = 0x1_0000_0000;
const TWO_53 = 0x20_0000_0000_0000;
// Up to this span, draw × span is below 2⁵³ and so exact.
const MOST_SCALED_SPAN = 0x20_0000;
/** Substreams are kept from trial to trial, which spares hashing their names, unless there are more than this. */
const MOST_KEPT_SUBSTREAMS = 256;

/** Put before the name of a substream of ours. Its draws are that name's, but a user who takes the name cannot move it. */
export const RESERVED = '\0';

export interface StreamPosition {
  words: [number, number, number, number];
  substreams: [name: string, StreamPosition][];
}

/** xoshiro128++ (Blackman and Vigna), started afresh from a key and an index. */
export class Stream implements Random {
  // Plain fields, since a stream restarts for every trial and each use of an array is checked.
  #key0 = 0;
  #key1 = 0;
  #key2 = 0;
  #key3 = 0;
  #first = 0;
  #second = 0;
  #third = 0;
  #fourth = 0;
  #index = 0;
  #restarts = 0;
  /** The `#restarts` of its parent when it was last taken as a substream. */
  #takenAt = 0;
  #substreams: Map<string, Stream> | undefined;

  constructor(key: StreamKey, index: number) {
    this.#key0 = key[0] | 0;
    this.#key1 = key[1] | 0;
    this.#key2 = key[2] | 0;
    this.#key3 = key[3] | 0;
    this.restart(index);
  }

  get index(): number {
    return this.#index;
  }

  /** Becomes the stream of another index, without allocating. */
  restart(index: number): void {
    // Six times `mix`, written out: V8 inlines only so much into the loop over trials, and the model needs it more.
    // The first two are Feistel rounds, so no two indexes share a state.
    let word = (index | 0) ^ this.#key0;
    word = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
    word = Math.imul(word ^ (word >>> 15), SECOND_FACTOR);
    const left = word ^ (word >>> 16) ^ (index < TWO_32 ? 0 : (index / TWO_32) | 0);
    word = left ^ this.#key1;
    word = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
    word = Math.imul(word ^ (word >>> 15), SECOND_FACTOR);
    const right = word ^ (word >>> 16) ^ index;
    word = right ^ this.#key2;
    word = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
    word = Math.imul(word ^ (word >>> 15), SECOND_FACTOR);
    this.#first = word ^ (word >>> 16);
    word = (left + this.#key3) | 0;
    word = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
    word = Math.imul(word ^ (word >>> 15), SECOND_FACTOR);
    this.#second = word ^ (word >>> 16);
    word = this.#first ^ left ^ this.#key1;
    word = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
    word = Math.imul(word ^ (word >>> 15), SECOND_FACTOR);
    this.#third = word ^ (word >>> 16);
    word = this.#second ^ right ^ this.#key0;
    word = Math.imul(word ^ (word >>> 16), FIRST_FACTOR);
    word = Math.imul(word ^ (word >>> 15), SECOND_FACTOR);
    this.#fourth = word ^ (word >>> 16) || 1;
    this.#index = index;
    this.#restarts++;
    if (this.#substreams !== undefined && this.#substreams.size > MOST_KEPT_SUBSTREAMS) this.#substreams = undefined;
  }

  /** How far it and its substreams have been drawn. */
  position(): StreamPosition {
    const taken = [...(this.#substreams ?? [])].filter(([, stream]) => stream.#takenAt === this.#restarts);
    const substreams: StreamPosition['substreams'] = taken.map(([name, stream]) => [name, stream.position()]);
    return { words: [this.#first, this.#second, this.#third, this.#fourth], substreams };
  }

  /** Goes to a position that it had at this index. */
  moveTo({ words, substreams }: StreamPosition): void {
    this.restart(this.#index);
    [this.#first, this.#second, this.#third, this.#fourth] = words;
    for (const [name, position] of substreams) (this.substream(name) as Stream).moveTo(position);
  }

  uint32(): number {
    return this.next() >>> 0;
  }

  /** Signed, since V8 puts a larger number on the heap wherever a call is not inlined. */
  private next(): number {
    const first = this.#first;
    const second = this.#second;
    const sum = (first + this.#fourth) | 0;
    const third = this.#third ^ first;
    const fourth = this.#fourth ^ second;
    this.#first = first ^ fourth;
    this.#second = second ^ third;
    this.#third = third ^ (second << 9);
    this.#fourth = (fourth << 11) | (fourth >>> 21);
    return (((sum << 7) | (sum >>> 25)) + first) | 0;
  }

  float(): number {
    return ((this.uint32() >>> 5) * 0x400_0000 + (this.uint32() >>> 6)) / TWO_53;
  }

  int(min: number, max: number): number {
    const span = max - min + 1;
    if (!(span >= 1 && span <= MOST_SCALED_SPAN && (min | 0) === min && (max | 0) === max)) {
      return this.#wideInt(min, max);
    }
    // Lemire's method: scale, and draw again in the thin zone that would favour some values.
    for (;;) {
      const draw = this.uint32();
      const fraction = Math.imul(draw, span) >>> 0;
      if (fraction >= span || fraction >= TWO_32 % span) return min + (((draw * span) / TWO_32) | 0);
    }
  }

  #wideInt(min: number, max: number): number {
    const span = max - min + 1;
    if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max) || span < 1 || max - min >= TWO_53) {
      throw new RangeError(`random.int needs whole numbers with min <= max, less than 2^53 apart: got ${min}, ${max}`);
    }
    const fairLimit = TWO_53 - (TWO_53 % span);
    for (;;) {
      const draw = this.float() * TWO_53;
      if (draw < fairLimit) return min + (draw % span);
    }
  }

  chance(probability: number): boolean {
    if (!(probability >= 0 && probability <= 1)) {
      throw new RangeError(`random.chance needs a probability from 0 to 1: got ${probability}`);
    }
    return this.float() < probability;
  }

  normal(mean = 0, standardDeviation = 1): number {
    if (!(standardDeviation >= 0)) {
      throw new RangeError(`random.normal needs a standard deviation of 0 or more: got ${standardDeviation}`);
    }
    // Marsaglia's polar method.
    for (;;) {
      const x = 2 * this.float() - 1;
      const y = 2 * this.float() - 1;
      const square = x * x + y * y;
      if (square > 0 && square < 1) return mean + standardDeviation * x * Math.sqrt((-2 * naturalLog(square)) / square);
    }
  }

  exponential(mean = 1): number {
    return exponential(this, mean);
  }

  lognormal(mu = 0, sigma = 1): number {
    return lognormal(this, mu, sigma);
  }

  triangular(min: number, mode: number, max: number): number {
    return triangular(this, min, mode, max);
  }

  gamma(shape: number, scale = 1): number {
    return gamma(this, shape, scale);
  }

  beta(a: number, b: number): number {
    return beta(this, a, b);
  }

  poisson(mean: number): number {
    return poisson(this, mean);
  }

  binomial(tries: number, probability: number): number {
    return binomial(this, tries, probability);
  }

  pick<T>(items: ArrayLike<T>): T {
    if (!(items.length > 0)) throw new RangeError('random.pick needs a list of at least one item');
    return items[this.int(0, items.length - 1)]!;
  }

  weightedPick<T>(items: ArrayLike<T>, weights: ArrayLike<number>): T {
    let total = 0;
    for (let index = 0; index < weights.length; index++) total += weights[index]! >= 0 ? weights[index]! : Number.NaN;
    if (weights.length !== items.length || !(total > 0 && Number.isFinite(total))) {
      throw new RangeError('random.weightedPick needs one finite weight for each item, none negative and not all zero');
    }
    const target = this.float() * total;
    let index = 0;
    for (let reached = weights[0]!; reached <= target && reached < total; ) reached += weights[++index]!;
    return items[index]!;
  }

  shuffle<T>(items: Iterable<T>): T[] {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.int(0, last);
      const item = shuffled[last]!;
      shuffled[last] = shuffled[other]!;
      shuffled[other] = item;
    }
    return shuffled;
  }

  sample<T>(items: Iterable<T>, count: number): T[] {
    return sample(items, count, (width) => this.int(0, width - 1));
  }

  substream(name: string): Random {
    let stream = this.#substreams?.get(name);
    if (!stream) stream = this.#openSubstream(name);
    else if (stream.#takenAt !== this.#restarts) stream.restart(this.#index);
    stream.#takenAt = this.#restarts;
    return stream;
  }

  #openSubstream(name: string): Stream {
    if (typeof name !== 'string') throw new TypeError(`random.substream needs a name that is text: got ${name}`);
    const parent: StreamKey = [this.#key0, this.#key1, this.#key2, this.#key3];
    const key = streamKey(name.startsWith(RESERVED) ? name.slice(RESERVED.length) : name, parent);
    const stream = new Stream(key, this.#index);
    this.#substreams ??= new Map();
    this.#substreams.set(name, stream);
    return stream;
  }
}

/** The stream that trial number `trial` of a run with this seed receives. */
export function createRandom(seed: string, trial = 0): Random {
  return new Stream(streamKey(seed), trial);
}
