import { z } from 'zod';
import { documentSchema } from '../../core/documents/envelope.ts';
import { runDocumentSchema } from '../../core/documents/run.ts';

const estimate = z.object({
  n: z.number().nonnegative(),
  mean: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  doubt: z.string().optional().describe('Why the interval cannot be trusted'),
});

const changeSchema = z.object({
  point: z.string().describe('The swept values that both runs share here, as in `sides=6`; empty without a sweep'),
  metric: z.string(),
  type: z.enum(['number', 'proportion']),
  first: estimate,
  second: estimate,
  difference: estimate.describe('The second minus the first'),
  differs: z.boolean().describe('Whether the interval of the difference excludes zero, and is not in doubt'),
});

export const differenceDocumentSchema = documentSchema('difference', {
  model: z.string(),
  confidence: z.number(),
  independent: z.boolean().describe('False for runs that share a seed; the intervals then allow for any correlation'),
  settings: z
    .array(z.object({ name: z.string(), first: z.string(), second: z.string() }))
    .describe('The parameters in which the runs differ'),
  unmatchedPoints: z.number().describe('Points of a sweep that only one run has'),
  changes: z.array(changeSchema),
  first: runDocumentSchema,
  second: runDocumentSchema,
});

export type Change = z.infer<typeof changeSchema>;
export type DifferenceDocument = z.infer<typeof differenceDocumentSchema>;
