// What the documents of `tune` and `sensitivity` share.

import { z } from 'zod';
import { runDocumentSchema } from '../../core/documents/run.ts';

const count = z.number().nonnegative();

export const valuesSchema = z.record(z.string(), z.unknown()).describe('The varied parameters, by their dotted names');

const rangeSchema = z.object({
  parameter: z.string(),
  from: z.number(),
  to: z.number(),
  whole: z.boolean(),
  choices: z.array(z.unknown()).optional().describe('The values of a list, which `from` and `to` then number'),
});
export type Range = z.infer<typeof rangeSchema>;

export const breachSchema = z.object({
  invariant: z.string(),
  message: z.string().optional(),
  values: valuesSchema,
  seed: z.string(),
  trial: count,
});
export type Breach = z.infer<typeof breachSchema>;

const studySchema = runDocumentSchema
  .pick({
    model: true,
    modelVersion: true,
    modelFile: true,
    modelSource: true,
    builtIn: true,
    seed: true,
    confidence: true,
    changed: true,
    ambiguous: true,
    folder: true,
    partial: true,
    repeatable: true,
  })
  .extend({
    vary: z.array(rangeSchema).min(1),
    trials: count.describe('All that were spent'),
    violations: z.array(breachSchema).describe('For each invariant that did not hold, the first such trial'),
    timing: runDocumentSchema.shape.timing.pick({ wallSeconds: true, workers: true, resumedTrials: true }),
  });

export const studyFields = studySchema.shape;
export type StudyFields = z.infer<typeof studySchema>;
