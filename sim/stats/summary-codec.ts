// Summaries as JSON, for checkpoints and for Redis. Users keep checkpoints, so this form may only grow.
import { z } from '../zod.ts';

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

const outcome = z.discriminatedUnion('type', [
  z.object({
    type: z.enum(['number', 'boolean']),
    n: count.min(1),
    sum: dyadic,
    sumOfSquares: dyadic,
    min: z.number(),
    max: z.number(),
    minTrial: count,
    maxTrial: count,
    sketch: mapAsPairs(z.number(), count),
  }),
  z.object({ type: z.enum(['string', 'list']), n: count, labels: occurrences }),
]);

const outcomes = mapAsPairs(z.string(), outcome.nullable());

export const summariesCodec = z.array(z.object({ outcomes, differences: outcomes, violations: occurrences }));
