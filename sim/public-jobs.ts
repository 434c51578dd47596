// The jobs that programs call. Each is loaded only when it is called.

import type { ReplayDocument, RunDocument } from './core/documents/run.ts';
import { checkSchema } from './core/input/check-options.ts';
import { LEVELS_OPTIONS, PATH_OPTIONS } from './engines/path/jobs/options.ts';
import { AUDIT_OPTIONS, HAND_OPTIONS, PAYTABLE_OPTIONS } from './engines/poker/jobs/options.ts';
import { COUNT_OPTIONS } from './engines/poker/options.ts';
import { asJob } from './host/files/job.ts';
import { publicJob } from './jobs/job.ts';
import { REPLAY_OPTIONS, type ReplayOptions, RUN_OPTIONS, type RunOptions } from './jobs/run/options.ts';
import type { TournamentDocument } from './jobs/tournament/document.ts';
import { TOURNAMENT_OPTIONS, type TournamentOptions } from './jobs/tournament/options.ts';
import { SENSITIVITY_OPTIONS, TUNE_OPTIONS } from './jobs/vary/options.ts';

/**
 * Runs a model and resolves to its result document. `results` depends only on the model, the parameters, the seed and
 * the number of trials. After an abort it resolves to what was finished, marked `partial`.
 *
 * Rejects with an `InputError` for bad options, and with a `RunError` when the run cannot finish.
 */
export const run: (options: RunOptions) => Promise<RunDocument> = publicJob(
  'run',
  RUN_OPTIONS,
  () => import('./jobs/run/run.ts'),
);

/** Runs one trial of a result again, on the calling thread. */
export async function replay(result: RunDocument, options: ReplayOptions): Promise<ReplayDocument> {
  checkSchema('replay', options, REPLAY_OPTIONS);
  return asJob(async () => (await import('./jobs/run/replay.ts')).replay(result, options));
}

/** Finds the parameters that meet a goal, as `shufflekit tune` does. After an abort the document is marked `partial`. */
export const tune = publicJob('tune', TUNE_OPTIONS, () => import('./jobs/tune/tune.ts'));

/** Ranks parameters by their share of a metric's variance, as `shufflekit sensitivity` does. An abort is as in `tune`. */
export const sensitivity = publicJob(
  'sensitivity',
  SENSITIVITY_OPTIONS,
  () => import('./jobs/sensitivity/sensitivity.ts'),
);

/** Plays bots against each other and rates them, as `shufflekit tournament` does. An abort is as in `tune`. */
export const tournament: (options: TournamentOptions) => Promise<TournamentDocument> = publicJob(
  'tournament',
  TOURNAMENT_OPTIONS,
  () => import('./jobs/tournament/tournament.ts'),
);

/** Finds shortest paths on a map file, as `shufflekit path` does. After an abort it rejects with the signal's reason. */
export const findPaths = publicJob('findPaths', PATH_OPTIONS, () => import('./engines/path/jobs/find-paths.ts'));

/** Checks that every spawn of several levels has a route, as `shufflekit path LEVEL… --check` does. */
export const checkLevels = publicJob(
  'checkLevels',
  LEVELS_OPTIONS,
  () => import('./engines/path/jobs/check-levels.ts'),
);

/** Names poker hands and finds the winners of showdowns, as `shufflekit hand` does. */
export const judgeHands = publicJob('judgeHands', HAND_OPTIONS, () => import('./engines/poker/jobs/judge-hands.ts'));

/** Counts exactly how many poker hands fall in each category, as `shufflekit count` does. */
export const countCategories = publicJob(
  'countCategories',
  COUNT_OPTIONS,
  () => import('./engines/poker/jobs/count-categories.ts'),
);

/** Works out the exact return of a paytable, and perhaps the holds of one hand, as `shufflekit paytable` does. */
export const solvePaytable = publicJob(
  'solvePaytable',
  PAYTABLE_OPTIONS,
  () => import('./engines/poker/jobs/solve-paytable.ts'),
);

/** Tests whether a shuffle or a log of deals is fair, as `shufflekit audit` does. A bias is data in the result. */
export const auditDealer = publicJob(
  'auditDealer',
  AUDIT_OPTIONS,
  () => import('./engines/poker/jobs/audit/audit-dealer.ts'),
);
