// Saltelli's design. A row has two independent points, A and B, and for each parameter a copy of A with that one value
// from B. A and its copies play the same trials, so most of the model's chance cancels between them.
import { OptionError } from '../../core/input/option-error.ts';
import { Stream } from '../../core/random/random.ts';
import { streamKey } from '../../core/random/stream-key.ts';
import { formatFixed } from '../../core/text/numbers.ts';
import type { Visit } from '../run/execute/job.ts';
import { placeAt, valueIn } from '../vary/range.ts';
import { sobolSequence } from '../vary/sobol-sequence.ts';
import type { StudyPlan } from '../vary/study-plan.ts';

/** Rows are dealt out to this many independent sequences, whose disagreement gives the intervals. */
export const REPLICATES = 10;
/** Two trials at a point tell its mean from its chance. */
const LEAST_REPEATS = 2;
const LEAST_ROWS = 40;
const USUAL_ROWS = 5120;
/** Past this, more trials go to each point, since a point costs a `prepare` and more rows would add little. */
const MOST_ROWS = 20_480;

export interface Design {
  rows: number;
  pointsInRow: number;
  repeats: number;
}

export function designFor(parameters: number, trials: number | undefined, setAside: number): Design {
  const pointsInRow = parameters + 2;
  if (trials === undefined) return { rows: USUAL_ROWS, pointsInRow, repeats: LEAST_REPEATS };
  const repeats = Math.max(LEAST_REPEATS, Math.ceil((trials - setAside) / (pointsInRow * MOST_ROWS)));
  const rows = Math.floor((trials - setAside) / (pointsInRow * repeats));
  if (rows >= LEAST_ROWS) return { rows, pointsInRow, repeats };
  const least = formatFixed(setAside + LEAST_ROWS * pointsInRow * repeats);
  throw new OptionError('trials', `trials must be at least ${least} to rank this many parameters, not ${trials}`);
}

/** The visits of each row: A, B, and then the copies. */
export function rowMaker({ ranges, model }: StudyPlan, { repeats }: Design, seed: string): (row: number) => Visit[] {
  const key = streamKey('design', streamKey(seed));
  const sequences = Array.from({ length: REPLICATES }, (_, index) =>
    sobolSequence(2 * ranges.length, new Stream(key, index)),
  );
  // A batch model reaches a trial only through those before it in its block.
  const blockTrials = model.batch?.blockTrials ?? 1;
  const stride = Math.ceil(repeats / blockTrials) * blockTrials;
  const visit = (values: unknown[], start: number): Visit => ({ values, seed, start, end: start + repeats });
  return (row) => {
    const shares = sequences[row % REPLICATES]!(Math.floor(row / REPLICATES));
    const valuesFrom = (first: number) => ranges.map((it, index) => valueIn(it, placeAt(it, shares[first + index]!)));
    const [a, b] = [valuesFrom(0), valuesFrom(ranges.length)];
    const start = 2 * row * stride;
    return [visit(a, start), visit(b, start + stride), ...b.map((value, index) => visit(a.with(index, value), start))];
  };
}
