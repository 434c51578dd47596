// Summaries as JSON, for checkpoints and for Redis. Users keep checkpoints, so this form may only grow.
import { z } from 'zod';
import { MOST_DROPPED_BITS, NO_SKETCH, type Sketch, unpack } from './sketch.ts';
import type { LabelSummary, NumberSummary } from './summary.ts';

const count = z.int().nonnegative();

function mapAsPairs<Key extends z.ZodType, Value extends z.ZodType>(key: Key, value: Value) {
  return z.codec(z.array(z.tuple([key, value])), z.custom<Map<z.output<Key>, z.output<Value>>>(), {
    decode: (pairs) => new Map(pairs as [z.output<Key>, z.output<Value>][]),
    encode: (map) => [...map] as never,
  });
}

export const dyadicCodec = z.object({
  mantissa: z.codec(z.string().regex(/^-?\d{1,2000}$/), z.bigint(), { decode: BigInt, encode: String }),
  exponent: z.int().min(-2200).max(2200),
});

const occurrences = mapAsPairs(z.string(), z.object({ count, firstTrial: count }));

const storedLabels = z.object({ type: z.enum(['string', 'list']), n: count, labels: occurrences });

const curve = z.object({
  isShare: z.boolean(),
  slots: z.array(z.object({ n: count, sum: dyadicCodec, sumOfSquares: dyadicCodec })),
});

const ratio = z.object({
  outcomes: z.tuple([z.string(), z.string()]) as z.ZodType<readonly [string, string], readonly [string, string]>,
  product: dyadicCodec,
  withFirst: z.array(dyadicCodec),
});

const packedSketch = z
  .object({ droppedBits: count.max(MOST_DROPPED_BITS), size: count, text: z.string() })
  .refine(({ size, text }) => size <= text.length, { abort: true });

const storedNumbers = z.object({
  type: z.enum(['number', 'boolean']),
  n: count.min(1),
  sum: dyadicCodec,
  sumOfSquares: dyadicCodec,
  min: z.number(),
  max: z.number(),
  minTrial: count,
  maxTrial: count,
  sketch: packedSketch,
});
type StoredNumbers = z.output<typeof storedNumbers>;

function holdsEveryTrial(stored: StoredNumbers): boolean {
  return unpack(stored.sketch).counts.reduce((total, times) => total + times, 0) === stored.n;
}

function outcomesOf(numbers: typeof storedNumbers, sketchOf: (stored: StoredNumbers) => Sketch) {
  const outcome = z.codec(
    z.discriminatedUnion('type', [numbers, storedLabels]),
    z.custom<NumberSummary | LabelSummary>(),
    {
      decode: (stored) => ('labels' in stored ? stored : { ...stored, sketch: sketchOf(stored) }),
      encode: (summary) => summary,
    },
  );
  return mapAsPairs(z.string(), outcome.nullable());
}

const withoutSketches = outcomesOf(storedNumbers, () => NO_SKETCH);

export const summariesCodec = z.array(
  z.object({
    outcomes: outcomesOf(storedNumbers.refine(holdsEveryTrial), ({ sketch }) => sketch),
    differences: withoutSketches,
    onlyHere: withoutSketches.optional(),
    onlyFirst: withoutSketches.optional(),
    ratios: mapAsPairs(z.string(), ratio).optional(),
    violations: mapAsPairs(
      z.string(),
      z.object({ count, firstTrial: count, step: count.optional(), message: z.string().optional() }),
    ),
    series: mapAsPairs(z.string(), curve).optional(),
  }),
);
