import { documentSchema } from '../../../core/documents/envelope.ts';
import { z } from '../../../core/zod.ts';
import { CATEGORIES } from '../evaluate/categories.ts';
import { DECKS } from '../variants/rules.ts';

const moments = { return: z.number(), variance: z.number().nonnegative() };

const rowSchema = z.object({
  name: z.string(),
  pays: z.number(),
  hand: z.enum(CATEGORIES).optional(),
  ranks: z.array(z.string()).optional(),
  kicker: z.array(z.string()).optional(),
  natural: z.boolean().optional(),
  wilds: z.number().optional(),
  combinations: z.number().nonnegative(),
  probability: z.number().nonnegative(),
});

/** `probabilities` go with the document's `rows`. */
const holdSchema = z.object({ cards: z.array(z.string()), ...moments, probabilities: z.array(z.number()) });

export const paytableDocumentSchema = documentSchema('paytable', {
  name: z.string().optional(),
  file: z.string().optional(),
  params: z.object({ cards: z.number(), draw: z.boolean(), wild: z.string(), jokers: z.number(), deck: z.enum(DECKS) }),
  ...moments,
  total: z.number().positive(),
  /** In the table's order; the last is for the hands that match none. */
  rows: z.array(rowSchema).min(1),
  /** The hand that was asked about, and its holds, the best first. */
  hand: z.array(z.string()).optional(),
  holds: z.array(holdSchema).min(2).optional(),
  warnings: z.array(z.string()),
  timing: z.object({ wallSeconds: z.number(), cpuSeconds: z.number() }),
});

export type PaytableDocument = z.infer<typeof paytableDocumentSchema>;
