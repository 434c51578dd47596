// Every worker imports `shufflekit` along with a user's model, so each job is loaded only when it is called.

import { checkOptions } from './core/input/check-options.ts';
import type { LevelsDocument, PathDocument } from './engines/path/documents.ts';
import type { CheckLevelsOptions } from './engines/path/jobs/check-levels.ts';
import type { FindPathsOptions } from './engines/path/jobs/options.ts';
import type { CountOptions } from './engines/poker/count-hands.ts';
import type { AuditDocument, CountDocument, HandDocument, PaytableDocument } from './engines/poker/documents.ts';
import type { AuditOptions } from './engines/poker/jobs/audit/audit-dealer.ts';
import type { JudgeHandsOptions } from './engines/poker/jobs/judge-hands.ts';
import type { SolvePaytableOptions } from './engines/poker/jobs/solve-paytable.ts';
import { asJob } from './host/files/job.ts';
import type { SensitivityDocument } from './jobs/sensitivity/document.ts';
import type { SensitivityOptions } from './jobs/sensitivity/sensitivity.ts';
import type { TuneDocument } from './jobs/tune/document.ts';
import type { TuneOptions } from './jobs/tune/tune.ts';

export type {
  AuditOptions,
  CheckLevelsOptions,
  CountOptions,
  FindPathsOptions,
  JudgeHandsOptions,
  SensitivityOptions,
  SolvePaytableOptions,
  TuneOptions,
};

const PATHS =
  'from to algorithm maxIterations bodySize moves partial check walls notWalls player spawns level cellSize signal onProgress';

/** Finds shortest paths on a map file, as `shufflekit path` does. After an abort it rejects with the signal's reason. */
export async function findPaths(options: FindPathsOptions): Promise<PathDocument> {
  checkOptions('findPaths', options, `file scenarioFile ${PATHS}`);
  return asJob(async () => (await import('./engines/path/jobs/find-paths.ts')).findPaths(options));
}

/** Checks that every spawn of several levels has a route, as `shufflekit path LEVEL… --check` does. */
export async function checkLevels(options: CheckLevelsOptions): Promise<LevelsDocument> {
  checkOptions('checkLevels', options, `files ${PATHS}`);
  return asJob(async () => (await import('./engines/path/jobs/check-levels.ts')).checkLevels(options));
}

/** Names poker hands and finds the winners of showdowns, as `shufflekit hand` does. */
export async function judgeHands(options: JudgeHandsOptions): Promise<HandDocument> {
  checkOptions('judgeHands', options, 'cards file game wild deck onNotice');
  return asJob(async () => (await import('./engines/poker/jobs/judge-hands.ts')).judgeHands(options));
}

/** Counts exactly how many poker hands fall in each category, as `shufflekit count` does. */
export async function countCategories(options: CountOptions = {}): Promise<CountDocument> {
  checkOptions('countCategories', options, 'cards wild jokers deck');
  return (await import('./engines/poker/jobs/count-categories.ts')).countCategories(options);
}

/** Works out the exact return of a paytable, and perhaps the holds of one hand, as `shufflekit paytable` does. */
export async function solvePaytable(options: SolvePaytableOptions): Promise<PaytableDocument> {
  checkOptions('solvePaytable', options, 'file table hand');
  return asJob(async () => (await import('./engines/poker/jobs/solve-paytable.ts')).solvePaytable(options));
}

/** Tests whether a shuffle or a log of deals is fair, as `shufflekit audit` does. A bias is data in the result. */
export async function auditDealer(options: AuditOptions): Promise<AuditDocument> {
  checkOptions(
    'auditDealer',
    options,
    'file shuffle deals seed timeout cards unordered deck jokers confidence signal onProgress',
  );
  return asJob(async () => (await import('./engines/poker/jobs/audit/audit-dealer.ts')).auditDealer(options));
}

/** Finds the parameters that meet a goal, as `shufflekit tune` does. After an abort the document is marked `partial`. */
export async function tune(options: TuneOptions): Promise<TuneDocument> {
  return asJob(async () => (await import('./jobs/tune/tune.ts')).tune(options), [options?.checkpoint]);
}

/** Ranks parameters by their share of a metric's variance, as `shufflekit sensitivity` does. An abort is as in `tune`. */
export async function sensitivity(options: SensitivityOptions): Promise<SensitivityDocument> {
  return asJob(
    async () => (await import('./jobs/sensitivity/sensitivity.ts')).sensitivity(options),
    [options?.checkpoint],
  );
}
