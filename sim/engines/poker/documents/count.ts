import { documentSchema } from '../../../core/documents/envelope.ts';
import { z } from '../../../core/zod.ts';
import { CATEGORIES } from '../evaluate/categories.ts';
import { DECKS } from '../variants/rules.ts';

export const countDocumentSchema = documentSchema('count', {
  params: z.object({ cards: z.number(), wild: z.string(), jokers: z.number(), deck: z.enum(DECKS) }),
  total: z.number().positive(),
  counts: z.record(z.enum(CATEGORIES), z.number().nonnegative()),
  timing: z.object({ wallSeconds: z.number() }),
});

export type CountDocument = z.infer<typeof countDocumentSchema>;
