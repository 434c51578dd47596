import type { ReplayDocument } from '../../../sim/core/documents/run.ts';
import type { Table } from '../../render/table.ts';

/** A row for each outcome, and for each item of a list. */
export function replayTable({ model, seed, point, trial, outcome }: ReplayDocument): Table {
  return {
    columns: ['model', 'seed', 'point', 'trial', 'outcome', 'value'],
    rows: Object.entries(outcome).flatMap(([name, values]) =>
      [values].flat().map((value) => [model, seed, point, trial, name, value]),
    ),
  };
}
