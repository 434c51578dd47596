import type { Outcome } from '../../model/model.ts';
import { roomFor } from '../summary/sketch.ts';
import { checkOutcomeCount, type OutcomeSummary } from '../summary/summary.ts';
import { Column } from './column.ts';
import { flatOutcome, isGroup } from './flat-outcome.ts';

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
