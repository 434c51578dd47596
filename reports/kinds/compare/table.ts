import type { Comparison } from '../../../bench/gate/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

const JUDGEMENT = ['case', 'verdict', 'ratio', 'low', 'high', 'threshold', 'unit'] as const;
const RATES = ['baseUnitsPerSecond', 'headUnitsPerSecond'] as const;
const COUNTS = ['baseInstructions', 'headInstructions'] as const;
const ALLOCATION = ['baseBytesPerCall', 'headBytesPerCall'] as const;

export function compareTable({ cases, measure }: Comparison): Table {
  const records = cases.map((result) => ({
    ...result,
    ...result.timing,
    ...('instructions' in result && {
      baseInstructions: result.instructions.base,
      headInstructions: result.instructions.head,
    }),
    case: result.name,
    baseBytesPerCall: result.bytesPerCall?.base,
    headBytesPerCall: result.bytesPerCall?.head,
  }));
  return tableOf<Record<string, unknown>>(records, [...JUDGEMENT, ...(measure ? COUNTS : RATES), ...ALLOCATION]);
}
