import { z } from 'zod';
import { documentSchema } from '../../core/documents/envelope.ts';
import { runDocumentSchema } from '../../core/documents/run.ts';
import { studyFields, valuesSchema } from '../vary/document.ts';

const count = z.number().nonnegative();
const estimate = { mean: z.number().nullable(), low: z.number().nullable(), high: z.number().nullable() };
const estimateSchema = z.object({
  ...estimate,
  doubt: z.string().optional(),
  constant: z.literal(true).optional(),
  statistic: z.string().optional(),
  tail: runDocumentSchema.shape.results.element.shape.metrics.valueType.shape.tail,
});

const confirmationSchema = z.object({
  values: valuesSchema,
  seed: z.string().describe('With `trials`, what `run` needs to give this very estimate'),
  trials: count,
  estimate: estimateSchema,
  exact: z.number().optional().describe('The true value, if every path was walked'),
  expectations: z.array(runDocumentSchema.shape.expectations.element.omit({ point: true })),
  warnings: z.array(z.string()),
});

export const tuneDocumentSchema = documentSchema('tune', {
  ...studyFields,
  goal: z.object({
    metric: z.string(),
    aim: z.union([z.number(), z.enum(['max', 'min'])]),
    share: z.boolean().describe('Whether the metric is shown as a percentage'),
    targetError: z.number().nullable().describe('Null if the work ended before one was chosen'),
  }),
  expect: z.array(z.string()),
  ratios: z.record(z.string(), z.tuple([z.string(), z.string()]).readonly()).optional(),
  budget: count,
  status: z.enum(['reached', 'noSolution', 'outOfBudget', 'inconclusive']),
  doubt: z.string().optional().describe('Why it is inconclusive'),
  reason: z.enum(['outOfRange', 'jump', 'constraints']).optional().describe('Why there is no solution'),
  params: z.record(z.string(), z.unknown()).describe('Every parameter at the answer, or else at the nearest setting'),
  values: valuesSchema,
  estimate: estimateSchema.describe('At `params`, from fresh trials. Null if there were none'),
  confirmed: z
    .array(confirmationSchema)
    .describe(
      'The answer on fresh trials. With no solution, the nearest setting and any on the other side of the goal',
    ),
  fits: z
    .object({ from: z.number(), to: z.number(), confirmed: z.literal(true).optional() })
    .optional()
    .describe(
      'With one parameter: the values around the answer that are within the target error. `confirmed`: at both ends, on fresh trials',
    ),
  points: z
    .array(z.object({ values: valuesSchema, trials: count, ...estimate, allowed: z.boolean() }))
    .describe("What the search tried. These estimates share their trials' random draws. `allowed` is by the means"),
  progress: z.array(z.object({ trials: count, ...estimate })).describe('The leading point, as trials were spent'),
});

export type Confirmation = z.infer<typeof confirmationSchema>;
export type TuneDocument = z.infer<typeof tuneDocumentSchema>;
