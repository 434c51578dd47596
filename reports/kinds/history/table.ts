import type { HistoryDocument } from '../../../bench/gate/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';
import { TIMING } from '../bench/table.ts';

export function historyTable({ runs }: HistoryDocument): Table {
  const records = runs.flatMap(({ commit, dirty, cases, environment }, run) =>
    cases.map(({ name, unit, timing }) => ({ run, commit, dirty, ...environment, case: name, unit, ...timing })),
  );
  return tableOf(records, ['run', 'date', 'commit', 'dirty', 'cpu', 'node', 'case', 'unit', ...TIMING]);
}
