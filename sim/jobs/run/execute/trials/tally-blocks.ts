import type { Batch, Outcome, Tally } from '../../../../core/model/model.ts';
import type { Columns } from '../../../../core/stats/record/columns.ts';
import { type Chunk, CURSOR } from '../job.ts';
import { blockStream, type Point } from '../point.ts';

/** Each value is credited to the first trial of its block; `locateTrials` finds the very trial once the run is over. */
export function tallyBlocks(
  point: Point,
  batch: Batch<unknown, Outcome>,
  chunk: Chunk,
  cursor: Float64Array,
  outcomes: Columns,
): void {
  const { blockTrials } = batch;
  for (let block = Math.floor(chunk.start / blockTrials); block * blockTrials < chunk.end; block++) {
    const first = block * blockTrials;
    cursor[CURSOR.trial] = Math.max(first, chunk.start);
    const tallyFirst = (count: number, tally: Tally) =>
      batch.tally(point.setup, blockStream(point, block), count, tally);
    // A chunk may begin inside a block. Its share is the block up to its end, less the block up to its start.
    const surplus = new Map<string, number>();
    const keyOf = (name: string, value: unknown) => JSON.stringify([name, value]);
    if (chunk.start > first) {
      tallyFirst(chunk.start - first, (name, value, times) => {
        surplus.set(keyOf(name, value), (surplus.get(keyOf(name, value)) ?? 0) + times);
      });
    }
    tallyFirst(Math.min(blockTrials, chunk.end - first), (name, value, times) => {
      const earlier = surplus.size > 0 ? Math.min(times, surplus.get(keyOf(name, value)) ?? 0) : 0;
      if (earlier > 0) surplus.set(keyOf(name, value), surplus.get(keyOf(name, value))! - earlier);
      const column = outcomes.named(name);
      if (times > earlier) column.addRepeated(value, times - earlier, first);
    });
  }
}
