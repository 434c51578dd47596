import type { AuditDocument } from '../../../sim/engines/poker/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

/** A line for each of the least likely counts of each test. */
export function auditTable({ tests, deals }: AuditDocument): Table {
  const records = tests.flatMap(({ name, biased, pValue, worst }) => {
    const test = { deals, test: name, testBiased: biased, testPValue: pValue };
    return worst.map((cell) => ({ ...test, ...cell, ...cell.bias, bias: cell.bias.mean }));
  });
  const ofCell = ['what', 'observed', 'expected', 'bias', 'low', 'high', 'biased', 'pValue', 'detectable'] as const;
  return tableOf(records, ['deals', 'test', 'testBiased', 'testPValue', ...ofCell]);
}
