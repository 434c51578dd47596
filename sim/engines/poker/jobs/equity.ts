import { messageOf, RunError } from '../../../core/input/errors.ts';
import { inOrder } from '../../../host/in-order.ts';
import { describeEnvironment } from '../../../host/installation.ts';
import { onThisThread, onThreads, type Workers } from '../../../host/pool.ts';
import type { Control } from '../../../host/progress.ts';
import type { EquityDocument } from '../documents.ts';
import { describeAnswer } from '../equity/answer/answer.ts';
import { SAMPLER_VERSION } from '../equity/sampled/sampler.ts';
import { addTotals, type Totals, wholeWeight } from '../equity/totals.ts';
import { type EquityOptions, type EquityPlan, planEquity } from '../equity/work.ts';

export { type EquityOptions, planEquity } from '../equity/work.ts';

// Less work than this does not repay starting a pool, and a slice of more would keep Ctrl-C waiting on this thread.
const LEAST_POOLED_STEPS = 1e8;

/** The service that computes slices on a pool's threads. */
export default function serveSlices(question: EquityOptions): (slice: number) => Totals {
  return planEquity(question).work.start();
}

export async function computeEquity(
  plan: EquityPlan,
  mostWorkers: number,
  control: Control = {},
): Promise<EquityDocument> {
  const startMs = performance.now();
  const { totals, workers, partial } = await computeSlices(plan, mostWorkers, control);
  const wallSeconds = (performance.now() - startMs) / 1000;
  const intervals = plan.sampling && (await import('../equity/answer/intervals.ts'));
  const { players, ...answer } = describeAnswer(plan, totals, intervals);
  return {
    format: 1,
    kind: 'equity',
    ...answer,
    ...(plan.sampling && { modelVersion: SAMPLER_VERSION }),
    ...(partial && { partial }),
    players,
    timing: { wallSeconds, workers, ...(answer.trials && { trialsPerSecond: answer.trials / wallSeconds }) },
    environment: describeEnvironment(),
  };
}

/** An abort leaves a sample `partial`; it rejects where there is nothing to report. */
async function computeSlices(
  { question, work, sampling }: EquityPlan,
  mostWorkers: number,
  { signal, onProgress }: Control,
): Promise<{ totals: Totals; workers: number; partial: boolean }> {
  const count = work.steps < LEAST_POOLED_STEPS ? 1 : Math.min(mostWorkers, work.slices);
  const isPooled = count > 1 || work.steps / work.slices > LEAST_POOLED_STEPS;
  const workers: Workers<number, Totals> = isPooled
    ? onThreads('sim/engines/poker/jobs/equity.js', question, count)
    : onThisThread(work.start());
  let [begun, done] = [0, 0];
  let totals: Totals | undefined;
  const flow = {
    next: () => (begun < work.slices ? begun++ : undefined),
    run: (slice: number) =>
      workers.run(slice).catch((error) => Promise.reject(new RunError(`part of the work failed: ${messageOf(error)}`))),
    window: () => 2 * count,
    mostAhead: () => 4 * count,
  };
  try {
    for await (const [, slice] of inOrder(flow, signal)) {
      totals = addTotals(totals, slice);
      done++;
      onProgress?.(sampling ? { done: wholeWeight(totals), total: sampling.trials } : { done, total: work.slices });
    }
  } finally {
    await workers.close();
  }
  const partial = done < work.slices;
  if (partial && !(sampling && totals)) throw signal!.reason;
  return { totals: totals!, workers: count, partial };
}
