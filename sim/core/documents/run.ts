import { z } from 'zod';
import { documentSchema } from './envelope.ts';
import { presentationSchema } from './presentation.ts';
import { storySchema } from './story.ts';

const count = z.number().nonnegative();
const byName = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);
const estimate = {
  mean: z.number().nullable(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  isExact: z.literal(true).optional().describe('It was worked out and not sampled'),
};

const doubt = z.string().optional().describe('Why the interval cannot be trusted, and what would settle it');

const exact = z.number().optional().describe('The true value, where the model knows it or every path was walked');

const metricSchema = z.object({
  type: z.enum(['number', 'proportion']),
  n: count,
  ...estimate,
  min: z.number().nullable(),
  max: z.number().nullable(),
  sum: z.number(),
  minTrial: count.optional().describe('The first trial with the least value'),
  maxTrial: count.optional().describe('The first trial with the greatest value'),
  standardDeviation: z.number().optional(),
  p50: z.number().optional(),
  p95: z.number().optional(),
  p99: z.number().optional(),
  histogram: z
    .object({ from: z.number(), width: z.number(), counts: z.array(count) })
    .optional()
    .describe('Bin i holds the values from `from + i * width` up to, but not including, the next edge'),
  distribution: z
    .array(z.object({ value: z.number(), probability: z.number() }))
    .optional()
    .describe('Of an exact number with up to 1,000 values'),
  constant: z.literal(true).optional().describe('Every trial gave one value, so the interval has no width'),
  exact,
  doubt,
  tail: z
    .object({
      value: z.number().describe('The furthest that was found'),
      probability: z.number().describe("Of passing the sample's range on that side"),
      mean: z.number().describe('The estimate with such values counted'),
    })
    .optional()
    .describe('Rare values beyond the sample, where they move the mean'),
  bounds: z
    .tuple([z.number().nullable(), z.number().nullable()])
    .optional()
    .describe('The least and the most that the model says it can be; null for no limit'),
  ratio: z
    .tuple([z.string(), z.string()])
    .optional()
    .describe('`mean` is the sum of the first of these outcomes over the sum of the second'),
  statistic: z
    .string()
    .optional()
    .describe('`mean` is this statistic of an outcome: `sd`, or a percentile such as `p95`'),
});

const differenceSchema = z.object({
  paired: z.boolean(),
  n: count,
  ...estimate,
  exact,
  doubt,
  significant: z
    .boolean()
    .optional()
    .describe("It stays apart from zero when all of the run's differences must hold together"),
});

const moveSchema = z.object({
  move: z.string().describe('Its kind'),
  offered: count.describe("The steps of the run's own plays at which it was legal"),
  taken: count,
  effect: differenceSchema
    .pick({ n: true, mean: true, low: true, high: true, doubt: true })
    .describe("The player's payoff when it is forced, minus the payoff when another legal kind is"),
  better: count.describe('In how many of those `n` comparisons it paid more'),
  worse: count,
  significant: z.literal(true).optional().describe('Its effect stays apart from zero when all must hold together'),
  verdict: z.enum(['dominates', 'neverWorthTaking']).optional(),
});

const pointSchema = z.object({
  params: byName(z.unknown()),
  trials: count,
  states: count
    .optional()
    .describe('In an exact run of a game whose equal states were merged, those that its bots reach'),
  counts: byName(byName(count)),
  metrics: byName(metricSchema),
  violations: z.array(
    z.object({
      invariant: z.string(),
      count,
      firstTrial: count,
      message: z.string().optional().describe('What the invariant said of that trial'),
      step: count.optional().describe('In a game, the step of that trial which broke it'),
      probability: z.number().optional().describe('Where paths broke it and not trials, which `count` then counts'),
      draws: z.array(z.string()).optional().describe('Those of the first such path'),
    }),
  ),
  tallies: byName(byName(count)).optional().describe('For each list outcome, how often each item came up'),
  series: byName(z.array(z.object({ step: count, n: count, ...estimate, doubt })))
    .optional()
    .describe(
      'Each observed value over time, among the trials that reached the step. `playing` is the share still going',
    ),
  fit: byName(z.object({ chiSquare: z.number(), degreesOfFreedom: count, pValue: z.number() })).optional(),
  differences: byName(differenceSchema).optional().describe('This point minus the first'),
  moves: z.array(moveSchema).optional().describe('With `--by move`; the greatest effect first'),
  warnings: z.array(z.string()).optional(),
});

/** What a command that repeats the work must know besides the parameters. */
const repeatFields = {
  ambiguous: z.array(z.string()).optional().describe('The parameters whose values `--set` can give only as JSON'),
  folder: z.string().optional().describe('Where the names in `files` start, if not at the working folder'),
};
export const sourceStampSchema = z
  .object({ hash: z.string(), compiler: z.string() })
  .describe("A hash of a model file's code, and what made it. Only hashes of the same `compiler` can be compared");
export type SourceStamp = z.infer<typeof sourceStampSchema>;

const modelFields = {
  model: z.string(),
  modelVersion: z.string(),
  modelFile: z.string().optional(),
  modelSource: sourceStampSchema.optional(),
  builtIn: z.boolean().optional().describe('Whether the model is one of ours, whatever its name'),
  presentation: presentationSchema.optional(),
};

export const runDocumentSchema = documentSchema('run', {
  ...modelFields,
  seed: z.string(),
  method: z
    .literal('exact')
    .optional()
    .describe(
      'Every path was played: `trials` and `n` count paths, and `counts`, `tallies` and sums are for one trial',
    ),
  confidence: z.number(),
  swept: z.array(z.string()).describe('The parameters that vary between the points'),
  changed: z.array(z.string()).describe('The other parameters that were set'),
  ...repeatFields,
  invariants: z.array(z.string()).describe('What was checked in every trial'),
  partial: z.literal(true).optional().describe('The run was stopped early'),
  repeatable: z.boolean().optional().describe('Whether the trials that were played again gave the same outcomes'),
  failedPath: z.string().optional().describe('How the model fails on a path that no trial took'),
  tiltedPlays: count.optional().describe('The further plays that looked for rare outcomes, at all points'),
  paths: count.optional().describe('How many there are at all points, if they were walked for a verdict'),
  results: z.array(pointSchema).min(1),
  convergence: z
    .array(z.object({ trials: count, metrics: byName(z.object(estimate)) }))
    .describe('The first point as it stood after 100, 200, 500, 1,000, … trials'),
  targets: z.array(
    z.object({
      metric: z.string(),
      halfWidth: z.number(),
      relative: z.literal(true).optional().describe('`halfWidth` is a share of the estimate'),
      reached: z.boolean(),
    }),
  ),
  expectations: z.array(
    z.object({
      expectation: z.string(),
      metric: z.string(),
      point: count,
      verdict: z.enum(['passed', 'failed', 'inconclusive']),
      ...estimate,
      constant: z.literal(true).optional(),
      doubt,
    }),
  ),
  best: z
    .object({
      goal: z.enum(['max', 'min']),
      metric: z.string(),
      point: count.describe('The point with the best estimate, or its exact value or `tail.mean` if it has one'),
      tied: z.array(count).describe('Every point that is not shown to be worse, `point` included, in rising order'),
      ranking: z.array(count).describe('The points that observed the metric, from the best estimate to the worst'),
    })
    .optional(),
  files: byName(z.string()).describe('The text of each file that the model read'),
  timing: z.object({
    wallSeconds: z.number(),
    trialsPerSecond: z.number(),
    workers: count,
    resumedTrials: count,
    peakMemoryBytes: count,
    chunks: z.array(z.object({ trials: count, seconds: z.number() })).describe('An even sample of the chunks'),
  }),
});

export const replayDocumentSchema = documentSchema('replay', {
  ...modelFields,
  seed: z.string(),
  point: count,
  trial: count,
  params: byName(z.unknown()),
  changed: z.array(z.string()).describe('The parameters that were set or swept'),
  ...repeatFields,
  files: byName(z.string()),
  outcome: byName(z.union([z.number(), z.boolean(), z.string(), z.array(z.string()), z.null()])),
  violations: z.array(z.string()),
  messages: byName(z.string()).optional().describe('What they said, for those that gave a message'),
  brokenAt: byName(count).optional().describe('In a game, the step that first broke each of them'),
  story: storySchema.optional(),
  moves: z.array(z.unknown()).optional().describe("A game's moves, unless there are over 100,000"),
  contradictions: z.array(z.string()).optional().describe('Where this is not the trial that the result counted'),
  repeatable: z.literal(false).optional().describe('The run that it comes from did not repeat'),
});

export type Metric = z.infer<typeof metricSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type MoveResult = z.infer<typeof moveSchema>;
export type PointResult = z.infer<typeof pointSchema>;
export type RunDocument = z.infer<typeof runDocumentSchema>;
export type ReplayDocument = z.infer<typeof replayDocumentSchema>;
