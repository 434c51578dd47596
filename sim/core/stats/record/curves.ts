import { compile, readFields } from '../../compile.ts';
import { quote, RunError } from '../../input/errors.ts';
import {
  DENSE_STEPS,
  type Observation,
  PLAYING,
  SAMPLED_STEPS,
  slotOf,
  stepAfter,
  type Timeline,
} from '../../model/timeline.ts';
import { toDyadic } from '../summary/dyadic.ts';
import { addMoments, type Curve, checkCurveCount, type Moments, type Series } from '../summary/series.ts';
import { ExactSums } from './exact-sums.ts';
import { isGroup } from './flat-outcome.ts';

// Squares of 16-bit whole numbers add up exactly in a double for this long.
const MOST_PLAIN_SQUARES = 2 ** 52;
const MOST_MAGNITUDE = 1e150;
const MOST_DEPTH = 8;
const COUNT = 0;
const SUM = 1;
const SQUARES = 2;
const TERMS = 3;
const FIRST_SLOTS = 64;
const NOTHING: Observation = {};
const RECORDS_BEFORE_TABLE = 500;
const MOST_TABLE_NAMES = 16;
const MOST_IN_TABLE = 2 ** 21;

/** One observed value at one step of one trial. */
export interface CurveSink {
  readonly name: string;
  add(slot: number, value: number, isBoolean: boolean): void;
  /** As `add` of one boolean at each slot from `from` up to `to`. */
  addStretch?(from: number, to: number, value: number): void;
}

const NO_SLOT = -1;

const [ABSENT, NUMBER, BOOLEAN] = [0, 1, 2];

/** Holds one curve's values until the trial ends, if it may record a step again. */
class Track<Sink extends CurveSink> {
  readonly name: string;
  readonly sink: Sink;
  readonly #held: { values: Float64Array; kinds: Uint8Array } | undefined;

  constructor(sink: Sink, mayRepeat: boolean) {
    this.name = sink.name;
    this.sink = sink;
    const { length } = SAMPLED_STEPS;
    if (mayRepeat) this.#held = { values: new Float64Array(length), kinds: new Uint8Array(length) };
  }

  set(slot: number, value: number, isBoolean: boolean): void {
    if (this.#held === undefined) this.sink.add(slot, value, isBoolean);
    else {
      this.#held.values[slot] = value;
      this.#held.kinds[slot] = isBoolean ? BOOLEAN : NUMBER;
    }
  }

  flush(lastSlot: number): void {
    if (!this.#held) return;
    const { values, kinds } = this.#held;
    for (let slot = 0; slot <= lastSlot; slot++) {
      if (kinds[slot] !== ABSENT) this.sink.add(slot, values[slot]!, kinds[slot] === BOOLEAN);
      kinds[slot] = ABSENT;
    }
  }
}

/** The sums of observations of one shape. A row is a step: a count, then a sum and a sum of squares for each name. */
interface Table {
  names: string[];
  sums: Float64Array;
  /** Adds all of the observation, or else nothing, and says which. */
  add(sums: Float64Array, step: number, observation: Observation): boolean;
}

/** For the dense steps, and for booleans and 16-bit whole numbers, of which `MOST_IN_TABLE` add up exactly. */
function tableFor(observation = NOTHING): Table | undefined {
  const names = Object.keys(observation);
  const values = Object.values(observation);
  const isSmall = (value: unknown) => typeof value === 'boolean' || (typeof value === 'number' && value % 1 === 0);
  if (names.length > MOST_TABLE_NAMES || names.some((name) => name.includes('.')) || !values.every(isSmall)) return;
  const width = 1 + 2 * names.length;
  const each = (write: (value: string, field: number) => string) =>
    names.map((_, field) => write(`value${field}`, field)).join('\n');
  const isOther = (value: string, field: number) =>
    typeof values[field] === 'boolean'
      ? `typeof ${value} !== 'boolean'`
      : `typeof ${value} !== 'number' || (${value} << 16) >> 16 !== ${value}`;
  const add = compile<Table['add']>(
    'sums, step, seen',
    `const at = step * ${width};
    if (step >= ${DENSE_STEPS} || sums[at] >= ${MOST_IN_TABLE}) return false;
    ${readFields('seen', names, 'return false')}
    ${each((value, field) => `if (${isOther(value, field)}) return false;`)}
    sums[at]++;
    ${each((value, field) => `sums[at + ${1 + 2 * field}] += +${value}; sums[at + ${2 + 2 * field}] += ${value} * ${value};`)}
    return true;`,
  );
  return add && { names, sums: new Float64Array(DENSE_STEPS * width), add };
}

/** Reads observations into one sink for each name. A trial counts once at a step, with the last value that it gave. */
export class Curves<Sink extends CurveSink> implements Timeline {
  readonly tracks: Track<Sink>[] = [];
  readonly #byName = new Map<string, Track<Sink>>();
  // Observations nearly always name their values in the same order, which spares a look-up.
  readonly #byPosition: Track<Sink>[] = [];
  readonly #createSink: (name: string) => Sink;
  readonly #mayRepeat: boolean;
  // A trial is playing for long stretches, so each is entered only once it is over. One runs from `#since` to `#slot`.
  #playingSink: Sink | undefined;
  #isPlaying = true;
  #since = 0;
  #slot = NO_SLOT;

  #table: Table | undefined;
  #untilTable: number;

  /** A game records each step once and in order, so its values need not wait. They may then be in `summarise` alone. */
  constructor(createSink: (name: string) => Sink, mayRepeat = true) {
    this.#mayRepeat = mayRepeat;
    this.#untilTable = mayRepeat ? 0 : RECORDS_BEFORE_TABLE;
    this.#createSink = createSink;
  }

  record(step: number, observation: Observation | undefined, playing: boolean): number {
    const table = this.#table;
    const isNext = step === this.#slot + 1 && playing === this.#isPlaying;
    if (table === undefined || !isNext || !table.add(table.sums, step, observation ?? NOTHING))
      return this.#recordAny(step, observation, playing);
    this.#slot = step;
    return step + 1;
  }

  #recordAny(step: number, observation: Observation | undefined, playing: boolean): number {
    const slot = slotOf(step);
    if (slot < 0) throw new RunError(`timeline.record takes step 0 and then the step that it returned, not ${step}`);
    if (slot < this.#slot) throw wentBack(this.#slot, slot);
    this.#playingSink ??= this.#open(PLAYING).sink;
    if (!!playing !== this.#isPlaying) this.#endStretch(slot);
    this.#slot = slot;
    let position = 0;
    for (const name in observation) {
      const value = observation[name];
      if (typeof value === 'number' || typeof value === 'boolean') {
        let track = this.#byPosition[position];
        if (track === undefined || track.name !== name) track = this.#byPosition[position] = this.#named(name);
        track.set(slot, +value, typeof value === 'boolean');
        position++;
      } else if (isGroup(value)) {
        this.#recordGroup(slot, value, `${name}.`, 1);
      }
    }
    if (this.#untilTable > 0 && --this.#untilTable === 0 && this.#playingSink instanceof CurveSums)
      this.#table = tableFor(observation);
    return stepAfter(slot);
  }

  summarise(this: Curves<CurveSums>): Series | undefined {
    const { names = [], sums = [] } = this.#table ?? {};
    const width = 1 + 2 * names.length;
    for (let at = 0; at < sums.length; at += width) {
      for (const [field, name] of sums[at] ? names.entries() : []) {
        this.#named(name).sink.addSums(at / width, sums[at]!, sums[at + 1 + 2 * field]!, sums[at + 2 + 2 * field]!);
      }
    }
    return this.tracks.length > 0 ? new Map(this.tracks.map(({ name, sink }) => [name, sink.summarise()])) : undefined;
  }

  /** Call after each trial. */
  endTrial(): void {
    if (this.#slot !== NO_SLOT) this.#endRecordedTrial();
  }

  #endRecordedTrial(): void {
    this.#endStretch(this.#slot + 1);
    // The first track is that of playing, which holds nothing.
    for (let index = 1; index < this.tracks.length; index++) this.tracks[index]!.flush(this.#slot);
    this.#isPlaying = true;
    this.#since = 0;
    this.#slot = NO_SLOT;
  }

  /** At the steps that a trial leaves out, it is playing or not as it last said. */
  #endStretch(next: number): void {
    const sink = this.#playingSink!;
    const value = this.#isPlaying ? 1 : 0;
    if (sink.addStretch) sink.addStretch(this.#since, next, value);
    else for (let slot = this.#since; slot < next; slot++) sink.add(slot, value, true);
    this.#isPlaying = !this.#isPlaying;
    this.#since = next;
  }

  #recordGroup(slot: number, group: Observation, prefix: string, depth: number): void {
    if (depth > MOST_DEPTH)
      throw new RunError(`the observed ${quote(prefix.slice(0, -1))} nests over ${MOST_DEPTH} deep`);
    for (const [key, value] of Object.entries(group)) {
      if (isGroup(value)) this.#recordGroup(slot, value, `${prefix}${key}.`, depth + 1);
      else if (typeof value === 'number' || typeof value === 'boolean') {
        this.#named(prefix + key).set(slot, +value, typeof value === 'boolean');
      }
    }
  }

  #named(name: string): Track<Sink> {
    if (name === PLAYING)
      throw new RunError(`an observed value cannot be named "${PLAYING}": that is the survival curve`);
    return this.#byName.get(name) ?? this.#open(name);
  }

  #open(name: string): Track<Sink> {
    // One observation can give a dotted name twice: as a key, and by nesting.
    const track = new Track(this.#createSink(name), this.#mayRepeat || name.includes('.'));
    this.#byName.set(name, track);
    checkCurveCount(name, this.tracks.push(track));
    return track;
  }
}

function wentBack(from: number, to: number): RunError {
  const steps = `from step ${SAMPLED_STEPS[from]} to ${SAMPLED_STEPS[to]}`;
  return new RunError(`timeline.record went back ${steps}. Count steps through the whole trial`);
}

export function checkObserved(name: string, slot: number, value: number): void {
  if (Math.abs(value) <= MOST_MAGNITUDE) return;
  const problem = `the observed value ${quote(name)} is ${value} at step ${SAMPLED_STEPS[slot]}`;
  throw new RunError(`${problem}; give a number within ±1e150, or null for none`);
}

/** The exact sums of one curve over one chunk. Small whole numbers, the usual kind, are added as plain doubles. */
export class CurveSums implements CurveSink {
  readonly name: string;
  #isShare = true;
  #length = 0;
  #plain = new Float64Array(TERMS * FIRST_SLOTS);
  /** For each slot, how many more stretches of 0, and of 1, begin there than end. */
  readonly #edges: number[] = [];
  readonly #others: (ExactSums | undefined)[] = [];

  constructor(name: string) {
    this.name = name;
  }

  add(slot: number, value: number, isBoolean: boolean): void {
    if (slot >= this.#length) this.#reach(slot);
    if (!isBoolean) this.#isShare = false;
    const plain = this.#plain;
    const at = TERMS * slot;
    plain[at + COUNT]!++;
    if ((value << 16) >> 16 === value && plain[at + SQUARES]! < MOST_PLAIN_SQUARES) {
      plain[at + SUM]! += value;
      plain[at + SQUARES]! += value * value;
    } else this.#addOther(slot, value);
  }

  addStretch(from: number, to: number, value: number): void {
    const edges = this.#edges;
    while (edges.length < 2 * to + 2) edges.push(0);
    edges[2 * from + value]!++;
    edges[2 * to + value]!--;
  }

  addSums(slot: number, count: number, sum: number, squares: number): void {
    if (slot >= this.#length) this.#reach(slot);
    this.#plain[TERMS * slot + COUNT]! += count;
    this.#plain[TERMS * slot + SUM]! += sum;
    this.#plain[TERMS * slot + SQUARES]! += squares;
  }

  #addOther(slot: number, value: number): void {
    checkObserved(this.name, slot, value);
    this.#others[slot] ??= new ExactSums();
    this.#others[slot].add(value);
  }

  summarise(): Curve {
    for (let slot = 0, zeros = 0, ones = 0; 2 * slot + 2 < this.#edges.length; slot++) {
      zeros += this.#edges[2 * slot]!;
      ones += this.#edges[2 * slot + 1]!;
      this.addSums(slot, zeros + ones, ones, ones);
    }
    const slots = Array.from({ length: this.#length }, (_, slot): Moments => {
      const [n = 0, sum = 0, squares = 0] = this.#plain.subarray(TERMS * slot, TERMS * (slot + 1));
      const plain = { n, sum: toDyadic(sum), sumOfSquares: toDyadic(squares) };
      const others = this.#others[slot]?.totals();
      return others ? addMoments(plain, { n: 0, ...others }) : plain;
    });
    return { isShare: this.#isShare, slots };
  }

  #reach(slot: number): void {
    this.#length = slot + 1;
    if (TERMS * slot < this.#plain.length) return;
    const larger = new Float64Array(2 * TERMS * slot);
    larger.set(this.#plain);
    this.#plain = larger;
  }
}
