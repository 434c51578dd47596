import type { TuneDocument } from '../../../sim/jobs/tune/document.ts';
import type { Table } from '../../render/table.ts';

/** The confirmed settings, and then every point of the search. */
export function tuneTable({ vary, goal, confirmed, points }: TuneDocument): Table {
  const names = vary.map(({ parameter }) => parameter);
  const rows = [
    ...confirmed.map((it) => ({ ...it, ...it.estimate, stage: 'confirmed' })),
    ...points.map((it) => ({ ...it, stage: 'search' })),
  ].map(({ stage, values, trials, mean, low, high }) => [
    stage,
    ...names.map((name) => values[name]),
    goal.metric,
    trials,
    mean,
    low,
    high,
  ]);
  return { columns: ['stage', ...names, 'metric', 'trials', 'mean', 'low', 'high'], rows };
}
