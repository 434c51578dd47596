import { documentSchema } from '../../../core/documents/envelope.ts';
import { z } from '../../../core/zod.ts';
import { DECKS } from '../variants/rules.ts';

const testNameSchema = z.enum([
  'cards',
  'together',
  'positions',
  'neighbours',
  'steps',
  'categories',
  'lastCards',
  'lastPositions',
  'lastSteps',
  'repeats',
]);

// Every p-value and interval allows for the number of tests. A bias is relative: 0.1 is a tenth more often than is fair.
const cellSchema = z.object({
  what: z.string(),
  observed: z.number(),
  expected: z.number(),
  bias: z.object({ mean: z.number(), low: z.number(), high: z.number() }),
  pValue: z.number(),
  biased: z.boolean(),
  /** The least bias that would be caught nine times in ten; null if none would. */
  detectable: z.number().nullable(),
});

const testSchema = z.object({
  name: testNameSchema,
  biased: z.boolean(),
  pValue: z.number(),
  /** How many counts were tested, and how many of them are biased. */
  cells: z.number(),
  biasedCells: z.number(),
  /** The least likely counts, in that order. */
  worst: z.array(cellSchema).min(1),
  fit: z.object({ chiSquare: z.number(), degreesOfFreedom: z.number(), pValue: z.number() }).optional(),
  /** Counts by position, then card; for `lastPositions`, then position in the last deal. */
  grid: z.array(z.array(z.number()).min(1)).min(1).optional(),
});

export const auditDocumentSchema = documentSchema('audit', {
  file: z.string().optional(),
  /** Absent for a log. */
  seed: z.string().optional(),
  params: z.object({ cards: z.number(), ordered: z.boolean(), deck: z.enum(DECKS), jokers: z.number() }),
  /** The names of the deck's cards. */
  names: z.array(z.string()),
  deals: z.number().positive(),
  confidence: z.number(),
  biased: z.boolean(),
  tests: z.array(testSchema).min(1),
  warnings: z.array(z.string()),
  timing: z.object({ wallSeconds: z.number() }),
});

export type AuditDocument = z.infer<typeof auditDocumentSchema>;
export type AuditTest = z.infer<typeof testSchema>;
export type TestName = z.infer<typeof testNameSchema>;
