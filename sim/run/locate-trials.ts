import type { AnyModel } from '../models/model.ts';
import type { PointSummary } from '../stats/summary.ts';
import type { Job } from './job.ts';
import { outcomesOf, preparePoint } from './point.ts';

interface Search {
  name: string;
  value: number | string;
  found(trial: number): void;
}

/** A batch summary knows only the block in which a value first came up. This makes those blocks again to find the trial. */
export function locateTrials(model: AnyModel, job: Job, summaries: PointSummary[], trials: number): void {
  const blockTrials = model.batch?.blockTrials;
  if (!blockTrials) return;
  summaries.forEach((summary, index) => {
    const point = preparePoint(model, job, index);
    for (const [start, searches] of searchesByBlock(summary, blockTrials)) {
      let trial = start;
      for (const outcome of outcomesOf(point, { start, end: Math.min(start + blockTrials, trials) })) {
        for (const search of searches) {
          const value = outcome[search.name];
          if ((typeof value === 'boolean' ? Number(value) : value) !== search.value) continue;
          search.found(trial);
          searches.delete(search);
        }
        if (searches.size === 0) break;
        trial++;
      }
    }
  });
}

function searchesByBlock({ outcomes }: PointSummary, blockTrials: number): Map<number, Set<Search>> {
  const blocks = new Map<number, Set<Search>>();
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
