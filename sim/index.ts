export type { Metric, PointResult, ReplayDocument, RunDocument } from './core/documents/run.ts';
export { InputError, RunError } from './core/input/errors.ts';
export { defineModel, type Model, type Outcome } from './core/model/model.ts';
export type { OutcomeInfo } from './core/model/presentation.ts';
export type { Timeline } from './core/model/timeline.ts';
export { createRandom, type Random } from './core/random/random.ts';
export { z } from './core/zod.ts';
export { arena } from './engines/arena/model/arena.ts';
export type { LevelsDocument, PathDocument } from './engines/path/documents.ts';
export type { AuditDocument, CountDocument, HandDocument, PaytableDocument } from './engines/poker/documents.ts';
export { equity } from './engines/poker/models/equity.ts';
export { poker } from './engines/poker/models/poker.ts';
export { rpg } from './engines/rpg/model.ts';
export { defineGame, type GameModel } from './game/define-game.ts';
export type { Bot } from './game/game.ts';
export type { Shape } from './game/shapes.ts';
export type { Progress } from './host/progress.ts';
export type { RunOptions } from './jobs/run/options.ts';
export { type ReplayOptions, replay, run } from './jobs/run/public.ts';
export type { SensitivityDocument } from './jobs/sensitivity/document.ts';
export type { TuneDocument } from './jobs/tune/document.ts';
export {
  type AuditOptions,
  auditDealer,
  type CheckLevelsOptions,
  type CountOptions,
  checkLevels,
  countCategories,
  type FindPathsOptions,
  findPaths,
  type JudgeHandsOptions,
  judgeHands,
  type SensitivityOptions,
  type SolvePaytableOptions,
  sensitivity,
  solvePaytable,
  type TuneOptions,
  tune,
} from './public-jobs.ts';
