// Summaries as JSON, for checkpoints and for Redis. Users keep checkpoints, so this form may only grow.
import { z } from '../../zod.ts';
import { ExactSums } from '../record/exact-sums.ts';
import { subtract } from './dyadic.ts';
import { RARITIES } from './rare-chances.ts';
import { MOST_DROPPED_BITS, NO_SKETCH, pack, type Sketch, USUAL_DROPPED_BITS, unpack } from './sketch.ts';
import type { LabelSummary, NumberSummary } from './summary.ts';

const count = z.int().nonnegative();

function mapAsPairs<Key extends z.ZodType, Value extends z.ZodType>(key: Key, value: Value) {
  return z.codec(z.array(z.tuple([key, value])), z.custom<Map<z.output<Key>, z.output<Value>>>(), {
    decode: (pairs) => new Map(pairs as [z.output<Key>, z.output<Value>][]),
    encode: (map) => [...map] as never,
  });
}

const dyadic = z.object({
  mantissa: z.codec(z.string().regex(/^-?\d{1,2000}$/), z.bigint(), { decode: BigInt, encode: String }),
  exponent: z.int().min(-2200).max(2200),
});

const occurrences = mapAsPairs(z.string(), z.object({ count, firstTrial: count }));

const storedLabels = z.object({ type: z.enum(['string', 'list']), n: count, labels: occurrences });

const curve = z.object({
  isShare: z.boolean(),
  slots: z.array(z.object({ n: count, sum: dyadic, sumOfSquares: dyadic })),
});

const ratio = z.object({
  outcomes: z.tuple([z.string(), z.string()]) as z.ZodType<readonly [string, string], readonly [string, string]>,
  product: dyadic,
  withFirst: z.array(dyadic),
});

const probe = z.object({
  probability: z.number(),
  weight: z.number(),
  changes: z.array(z.tuple([z.string(), z.number().nullable(), z.number().nullable()])),
});

const rareChances = z.object({
  room: count.min(2),
  byRarity: z.array(z.array(z.object({ trial: count, probes: z.array(probe) }))).length(RARITIES),
});

const packedSketch = z
  .object({ droppedBits: count.max(MOST_DROPPED_BITS), size: count, text: z.string() })
  .refine(({ size, text }) => size <= text.length, { abort: true });

/** How version 0.1.0 kept a sketch: the count of each value, rounded to 10 significant bits. */
const roundedSketch = z.array(z.tuple([z.number(), count]));

const storedNumbers = z.object({
  type: z.enum(['number', 'boolean']),
  n: count.min(1),
  sum: dyadic,
  sumOfSquares: dyadic,
  min: z.number(),
  max: z.number(),
  minTrial: count,
  maxTrial: count,
  sketch: z.union([packedSketch, roundedSketch]),
});
type StoredNumbers = z.output<typeof storedNumbers>;

function readSketch({ sketch, sum, sumOfSquares }: StoredNumbers): Sketch {
  if (!Array.isArray(sketch)) return sketch;
  const pairs = sketch.toSorted(([a], [b]) => a - b);
  const sums = new ExactSums();
  for (const [value, times] of pairs) sums.addRepeated(value, times);
  const rounded = sums.totals();
  // Where rounding changed no value, as with small whole numbers, the run goes on as if it had never stopped.
  const isExact = !subtract(rounded.sum, sum).mantissa && !subtract(rounded.sumOfSquares, sumOfSquares).mantissa;
  return pack({
    droppedBits: isExact ? 0 : USUAL_DROPPED_BITS,
    values: Float64Array.from(pairs, ([value]) => value),
    counts: Float64Array.from(pairs, ([, times]) => times),
  });
}

function holdsEveryTrial(stored: StoredNumbers): boolean {
  return unpack(readSketch(stored)).counts.reduce((total, times) => total + times, 0) === stored.n;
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
    outcomes: outcomesOf(storedNumbers.refine(holdsEveryTrial), readSketch),
    differences: withoutSketches,
    onlyHere: withoutSketches.optional(),
    onlyFirst: withoutSketches.optional(),
    ratios: mapAsPairs(z.string(), ratio).optional(),
    rareChances: rareChances.optional(),
    violations: mapAsPairs(
      z.string(),
      z.object({ count, firstTrial: count, step: count.optional(), message: z.string().optional() }),
    ),
    series: mapAsPairs(z.string(), curve).optional(),
  }),
);
