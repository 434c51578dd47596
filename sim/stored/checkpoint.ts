// Reads the checkpoint of any command, and brings it up to today's form.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError, quote } from '../core/input/errors.ts';
import { isRecord } from '../core/parameters/list.ts';
import type { Params } from '../core/parameters/resolve.ts';
import { ExactSums } from '../core/stats/record/exact-sums.ts';
import { dyadicCodec } from '../core/stats/summary/codec.ts';
import { subtract } from '../core/stats/summary/dyadic.ts';
import { pack, USUAL_DROPPED_BITS } from '../core/stats/summary/sketch.ts';
import { withoutAddedDefaults } from './added-defaults.ts';
import { readStored } from './read.ts';

/** What is to be resumed. A checkpoint knows it only by a hash, which can be made again but not undone. */
export interface Experiment {
  /** The command, unless that is `run`. */
  study: string | undefined;
  points: Params[];
  hashWith(points: Params[]): string;
}

/** How version 0.1.0 kept a sketch: the count of each value, rounded to 10 significant bits. */
const roundedNumbers = z.object({
  sum: dyadicCodec,
  sumOfSquares: dyadicCodec,
  sketch: z.array(z.tuple([z.number(), z.int().nonnegative()])),
});

export function refuseCheckpoint(path: string, reason: string): InputError {
  return new InputError(`${path} ${reason}. It is left as it is; name another checkpoint file`);
}

/** What was saved, or undefined when there is nothing yet. */
export function readCheckpoint<Saved>(
  path: string,
  schema: z.ZodType<Saved>,
  experiment: Experiment,
): Saved | undefined {
  const refuse = (reason: string) => refuseCheckpoint(path, reason);
  const json = existsSync(path) ? readStored(path, refuse) : undefined;
  if (json === undefined) return undefined;
  if (!isRecord(json) || json.kind !== 'checkpoint') throw refuse('is not a checkpoint');
  if (json.study !== experiment.study) {
    throw refuse(`is a checkpoint of another command, ${quote(String(json.study ?? 'run'))}`);
  }
  migrateCheckpoint(json, experiment);
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw refuse(`is damaged at ${parsed.error.issues[0]!.path.join('.')}`);
  return parsed.data;
}

/** In place, since it may be hundreds of megabytes. What is damaged passes through, for the schema to refuse. */
function migrateCheckpoint(json: Record<string, unknown>, { points, hashWith }: Experiment): void {
  if (json.experiment === hashWith(points.map(withoutAddedDefaults))) json.experiment = hashWith(points);
  const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  for (const { outcomes, differences } of listIn(json.summaries).filter(isRecord)) {
    for (const numbers of [outcomes, differences].flatMap(listIn).flatMap(listIn).filter(isRecord)) {
      const rounded = Array.isArray(numbers.sketch) && roundedNumbers.safeParse(numbers).data;
      if (rounded) numbers.sketch = packRounded(rounded);
    }
  }
}

function packRounded({ sketch, sum, sumOfSquares }: z.output<typeof roundedNumbers>) {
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
