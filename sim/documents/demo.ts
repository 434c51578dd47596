import { z } from '../zod.ts';
import { documentSchema } from './envelope.ts';
import { runDocumentSchema } from './run.ts';

export const demoDocumentSchema = documentSchema('demo', {
  runs: z.array(runDocumentSchema).min(1).describe('The runs of the tour, in order'),
});

export type DemoDocument = z.infer<typeof demoDocumentSchema>;
