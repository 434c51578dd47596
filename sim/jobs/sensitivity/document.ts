import { z } from 'zod';
import { documentSchema } from '../../core/documents/envelope.ts';
import { studyFields } from '../vary/document.ts';

/** Ends the doubt of a study whose variance lies mostly in values that it hardly saw. */
export const ANY_MAY_MATTER = 'so any parameter may matter; use more trials';

const effectSchema = z.object({
  parameter: z.string(),
  alone: z.number().describe("The share of the metric's variance that it explains by itself"),
  total: z.number().describe('The same, with what it does together with other parameters'),
  low: z.number().describe('Of `total`'),
  high: z.number(),
  aloneLow: z.number(),
  aloneHigh: z.number(),
});

export const sensitivityDocumentSchema = documentSchema('sensitivity', {
  ...studyFields,
  metric: z.string(),
  share: z.boolean().describe('Whether the metric is shown as a percentage'),
  params: z.record(z.string(), z.unknown()).describe('Every parameter, with the varied ones in mid-range'),
  points: z.number().nonnegative(),
  mean: z.number().nullable().describe('Of the metric, over the ranges'),
  variance: z.number().nullable(),
  effects: z.array(effectSchema).describe('The largest total first. Empty if the work ended too soon'),
  chance: z
    .object({ mean: z.number(), low: z.number(), high: z.number() })
    .nullable()
    .describe('The share of the variance that is left when every parameter is held still'),
  doubt: z.string().optional().describe('Why the intervals cannot be trusted'),
});

export type SensitivityDocument = z.infer<typeof sensitivityDocumentSchema>;
