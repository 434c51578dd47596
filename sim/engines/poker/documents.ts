import { z } from 'zod';
import { documentSchema } from '../../core/documents/envelope.ts';
import type { CategoryShares } from './equity/answer/answer.ts';
import { CATEGORIES } from './evaluate/categories.ts';
import { GAMES } from './variants/games.ts';
import { DECKS } from './variants/rules.ts';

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
  /** The shuffle has randomness of its own, so the seed does not decide its deals. */
  repeatable: z.literal(false).optional(),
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

export const countDocumentSchema = documentSchema('count', {
  params: z.object({ cards: z.number(), wild: z.string(), jokers: z.number(), deck: z.enum(DECKS) }),
  total: z.number().positive(),
  counts: z.record(z.enum(CATEGORIES), z.number().nonnegative()),
  timing: z.object({ wallSeconds: z.number() }),
});

export type CountDocument = z.infer<typeof countDocumentSchema>;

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
