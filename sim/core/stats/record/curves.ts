import { quote, RunError } from '../../input/errors.ts';
import { type Observation, PLAYING, SAMPLED_STEPS, slotOf, stepAfter, type Timeline } from '../../model/timeline.ts';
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

/** One observed value at one step of one trial. */
export interface CurveSink {
  readonly name: string;
  add(slot: number, value: number, isBoolean: boolean): void;
}

const NO_SLOT = -1;

/** Holds back a trial's latest value of one curve, since it may record that step again. */
class Track<Sink extends CurveSink> {
  readonly name: string;
  readonly sink: Sink;
  slot = NO_SLOT;
  value = 0;
  #isBoolean = false;

  constructor(sink: Sink) {
    this.name = sink.name;
    this.sink = sink;
  }

  set(slot: number, value: number, isBoolean: boolean): void {
    if (slot !== this.slot) this.moveTo(slot);
    this.value = value;
    this.#isBoolean = isBoolean;
  }

  moveTo(slot: number): void {
    if (this.slot !== NO_SLOT) this.sink.add(this.slot, this.value, this.#isBoolean);
    this.slot = slot;
  }
}

/** Reads observations into one sink for each name. A trial counts once at a step, with the last value that it gave. */
export class Curves<Sink extends CurveSink> implements Timeline {
  readonly tracks: Track<Sink>[] = [];
  readonly #byName = new Map<string, Track<Sink>>();
  // Observations nearly always name their values in the same order, which spares a look-up.
  readonly #byPosition: Track<Sink>[] = [];
  readonly #createSink: (name: string) => Sink;
  #playing: Track<Sink> | undefined;

  constructor(createSink: (name: string) => Sink) {
    this.#createSink = createSink;
  }

  record(step: number, observation: Observation | undefined, playing: boolean): number {
    const slot = slotOf(step);
    if (slot < 0) throw new RunError(`timeline.record takes step 0 and then the step that it returned, not ${step}`);
    this.#playing ??= this.#open(PLAYING);
    if (slot !== this.#playing.slot + 1) this.#skipTo(slot, this.#playing);
    this.#playing.set(slot, playing ? 1 : 0, true);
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
    return stepAfter(slot);
  }

  /** Call after each trial. */
  endTrial(): void {
    for (let index = 0; index < this.tracks.length; index++) this.tracks[index]!.moveTo(NO_SLOT);
  }

  /** At the steps that a trial leaves out, it is playing or not as it last said. */
  #skipTo(slot: number, playing: Track<Sink>): void {
    if (slot < playing.slot) {
      const [from, to] = [SAMPLED_STEPS[playing.slot], SAMPLED_STEPS[slot]];
      throw new RunError(`timeline.record went back from step ${from} to ${to}. Count steps through the whole trial`);
    }
    const value = playing.slot === NO_SLOT ? 1 : playing.value;
    for (let skipped = playing.slot + 1; skipped < slot; skipped++) playing.set(skipped, value, true);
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
    const track = new Track(this.#createSink(name));
    this.#byName.set(name, track);
    checkCurveCount(name, this.tracks.push(track));
    return track;
  }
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

  #addOther(slot: number, value: number): void {
    checkObserved(this.name, slot, value);
    this.#others[slot] ??= new ExactSums();
    this.#others[slot].add(value);
  }

  summarise(): Curve {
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

export function summariseCurves({ tracks }: Curves<CurveSums>): Series | undefined {
  return tracks.length > 0 ? new Map(tracks.map(({ name, sink }) => [name, sink.summarise()])) : undefined;
}
