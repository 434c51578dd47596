import type { AnyModel, Outcome } from '../../../core/model/model.ts';
import { valueAt } from '../../../core/parameters/list.ts';
import { Stream } from '../../../core/random/random.ts';
import type { PointSummary } from '../../../core/stats/summary/summary.ts';
import type { Job } from '../execute/job.ts';
import { batchOutcomes, drawingFrom, preparePoint } from '../execute/point.ts';

interface Sought {
  name: string;
  value: number | string;
  found(trial: number): void;
}

/** A batch summary knows only the block in which a value first came up. This makes those blocks again to find the trial. */
export async function locateTrials(
  model: AnyModel,
  job: Job,
  summaries: PointSummary[],
  trials: number,
): Promise<PointSummary[]> {
  const { batch } = model;
  if (!batch) return summaries;
  for (const [index, summary] of summaries.entries()) {
    const point = await preparePoint(model, job, index);
    for (const [start, searches] of searchesByBlock(summary, batch.blockTrials)) {
      const outcomes = batchOutcomes(point, batch, { start, end: Math.min(start + batch.blockTrials, trials) });
      await drawingFrom(new Stream(point.key, 0), () => seekInBlock(outcomes, start, searches));
    }
  }
  return summaries;
}

function seekInBlock(outcomes: Iterable<Outcome>, start: number, searches: Set<Sought>): void {
  let trial = start;
  for (const outcome of outcomes) {
    for (const search of searches) {
      const value = valueAt(outcome, search.name);
      if ((typeof value === 'boolean' ? Number(value) : value) !== search.value) continue;
      search.found(trial);
      searches.delete(search);
    }
    if (searches.size === 0) return;
    trial++;
  }
}

function searchesByBlock({ outcomes }: PointSummary, blockTrials: number): Map<number, Set<Sought>> {
  const blocks = new Map<number, Set<Sought>>();
  function seek<Field extends string>(
    name: string,
    value: number | string,
    holder: Record<Field, number>,
    field: Field,
  ): void {
    const start = holder[field] - (holder[field] % blockTrials);
    const found = (trial: number): void => {
      holder[field] = trial;
    };
    blocks.set(start, (blocks.get(start) ?? new Set()).add({ name, value, found }));
  }
  for (const [name, summary] of outcomes) {
    if (summary && 'labels' in summary) {
      for (const [label, occurrences] of summary.labels) seek(name, label, occurrences, 'firstTrial');
    } else if (summary) {
      seek(name, summary.min, summary, 'minTrial');
      seek(name, summary.max, summary, 'maxTrial');
    }
  }
  return blocks;
}
