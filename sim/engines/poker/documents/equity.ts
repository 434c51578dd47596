import { documentSchema } from '../../../core/documents/envelope.ts';
import { z } from '../../../core/zod.ts';
import type { CategoryShares } from '../equity/answer/shares.ts';
import { GAMES } from '../variants/games.ts';
import { DECKS } from '../variants/rules.ts';

const share = z.number().min(0).max(1);

const shares = z.record(z.string(), share);

const partsSchema = z.array(
  z.object({
    cards: z.string(),
    equity: share,
    low: share,
    high: share,
    probability: share.describe("How likely these cards are, given the other players' ranges"),
  }),
);

const playerSchema = z.object({
  range: z.string(),
  combos: z.number().describe('The hands that the range names'),
  liveCombos: z.number().describe('Those that the board, the dead cards and the known hands leave possible'),
  equity: share.describe('The share of the pot, with ties split'),
  low: share,
  high: share,
  win: share.describe('How often the player takes the whole pot'),
  tie: share.describe('How often the player splits it'),
  scoop: share.optional().describe('Hi-lo only, like the next four: the same as win'),
  winsHigh: share.optional().describe('How often the player wins or shares the high'),
  winsLow: share.optional().describe('How often the player wins or shares the low'),
  quartered: share.optional().describe('How often the player gets exactly a quarter of the pot'),
  lowCategories: shares.optional().describe('How often the player ends with each low, or with none'),
  categories: shares.describe('How often the player ends in each category') as z.ZodType as z.ZodType<CategoryShares>,
  hands: partsSchema.optional().describe('With by: each of the hands, or each next card of the board'),
  grid: partsSchema.optional().describe("With by hand, in hold'em: each class of hands, such as AKs"),
});

export const equityDocumentSchema = documentSchema('equity', {
  params: z.object({
    board: z.string(),
    dead: z.string(),
    game: z.enum(GAMES),
    deck: z.enum(DECKS),
    wild: z.string(),
    jokers: z.number(),
  }),
  method: z.enum(['exact', 'sampled']),
  by: z.enum(['hand', 'card']).optional(),
  trials: z.number().optional().describe('Sampled only, like the seed, the confidence and the model version'),
  seed: z.string().optional(),
  confidence: z.number().optional(),
  modelVersion: z.string().optional(),
  partial: z.literal(true).optional().describe('The sampling was stopped early'),
  players: z.array(playerSchema).min(2),
  timing: z.object({ wallSeconds: z.number(), workers: z.number(), trialsPerSecond: z.number().optional() }),
});

export type EquityDocument = z.infer<typeof equityDocumentSchema>;
