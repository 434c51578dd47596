// A run in this thread, whole and in parts, for the laws to compare.
import type { AnyModel } from '../../sim/core/model/model.ts';
import { emptySummary, mergeSummaries } from '../../sim/core/stats/summary/summary.ts';
import { chunkComputer } from '../../sim/jobs/run/execute/compute-chunk.ts';
import type { ChunkResult, ChunkSummary, Job } from '../../sim/jobs/run/execute/job.ts';
import { describeResults } from '../../sim/jobs/run/results/results.ts';
import { ensureEqual } from '../catalogue/ensure.ts';

export function summaryOf(result: ChunkResult): ChunkSummary {
  if ('fault' in result) throw new Error(`trial ${result.fault.trial} failed: ${result.fault.message}`);
  return result;
}

export async function prepareRun(model: AnyModel, job: Job, trials: number) {
  function resultsOf(chunks: ChunkResult[]) {
    const summaries = job.points.map(emptySummary);
    for (const chunk of chunks) mergeSummaries(summaries, summaryOf(chunk).summaries);
    return describeResults({ model, points: job.points, summaries, trials, confidence: 0.95 });
  }
  const whole = resultsOf([await chunkComputer(model, job)({ start: 0, end: trials })]);
  return { trials, whole, resultsOf, blockTrials: model.batch?.blockTrials ?? 1, compute: chunkComputer(model, job) };
}

/** That the run gives one result when it is cut at these percentages of its trials. */
export async function ensureSplitAgrees(
  { trials, whole, resultsOf, compute }: Awaited<ReturnType<typeof prepareRun>>,
  cutPercents: readonly number[],
): Promise<void> {
  const cuts = cutPercents.map((cut) => Math.floor((trials * cut) / 100));
  const bounds = [...new Set([0, ...cuts, trials])].sort((a, b) => a - b);
  const chunks = bounds.slice(1).map((end, index) => ({ start: bounds[index]!, end }));
  // Last to first, so that anything a worker carries from one chunk to the next shows.
  const results: ChunkResult[] = [];
  for (const chunk of chunks.toReversed()) results.unshift(await compute(chunk));
  ensureEqual('point', resultsOf(results), whole);
}
