import type { DifferenceDocument } from '../../../sim/jobs/compare/document.ts';
import { type Table, tableOf } from '../../render/table.ts';

export function differenceTable({ model, changes, confidence }: DifferenceDocument): Table {
  const records = changes.map(({ first, second, difference, ...change }) => ({
    ...change,
    model,
    first: first.mean,
    second: second.mean,
    difference: difference.mean,
    low: difference.low,
    high: difference.high,
    doubt: difference.doubt,
    confidence,
  }));
  return tableOf(records, [
    'model',
    'point',
    'metric',
    'type',
    'first',
    'second',
    'difference',
    'low',
    'high',
    'differs',
    'confidence',
    ...(records.some(({ doubt }) => doubt) ? (['doubt'] as const) : []),
  ]);
}
