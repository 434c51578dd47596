// The tour has no report of its own: it is shown as the results that it holds.
import { z } from 'zod';
import { propsDocumentSchema } from '../../props/document.ts';
import { documentSchema } from '../../sim/core/documents/envelope.ts';
import { runDocumentSchema } from '../../sim/core/documents/run.ts';

export const demoDocumentSchema = documentSchema('demo', {
  runs: z.array(runDocumentSchema).min(1).describe('The runs of the tour, in order'),
  proof: propsDocumentSchema.optional().describe('The proof of a small game'),
  search: propsDocumentSchema.optional().describe('The search for a bug, with which it ends'),
});

export type DemoDocument = z.infer<typeof demoDocumentSchema>;
