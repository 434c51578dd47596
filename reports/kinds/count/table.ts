import type { CountDocument } from '../../../sim/engines/poker/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

export function countTable({ params, counts, total }: CountDocument): Table {
  const records = Object.entries(counts).map(([category, count]) => {
    return { ...params, category, count, total, probability: count / total };
  });
  return tableOf(records, ['cards', 'wild', 'jokers', 'deck', 'category', 'count', 'total', 'probability']);
}
