import { quote, RunError } from '../../input/errors.ts';
import type { Outcome } from '../../model/model.ts';
import { NO_SKETCH, roomFor, toSketch } from '../summary/sketch.ts';
import {
  changedType,
  checkDistinct,
  checkOutcomeCount,
  MOST_DISTINCT,
  noteOccurrence,
  type Occurrences,
  type OutcomeSummary,
} from '../summary/summary.ts';
import { BucketCounter } from './bucket-counter.ts';
import { ExactSums } from './exact-sums.ts';
import { flatOutcome, isGroup } from './flat-outcome.ts';

// Most outcomes are booleans or small whole numbers. Those are only counted, and summed once at the end.
const SMALL_VALUES = 256;
const MOST_EARLY_LABELS = 4;
// So that a variance still fits a double.
const MOST_MAGNITUDE = 1e150;

/** Gathers the values of one outcome over one chunk, in trial order. */
export class Column {
  readonly name: string;
  #type: NonNullable<OutcomeSummary>['type'] | undefined;
  #takesNumbers = false;
  #takesBooleans = false;
  #takesStrings = false;
  #n = 0;
  #min = Number.POSITIVE_INFINITY;
  #max = Number.NEGATIVE_INFINITY;
  #minTrial = 0;
  #maxTrial = 0;
  readonly smallCounts = new Uint32Array(SMALL_VALUES);
  readonly #sums = new ExactSums();
  readonly #buckets: BucketCounter | undefined;
  readonly #labels = new Map<string, Occurrences>();
  readonly #earlyLabels: string[] = [];
  readonly #earlyOccurrences: Occurrences[] = [];

  /** With no `room` for buckets, numbers get no sketch. */
  constructor(name: string, room?: number) {
    this.name = name;
    this.#buckets = room === undefined ? undefined : new BucketCounter(room);
  }

  get isNumeric(): boolean {
    return this.#takesNumbers;
  }

  add(value: unknown, trial: number): void {
    if (!this.addUsual(value, trial)) this.addRepeated(value, 1, trial);
  }

  /** As `add`, in the source of a compiled loop over `trial`. It counts a small value that has been met before by itself. */
  sourceToAdd(column: string, value: string): string {
    const add = `${column}.add(${value}, trial);`;
    if (this.#takesStrings)
      return `if (typeof ${value} === 'string') ${column}.addString(${value}, trial); else ${add}`;
    if (!this.#takesNumbers && !this.#takesBooleans) return add;
    const isSmall = this.#takesNumbers ? ` && (${value} & ${SMALL_VALUES - 1}) === ${value}` : '';
    const count = `${column}.smallCounts[${this.#takesNumbers ? `${value} | 0` : `+(${value} === true)`}]`;
    return `if (typeof ${value} === '${this.#type}'${isSmall} && ${count} > 0) ${count}++; else ${add}`;
  }

  /** Takes null, or a value of the type that the column has had so far, and says whether it did. Short, so that it is inlined. */
  addUsual(value: unknown, trial: number): boolean {
    if (typeof value === 'number' && this.#takesNumbers) {
      if ((value & (SMALL_VALUES - 1)) === value) this.#addSmall(value | 0, trial);
      else this.#addNumber(value, 1, trial);
    } else if (typeof value === 'boolean' && this.#takesBooleans) {
      this.#addSmall(+(value === true), trial);
    } else if (typeof value === 'string' && this.#takesStrings) {
      this.addString(value, trial);
    } else {
      return value === null || value === undefined;
    }
    return true;
  }

  addRepeated(value: unknown, times: number, trial: number): void {
    if (value === null || value === undefined) return;
    const type = typeOfOutcome(this.name, value);
    this.#type ??= type;
    if (type !== this.#type) throw changedType(this.name, this.#type, type);
    this.#takesNumbers = type === 'number';
    this.#takesBooleans = type === 'boolean';
    this.#takesStrings = type === 'string';
    if (type === 'number' || type === 'boolean') {
      this.#addNumber(Number(value), times, trial);
    } else {
      this.#n += times;
      for (const label of type === 'list' ? (value as string[]) : [value as string])
        this.#addLabel(label, times, trial);
    }
  }

  /** `room` may be less than it was at first, now that the other outcomes are known. */
  summarise(room: number): OutcomeSummary {
    const type = this.#type;
    if (type === undefined) return null;
    if (type === 'string' || type === 'list') return { type, n: this.#n, labels: this.#labels };
    for (let value = 0; value < SMALL_VALUES && value <= this.#max; value++) {
      if (this.smallCounts[value]! > 0) this.#addNumber(value, this.smallCounts[value]!, 0);
    }
    const extremes = { min: this.#min, max: this.#max, minTrial: this.#minTrial, maxTrial: this.#maxTrial };
    const sketch = this.#buckets ? toSketch(this.#buckets.buckets(), room) : NO_SKETCH;
    return { type, n: this.#n, ...this.#sums.totals(), ...extremes, sketch };
  }

  addString(value: string, trial: number): void {
    this.#n++;
    // Most string outcomes have a few values, which comparing finds sooner than hashing.
    const early = this.#earlyLabels;
    for (let index = 0; index < early.length; index++) {
      if (early[index] !== value) continue;
      this.#earlyOccurrences[index]!.count++;
      return;
    }
    this.#addLateString(value, trial);
  }

  #addLateString(value: string, trial: number): void {
    this.#addLabel(value, 1, trial);
    if (this.#earlyLabels.length === MOST_EARLY_LABELS) return;
    this.#earlyLabels.push(value);
    this.#earlyOccurrences.push(this.#labels.get(value)!);
  }

  #addSmall(value: number, trial: number): void {
    if (this.smallCounts[value]!++ === 0) this.#noteExtremes(value, trial);
  }

  #addNumber(value: number, times: number, trial: number): void {
    checkMagnitude(this.name, value);
    this.#n += times;
    if (times === 1) this.#sums.add(value);
    else this.#sums.addRepeated(value, times);
    this.#buckets?.add(value, times);
    // Adding 0 turns -0 into 0.
    if (value < this.#min || value > this.#max) this.#noteExtremes(value + 0, trial);
  }

  #noteExtremes(value: number, trial: number): void {
    if (value < this.#min) {
      this.#min = value;
      this.#minTrial = trial;
    }
    if (value > this.#max) {
      this.#max = value;
      this.#maxTrial = trial;
    }
  }

  #addLabel(label: string, times: number, trial: number): void {
    noteOccurrence(this.#labels, label, times, trial);
    if (this.#labels.size > MOST_DISTINCT.string)
      checkDistinct(this.name, this.#type as 'string' | 'list', this.#labels.size);
  }
}

export function checkMagnitude(name: string, value: number): void {
  if (Math.abs(value) <= MOST_MAGNITUDE) return;
  throw new RunError(`outcome ${quote(name)} is ${value}; return a number within ±1e150, or null for none`);
}

export function typeOfOutcome(name: string, value: unknown): NonNullable<OutcomeSummary>['type'] {
  const type = typeof value;
  if (type === 'number' || type === 'boolean' || type === 'string') return type;
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return 'list';
  throw new RunError(`outcome ${quote(name)} must be a number, a boolean, a string, a list of strings or null`);
}

/** The columns of one point over one chunk, in order of first appearance. */
export class Columns {
  readonly #byName = new Map<string, Column>();
  // Trials nearly always name their outcomes in the same order, which spares a look-up.
  readonly #byPosition: Column[] = [];
  readonly #points: number | undefined;

  /** Sketches share their room among the `points` of the run. Without that number there are none. */
  constructor(points?: number) {
    this.#points = points;
  }

  addOutcome(outcome: Outcome, trial: number): void {
    const columns = this.#byPosition;
    let position = 0;
    for (const name in outcome) {
      const column = columns[position];
      const isUsual = column !== undefined && column.name === name && column.addUsual(outcome[name], trial);
      if (!isUsual && this.#addUnusual(outcome, name, position, trial) === 'all') return;
      position++;
    }
  }

  /** Adds this outcome, or if it is a group, all from it on. */
  #addUnusual(outcome: Outcome, name: string, position: number, trial: number): 'one' | 'all' {
    const value = outcome[name];
    if (isGroup(value)) {
      this.#addRest(outcome, name, trial);
      return 'all';
    }
    if (this.#byPosition[position]?.name !== name) this.#byPosition[position] = this.named(name);
    this.#byPosition[position]!.add(value, trial);
    return 'one';
  }

  /** Adds the outcomes from the first group on. Those before it are added already. */
  #addRest(outcome: Outcome, firstGroup: string, trial: number): void {
    const keys = Object.keys(outcome);
    const added = keys.slice(0, keys.indexOf(firstGroup));
    const flat = flatOutcome(outcome);
    for (const name in flat) if (!added.includes(name)) this.named(name).add(flat[name], trial);
  }

  named(name: string): Column {
    let column = this.#byName.get(name);
    if (!column) {
      column = new Column(name, this.#points && roomFor(this.#points, 1));
      this.#byName.set(name, column);
      checkOutcomeCount(name, this.#byName.size);
    }
    return column;
  }

  summarise(): Map<string, OutcomeSummary> {
    const room = roomFor(this.#points ?? 1, [...this.#byName.values()].filter(({ isNumeric }) => isNumeric).length);
    return new Map([...this.#byName].map(([name, column]) => [name, column.summarise(room)]));
  }
}
