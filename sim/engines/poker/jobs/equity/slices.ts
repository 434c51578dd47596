import { setImmediate } from 'node:timers/promises';
import { createPool } from '../../../../host/pool.ts';
import type { Control } from '../../../../host/progress.ts';
import { addTotals, type Totals, wholeWeight } from '../../equity/totals.ts';
import type { EquityPlan } from '../../equity/work.ts';

// Less work than this does not repay starting a pool, and a slice of more would keep Ctrl-C waiting on this thread.
const LEAST_POOLED_STEPS = 1e8;
const QUEUED_SLICES_PER_WORKER = 4;

/**
 * Adds up the slices in their own order, so that the totals are the same bytes on any number of workers. An abort
 * leaves a sample `partial`; it rejects where there is nothing to report.
 */
export async function computeSlices(
  { question, work, sampling }: EquityPlan,
  mostWorkers: number,
  { signal, onProgress }: Control,
): Promise<{ totals: Totals; workers: number; partial: boolean }> {
  const workers = work.steps < LEAST_POOLED_STEPS ? 1 : Math.min(mostWorkers, work.slices);
  const isPooled = workers > 1 || work.steps / work.slices > LEAST_POOLED_STEPS;
  const pool = isPooled
    ? await createPool<number, Totals>('sim/engines/poker/jobs/equity/worker.js', workers, question)
    : undefined;
  const computeHere = pool ? undefined : work.start();
  const stopPool = () => pool?.destroy();
  signal?.addEventListener('abort', stopPool);
  const queued: Promise<Totals>[] = [];
  let totals: Totals | undefined;
  try {
    for (let done = 0; done < work.slices; done++) {
      signal?.throwIfAborted();
      while (pool && queued.length < Math.min(workers * QUEUED_SLICES_PER_WORKER, work.slices - done)) {
        const slice = pool.run(done + queued.length);
        // Destroying the pool rejects the slices that nobody waits for any more.
        slice.catch(() => {});
        queued.push(slice);
      }
      // Waiting a turn lets Ctrl-C in between slices.
      totals = addTotals(totals, await (computeHere ? setImmediate(computeHere(done)) : queued.shift()!));
      onProgress?.(
        sampling ? { done: wholeWeight(totals), total: sampling.trials } : { done: done + 1, total: work.slices },
      );
    }
    return { totals: totals!, workers, partial: false };
  } catch (error) {
    if (signal?.aborted && sampling && totals) return { totals, workers, partial: true };
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', stopPool);
    await stopPool();
  }
}
