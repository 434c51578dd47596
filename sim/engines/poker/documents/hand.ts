import { documentSchema } from '../../../core/documents/envelope.ts';
import { z } from '../../../core/zod.ts';
import { CATEGORIES } from '../evaluate/categories.ts';
import { GAMES } from '../variants/games.ts';
import { DECKS } from '../variants/rules.ts';

const cards = z.array(z.string());

const valueSchema = z.object({
  category: z.enum(CATEGORIES),
  description: z.string(),
  best: cards.describe('The five cards that play; a wild card shows what it stands for, as in 2s=8h'),
  strength: z.number().describe('The greater number wins'),
});

const handSchema = z.object({
  cards,
  ...valueSchema.shape,
  low: valueSchema.nullable().optional().describe('Hi-lo only: the low, or null if the hand has none'),
  share: z.number().optional().describe('Hi-lo only: the share of the pot'),
});

export const handDocumentSchema = documentSchema('hand', {
  params: z.object({ game: z.enum(GAMES), deck: z.enum(DECKS), wild: z.string() }),
  file: z.string().optional(),
  rows: z
    .array(
      z.object({
        line: z.number().optional().describe('The line of the file, from 1'),
        board: cards,
        hands: z.array(handSchema).min(1),
        winners: z.array(z.int().nonnegative()).min(1).describe('Indexes into hands, from 0'),
        lowWinners: z
          .array(z.int().nonnegative())
          .optional()
          .describe('Hi-lo only, where winners are those of the high'),
      }),
    )
    .min(1),
});

export type HandDocument = z.infer<typeof handDocumentSchema>;
