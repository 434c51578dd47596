// JavaScript cannot read valgrind's counters, but valgrind can write them out whenever some native function is entered.
// The parent reads those files.
import { getPriority } from 'node:os';
import type { Batch } from './batch.ts';
import { collectGarbage, type Meter, metered } from './meter.ts';

/** What `os.getPriority` calls. It is cheap, has no effect, and is of no use to a benchmark. */
export const MARK_FUNCTION = 'uv_os_getpriority';

// V8 switches to optimised code best between calls.
const PIECES = 32;
// A mark costs valgrind as much time as millions of instructions.
const MOST_PREPARED_CALLS = 3;

export interface Marked {
  /** Each has a mark at its start and one at its end. */
  stretches: number;
  calls: number;
}

const marks: Meter = () => {
  getPriority();
  return () => {
    getPriority();
    return 1;
  };
};

/** Makes the calls between marks, on an empty young heap. Of calls that need preparing, only the last few are marked. */
export async function runMarked(batch: Batch, calls: number): Promise<Marked> {
  collectGarbage('young');
  if (!batch.prepareCall) return { stretches: await metered(inPieces(batch), calls, marks), calls };
  const marked = Math.min(calls, MOST_PREPARED_CALLS);
  await metered(batch, calls - marked, () => () => 0);
  return { stretches: await metered(batch, marked, marks), calls: marked };
}

function inPieces(batch: Batch): Batch {
  if (batch.isAsync) return batch;
  function run(calls: number): void {
    const piece = Math.ceil(calls / PIECES);
    for (let left = calls; left > 0; left -= piece) batch.run(Math.min(piece, left));
  }
  return { ...batch, run };
}
