import { documentSchema, environmentSchema } from '../sim/documents/envelope.ts';
import { z } from '../sim/zod.ts';

const amount = z.number().nonnegative();
const positive = z.number().positive();
const suiteFile = z.string().optional().describe("The suite file; absent for shufflekit's own suite");
const filter = z.array(z.string());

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
  file: suiteFile,
  filter,
  seconds: positive.optional().describe('How long each case was to be timed'),
  cases: z.array(
    z.object({
      name: z.string(),
      unit: z.string(),
      unitsPerCall: positive,
      counts: z.array(z.object({ name: z.string(), value: z.number() })),
      timing: caseTimingSchema.optional().describe('Absent when only counts were checked'),
    }),
  ),
  baseline: z
    .object({ file: z.string(), updated: z.boolean(), mismatches: amount, checks: z.array(countCheckSchema) })
    .optional(),
  timing: z.object({ wallSeconds: amount }),
});

const comparedCaseSchema = z.object({
  name: z.string(),
  ratio: positive.describe('Head time / base time, for one unit of work'),
  low: amount,
  high: positive,
  verdict: z.enum(['regressed', 'improved', 'same', 'inconclusive']),
  threshold: positive,
  unit: z.string(),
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
    borrowedSuite: z.literal(true).optional().describe("The commit lacks the suite, so head's ran on its code"),
  }),
  head: z.object({ file: suiteFile, commit: z.string().optional(), dirty: z.boolean().optional() }),
  prepare: z.string().optional(),
  filter,
  threshold: positive,
  seconds: positive.describe('The time budget of each case'),
  strict: z.boolean(),
  confidence: positive.describe('That all the intervals hold at once'),
  passed: z.boolean(),
  cases: z.array(comparedCaseSchema),
  added: z.array(z.string()),
  removed: z.array(z.string()),
  timing: z.object({ wallSeconds: amount }),
});

const historyRunSchema = z.object({
  file: suiteFile,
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
export type CompareDocument = z.infer<typeof compareDocumentSchema>;
export type ComparedCase = z.infer<typeof comparedCaseSchema>;
export type Verdict = ComparedCase['verdict'];
export type HistoryDocument = z.infer<typeof historyDocumentSchema>;
