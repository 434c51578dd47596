import { ALGORITHMS, SEARCH_STATUSES } from '../path/search.ts';
import { z } from '../zod.ts';
import { documentSchema } from './envelope.ts';

const count = z.int().nonnegative();
const cell = z.object({ x: count, y: count });

const querySchema = z.object({
  from: cell,
  to: cell,
  status: z.enum(SEARCH_STATUSES),
  cost: z.number().nullable().describe('The length of the path; null when there is none'),
  iterations: count.describe('Nodes expanded'),
  path: z.array(cell).optional().describe('Every cell of the path; left out for a scenario file'),
  line: count.optional().describe('Its line in the scenario file'),
  expected: z.number().optional().describe('The length that the scenario file records'),
  matches: z.boolean().optional(),
});

export const pathDocumentSchema = documentSchema('path', {
  map: z.object({
    file: z.string(),
    width: count,
    height: count,
    rows: z.array(z.string()).optional().describe('The map as # and ., when it is small enough to draw'),
  }),
  scenarioFile: z.string().optional(),
  params: z.object({
    algorithm: z.enum(ALGORITHMS),
    maxIterations: count.nullable(),
    bodySize: count,
    partial: z.boolean(),
  }),
  queries: z.array(querySchema).min(1),
  mismatches: count.describe('How many answers differ from the scenario file'),
  timing: z.object({ searchSeconds: z.number().describe('All the searches, and the preprocessing of the map') }),
});

export type PathQuery = z.infer<typeof querySchema>;
export type PathDocument = z.infer<typeof pathDocumentSchema>;
