import { z } from 'zod';
import { documentSchema, environmentSchema } from '../../sim/core/documents/envelope.ts';

const amount = z.number().nonnegative();
const positive = z.number().positive();
const suiteFile = z.string().optional().describe("The suite file; absent for shufflekit's own suite");
const texts = z.array(z.string());
const suiteFiles = {
  file: suiteFile,
  files: texts.optional().describe('All the files, folders and globs, when more than `file` was given'),
};
const suiteOptions = {
  filter: texts,
  setup: texts.optional(),
  define: z.record(z.string(), z.string()).optional(),
  measure: z.literal('instructions').optional().describe('Absent when time was measured'),
};
const looksEmpty = z.literal(true).optional().describe('It takes no longer than an empty function');
const bothSides = z.object({ base: amount, head: amount });

const caseTimingSchema = z.object({
  secondsPerCall: positive,
  unitsPerSecond: positive,
  low: amount.describe('With `high`, the 95% interval of unitsPerSecond across processes'),
  high: positive,
  peakMemoryBytes: amount.describe('The most resident memory of any one process, Node included'),
  processes: z.array(
    z.object({
      secondsPerCall: positive,
      callsPerSample: positive,
      samples: positive,
      p50Seconds: amount.describe('With `p99Seconds`, a quantile of the samples, each divided by its calls'),
      p99Seconds: amount,
    }),
  ),
});

const countCheckSchema = z.object({
  case: z.string(),
  count: z.string(),
  stored: z.number().nullable().describe('null for a count that the baseline lacks'),
  actual: z.number().nullable().describe('null for a count that the suite no longer reports'),
});

export const benchDocumentSchema = documentSchema('bench', {
  ...suiteFiles,
  ...suiteOptions,
  seconds: positive.optional().describe('How long each case was to be timed'),
  passed: z.boolean().optional().describe('With a baseline, whether it holds the counts of this run'),
  cases: z.array(
    z.object({
      name: z.string(),
      unit: z.string(),
      unitsPerCall: positive,
      counts: z.array(z.object({ name: z.string(), value: z.number() })),
      timing: caseTimingSchema.optional().describe('Absent when counts of work or instructions were taken'),
      instructions: z.object({ perCall: positive, low: amount, high: positive }).optional(),
      bytesPerCall: amount.optional().describe('The memory that one call allocates'),
      looksEmpty,
    }),
  ),
  baseline: z
    .object({ file: z.string(), updated: z.boolean(), mismatches: amount, checks: z.array(countCheckSchema) })
    .optional(),
  timing: z.object({ wallSeconds: amount }),
});

const slowerFunctionSchema = z.object({
  name: z.string(),
  file: z.string().optional(),
  line: positive.optional(),
  baseSeconds: amount.describe('With `headSeconds`, its own time in one call of the case'),
  headSeconds: amount,
  gain: positive.describe("The time that it gained, as a share of base's whole call"),
});

const judgedCaseSchema = z.object({
  name: z.string(),
  ratio: positive.describe("Head's time or instructions over base's, for one unit of work"),
  low: amount,
  high: positive,
  verdict: z.enum(['regressed', 'improved', 'same', 'inconclusive']),
  threshold: positive,
  unit: z.string(),
  bytesPerCall: bothSides.optional().describe('The memory that one call allocates'),
  looksEmpty,
  identical: z
    .literal(true)
    .optional()
    .describe('Its suite and the sources that it imports are the same on both sides'),
  slower: z.array(slowerFunctionSchema).optional().describe('The functions that gained the most time, worst first'),
  profiles: z.object({ base: z.string(), head: z.string() }).optional().describe('The .cpuprofile files'),
});

const countedCaseSchema = judgedCaseSchema.extend({
  instructions: bothSides.describe('For one call'),
  timing: z.object({ wallSeconds: amount }),
});

const timedCaseSchema = judgedCaseSchema.extend({
  timing: z.object({
    baseUnitsPerSecond: positive,
    headUnitsPerSecond: positive,
    pairRatios: z.array(positive).describe('The ratio that each fresh pair of processes gave'),
    wallSeconds: amount,
  }),
});

export const compareDocumentSchema = documentSchema('compare', {
  base: z.object({
    file: suiteFile,
    ref: z.string().optional(),
    commit: z.string().optional(),
    behindRef: z.literal(true).optional().describe('`commit` is the merge base, and `ref` has moved on from it'),
    borrowedSuite: z.literal(true).optional().describe("The commit lacks the suite, so head's ran on its code"),
  }),
  head: z.object({ ...suiteFiles, commit: z.string().optional(), dirty: z.boolean().optional() }),
  mergeBase: z.literal(false).optional().describe('Absent unless `ref` itself was asked for'),
  prepare: z.string().optional(),
  ...suiteOptions,
  suite: z.literal('head').optional().describe('Absent when each side ran its own suite'),
  suiteFiles: texts.optional().describe("The globs that were given for the suite's own files"),
  profileFolder: z.string().optional(),
  borrowedFiles: texts.optional().describe("The suite's own files that base was given from head"),
  differingFiles: texts.optional().describe("The suite's own files that differed between the sides as measured"),
  threshold: positive,
  seconds: positive.describe('The time budget of each case'),
  strict: z.boolean(),
  confidence: positive.describe('That all the intervals of times hold at once'),
  accept: texts.optional().describe('From the options and from commit messages'),
  passed: z.boolean().describe('Whether the gate lets the change through, as it does unless `outcome` is `failed`'),
  outcome: z.enum(['passed', 'accepted', 'inconclusive', 'failed']).optional().describe('What the report is headed'),
  failing: texts.optional().describe('The cases and files that fail the gate'),
  accepted: texts.optional().describe('Those that would, but for `accept`'),
  cases: z.array(z.union([countedCaseSchema, timedCaseSchema])),
  added: z.array(z.string()),
  removed: z.array(z.string()),
  broken: texts.optional().describe("Base's own files and cases that do not run there"),
  unshared: texts.optional().describe("The cases in which base ran its own suite, though it was to run head's"),
  timing: z.object({ wallSeconds: amount }),
});

const historyRunSchema = z.object({
  ...suiteFiles,
  commit: z.string().optional(),
  dirty: z.boolean().optional(),
  cases: z.array(z.object({ name: z.string(), unit: z.string(), timing: caseTimingSchema.omit({ processes: true }) })),
  environment: environmentSchema,
});

export const historyDocumentSchema = documentSchema('history', {
  runs: z.array(historyRunSchema).describe('Oldest first'),
});

export type BenchDocument = z.infer<typeof benchDocumentSchema>;
export type CaseResult = BenchDocument['cases'][number];
export type CaseTiming = z.infer<typeof caseTimingSchema>;
export type CountCheck = z.infer<typeof countCheckSchema>;
export type TimedCase = z.infer<typeof timedCaseSchema>;
export type CountedCase = z.infer<typeof countedCaseSchema>;
export type ComparedCase = TimedCase | CountedCase;
export type SlowerFunction = z.infer<typeof slowerFunctionSchema>;
/** A comparison by either measure. */
export type Comparison = z.infer<typeof compareDocumentSchema>;
export type CompareDocument<Case extends ComparedCase = TimedCase> = Omit<Comparison, 'cases'> & { cases: Case[] };
export type Verdict = ComparedCase['verdict'];
export type Outcome = NonNullable<Comparison['outcome']>;
export type HistoryDocument = z.infer<typeof historyDocumentSchema>;
