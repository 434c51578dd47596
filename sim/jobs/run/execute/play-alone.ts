// Single trials, for a replay.
import type { PointResult, ReplayDocument } from '../../../core/documents/run.ts';
import { brokenInvariants } from '../../../core/model/invariant.ts';
import type { AnyModel } from '../../../core/model/model.ts';
import { Columns } from '../../../core/stats/record/columns.ts';
import { flatOutcome } from '../../../core/stats/record/flat-outcome.ts';
import { presentPoints } from '../../../engines/present.ts';
import type { Game } from '../../../game/game.ts';
import { brokenAt } from '../../../game/trial.ts';
import { withRelativePaths } from '../../../host/files/relative-paths.ts';
import { contradictionsOf } from '../results/contradictions.ts';
import { storyOf } from '../results/story.ts';
import { describeFault } from './compute-chunk.ts';
import type { Job, TrialFault } from './job.ts';
import { type Point, playTrial, preparePoint } from './point.ts';

const MOST_RECALLED = { trials: 12, ms: 1000 };

type Seen = Pick<ReplayDocument, 'trial' | 'outcome' | 'violations' | 'messages' | 'brokenAt'>;
type Played = (Seen & Pick<ReplayDocument, 'files' | 'presentation' | 'story' | 'moves'>) | { fault: TrialFault };

export async function playAlone(model: AnyModel, job: Job, point: number, trial: number): Promise<Played> {
  const params = job.points[point]!;
  try {
    const prepared = await preparePoint(model, job, point);
    const seen = await see(prepared, trial);
    const script = { params: prepared.params, setup: prepared.setup, seed: job.seed, trial };
    return {
      ...seen,
      ...(model.game && (await storyOf(model.game as Game, script, seen.outcome.steps as number))),
      files: Object.fromEntries((model.files?.(params, job.files) ?? []).map((name) => [name, job.files[name]!])),
      presentation: presentPoints(model, [params]),
    };
  } catch (error) {
    return { fault: describeFault(error, point, trial) };
  }
}

/** A result knows too little of most trials to tell that one has changed, so this plays those that it does name. */
export async function recallTrials(model: AnyModel, job: Job, index: number, stored: PointResult): Promise<string[]> {
  const named = Object.values(stored.metrics)
    .toSorted((a, b) => Number(b.type === 'number') - Number(a.type === 'number'))
    .flatMap(({ maxTrial, minTrial }) => [maxTrial ?? [], minTrial ?? []].flat());
  const point = await preparePoint(model, job, index);
  const endMs = performance.now() + MOST_RECALLED.ms;
  for (const trial of [...new Set(named)].slice(0, MOST_RECALLED.trials)) {
    const [found] = contradictionsOf(stored, withRelativePaths(await see(point, trial)));
    if (found) return [`trial ${trial} was played as a check, and ${found}`];
    if (performance.now() > endMs) break;
  }
  return [];
}

async function see(point: Point, trial: number): Promise<Seen> {
  const { model, params } = point;
  const outcome = await playTrial(point, trial);
  // Refuses what a run would refuse, such as NaN.
  new Columns().addOutcome(outcome, trial);
  const shown = JSON.parse(JSON.stringify(flatOutcome(outcome), (_, value) => value ?? null));
  const broken = brokenInvariants(model.invariants, outcome, params);
  const messages = broken.flatMap(({ invariant, message }) => (message ? [[invariant, message]] : []));
  const violations = broken.map(({ invariant }) => invariant);
  return {
    trial,
    outcome: shown,
    violations,
    ...(messages.length > 0 && { messages: Object.fromEntries(messages) }),
    ...(model.game && {
      brokenAt: Object.fromEntries(violations.map((name) => [name, brokenAt(outcome, name)!.step])),
    }),
  };
}
