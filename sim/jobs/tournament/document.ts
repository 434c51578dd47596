import { z } from 'zod';
import { documentSchema } from '../../core/documents/envelope.ts';
import { filmSchema } from '../../core/documents/film.ts';
import { runDocumentSchema } from '../../core/documents/run.ts';

const point = runDocumentSchema.shape.results.element;
const score = point.shape.metrics.valueType.pick({ mean: true, low: true, high: true, doubt: true });
const names = z.array(z.string());
const { format, kind, results, swept, method, convergence, best, presentation, ...ofARun } = runDocumentSchema.shape;

export const tournamentDocumentSchema = documentSchema('tournament', {
  ...ofARun,
  params: point.shape.params,
  bots: names.describe('In the order given'),
  players: z.int().min(1),
  trials: point.shape.trials.describe('The deals, each of which every pairing played in every seating'),
  doubt: z.string().optional().describe('Why no interval can be trusted. No bot or seat is then said to be ahead'),
  cutOff: z.number().describe('The share of the plays that reached maxSteps'),
  ratings: z
    .array(
      z.object({
        bot: z.string(),
        rating: z.number().describe('In Elo points; the bots average 0'),
        ...score.pick({ low: true, high: true }).shape,
        score: score.describe('Its mean over all its matchups'),
        tied: names.describe('The bots whose ratings cannot be told apart from this one'),
      }),
    )
    .describe('Best first'),
  matchups: z.array(
    z.object({
      bots: z.tuple([z.string(), z.string()]),
      score: score.describe("The first bot's share of the wins; a draw is shared"),
      significant: z.boolean().describe('It stays apart from a half when all the matchups must hold together'),
      replay: z.object({ seats: names, film: filmSchema.optional() }).optional().describe('Of deal 0'),
    }),
  ),
  seats: z.array(
    z.object({
      seat: z.int(),
      score,
      significant: z.boolean().describe('It stays apart from an even share when all the seats must hold together'),
    }),
  ),
  cycles: z.array(names).describe('In each, every bot is shown to beat the next, and the last to beat the first'),
  violations: z.array(
    point.shape.violations.element.extend({ seats: names.optional().describe('Those of the play that broke it') }),
  ),
});

export type TournamentDocument = z.infer<typeof tournamentDocumentSchema>;
