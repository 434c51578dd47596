// The trials of a search. A search is a function of its seed and of what it is told here, so after an interruption it
// simply starts again, and is told from the checkpoint all that it asked before.
import { z } from 'zod';
import { runDocumentSchema } from '../../core/documents/run.ts';
import { summariesCodec } from '../../core/stats/summary/codec.ts';
import { emptySummary, mergeSummaries } from '../../core/stats/summary/summary.ts';
import type { Visit } from '../run/execute/job.ts';
import { type Witness, witnessesIn } from '../run/execute/repeat-check.ts';
import { MOST_CHUNK_TRIALS } from '../run/execute/schedule.ts';
import type { Lab } from '../vary/lab.ts';
import { describeMetrics, type Tally } from '../vary/metric-names.ts';
import type { StudyPlan } from '../vary/study-plan.ts';

const findingsSchema = runDocumentSchema.shape.results.element.pick({ trials: true, metrics: true });
export type Findings = z.output<typeof findingsSchema>;

/** By the seed and the values of each point: its trials so far, and what they showed each time that the search looked. */
export const talliesSchema = z.record(
  z.string(),
  z.object({ trials: z.int().nonnegative(), summary: summariesCodec.element, looks: z.array(findingsSchema) }),
);
export type Tallies = z.output<typeof talliesSchema>;

/** The first `trials` trials of a seed, at a point. */
export interface Request extends Pick<Visit, 'values' | 'seed'> {
  trials: number;
}

export const keyOf = ({ seed, values }: Pick<Visit, 'values' | 'seed'>): string => JSON.stringify([seed, values]);

export function tallyOf(tallies: Tallies, point: Pick<Visit, 'values' | 'seed'>): Tally {
  return { ...tallies[keyOf(point)]!, values: point.values };
}

export function everyTally(tallies: Tallies): Tally[] {
  return Object.entries(tallies).map(([key, tally]) => ({ ...tally, values: JSON.parse(key)[1] }));
}

/** Those of the latest point, which is the answer once there is one, and of the first. */
export function witnessesOf(tallies: Tallies, { model }: StudyPlan): Witness[] {
  const played = Object.entries(tallies).filter(([, { trials }]) => trials > 0);
  return [...new Set([...played.slice(-1), ...played.slice(0, 1)])].flatMap(([key, { summary, trials }]) => {
    const [seed, values] = JSON.parse(key);
    return witnessesIn([summary], trials, model.batch?.blockTrials, { seed, values });
  });
}

/** Plays what the requests lack, all at once, and tells how many trials that has been so far. */
export async function fulfil(
  lab: Lab<Tallies>,
  plan: StudyPlan,
  requests: Request[],
  { wanted, onPlayed }: { wanted: string[]; onPlayed(trials: number): void },
): Promise<Findings[]> {
  const tallies = lab.state;
  const lookAt = (request: Request) => tallies[keyOf(request)]?.looks.find(({ trials }) => trials === request.trials);
  const lacking = requests.filter((request) => !lookAt(request));
  let size = 0;
  const stretches = lacking.map((request) => {
    const known = tallies[keyOf(request)];
    // A checkpoint is ahead only if it comes from a search with another budget or target error.
    if (!known || known.trials > request.trials)
      tallies[keyOf(request)] = { trials: 0, summary: emptySummary(), looks: known?.looks ?? [] };
    const { trials: start } = tallies[keyOf(request)]!;
    const shift = start - size;
    size += request.trials - start;
    return { values: request.values, seed: request.seed, start, end: request.trials, shift };
  });
  const visitsIn = (from: number, to: number): Visit[] =>
    stretches
      .map(({ shift, start, end, ...point }) => ({
        ...point,
        start: Math.max(start, from + shift),
        end: Math.min(end, to + shift),
      }))
      .filter(({ start, end }) => start < end);

  let played = 0;
  await lab.play({ size, mostAtOnce: MOST_CHUNK_TRIALS.plain, visitsIn }, (visits, { summaries }) => {
    for (const [index, visit] of visits.entries()) {
      const [tally, summary] = [tallies[keyOf(visit)]!, summaries[index]!];
      lab.noteViolations(summary, visit);
      mergeSummaries([tally.summary], [{ ...summary, series: undefined }]);
      tally.trials = visit.end;
      played += visit.end - visit.start;
    }
    onPlayed(played);
  });
  for (const request of lacking) {
    const metrics = describeMetrics(plan, tallyOf(tallies, request), wanted);
    tallies[keyOf(request)]!.looks.push({ trials: request.trials, metrics });
  }
  return requests.map((request) => lookAt(request)!);
}
