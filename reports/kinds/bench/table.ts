import type { BenchDocument } from '../../../bench/gate/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

export const TIMING = ['unitsPerSecond', 'low', 'high', 'secondsPerCall', 'peakMemoryBytes'] as const;

export function benchTable({ cases, baseline, measure }: BenchDocument): Table {
  if (baseline) return tableOf(baseline.checks, ['case', 'count', 'stored', 'actual']);
  if (measure) {
    const counted = cases.map(({ name, instructions }) => ({
      case: name,
      instructions: instructions?.perCall,
      ...instructions,
    }));
    return tableOf(counted, ['case', 'instructions', 'low', 'high']);
  }
  const records = cases.map(({ name, unit, timing }) => ({ case: name, unit, ...timing }));
  return tableOf(records, ['case', 'unit', ...TIMING]);
}
