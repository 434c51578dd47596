import type { z } from 'zod';
import { checkKeys } from '../input/check-options.ts';
import type { Random } from '../random/random.ts';
import type { Invariant } from './invariant.ts';
import type { Presentable, Totals } from './presentation.ts';
import type { Timeline } from './timeline.ts';

/** What a game's definition may declare as any model does. */
export const DECLARED_FIELDS = [
  ...(['name', 'description', 'version', 'earlierVersions', 'params', 'defaultTrials'] as const),
  ...(['files', 'defaults', 'prepare', 'categories', 'exact', 'bounds', 'ratios', 'warnings'] as const),
  ...(['outcomes', 'curves', 'headline', 'notes', 'advice', 'map', 'watch'] as const),
];

const FIELDS = [...DECLARED_FIELDS, ...(['trial', 'batch', 'invariants', 'film', 'game'] as const)];

export type ModelField = (typeof FIELDS)[number];
export const MODEL_FIELDS: readonly string[] = FIELDS;

/**
 * Numbers and booleans become metrics, strings are counted, and the items of a list are tallied across trials.
 * `null` means "not observed in this trial".
 */
export type OutcomeValue = number | boolean | string | readonly string[] | null | undefined;
/** Outcomes may nest: `{ gold: { spent: 3 } }` is the outcome `gold.spent`. */
export type Outcome = { [name: string]: OutcomeValue | Outcome };
export type FlatOutcome = Record<string, OutcomeValue>;

/** The text of each file that a model asked for, by the name it used. */
export type Files = Readonly<Record<string, string>>;

/** Records that `times` trials of a block had `value` for the outcome `name`. */
export type Tally = (name: string, value: number | boolean | string, times: number) => void;

/**
 * Trials made a block at a time, from one stream for each block. Both functions must describe the same trials, and
 * the first trials of a block must not depend on `count`.
 */
export interface Batch<Setup, Result> {
  blockTrials: number;
  /** The fast form: totals for the first `count` trials of the block. */
  tally(setup: Setup, random: Random, count: number, tally: Tally): void;
  /** The same trials one by one, for replays, CSV rows and invariants. */
  outcomes(setup: Setup, random: Random, count: number): Iterable<Result>;
}

interface ModelBasics<Schema extends z.ZodType, Result, Setup> extends Presentable<z.output<Schema>> {
  name: string;
  description?: string;
  /** Change it whenever a seed's results change. A model file is also identified by a hash of its code. */
  version?: string;
  /** Those that it can still play, to replay their results and resume their checkpoints. `prepare` is told which. */
  earlierVersions?: readonly string[];
  /** A zod object. Put units in `.describe()`, which `run MODEL --help` prints. */
  params?: Schema;
  /** How many trials run when nothing else says. Default: 10,000. */
  defaultTrials?: number;
  /**
   * All the text files that these parameters need. They are read once, stored in the result and handed to `prepare`.
   * It is asked again with the `texts` read so far until it names nothing new, so one file may lead to others.
   */
  files?(params: z.output<Schema>, texts?: Files): string[];
  /** Defaults that the files hold, by dotted name. They replace the schema's, but never what was set. */
  defaults?(params: z.output<Schema>, files: Files): Record<string, unknown>;
  /** Work shared by many trials. It also runs before the first trial, so an `InputError` here refuses the run. */
  prepare?(params: z.output<Schema>, files: Files, earlierVersion?: string): Setup;
  /** Checked on every trial; only `true` holds. */
  invariants?: Record<string, Invariant<NoInfer<Result>, z.output<Schema>>>;
  /** The values a string outcome can take, in display order, so that one that never came up still has an interval. */
  categories?(params: z.output<Schema>): Record<string, readonly string[]>;
  /** Known probabilities of string outcomes. The result sets them beside the estimates and tests the fit. */
  exact?(params: z.output<Schema>): Record<string, Record<string, number>>;
  /** The least and the most that numeric outcomes can be. Their intervals then allow for values that never came up. */
  bounds?(params: z.output<Schema>): Record<string, readonly number[] | undefined>;
  /** Further metrics, each the sum of one outcome over the sum of another, as in `{ edge: ['net', 'wagered'] }`. */
  ratios?: Record<string, readonly [string, string]>;
  warnings?(totals: Totals, params: z.output<Schema>, files?: Files): string[];
  /** The `Game` that `defineGame` sets, for those who play the trial move by move. */
  game?: object;
}

/** `prepare` and `trial` may be async, so `Setup` and `Result` may be promises. */
export type Model<
  Schema extends z.ZodType = z.ZodType,
  Result extends Outcome | Promise<Outcome> = Outcome,
  Setup = unknown,
> = ModelBasics<Schema, Awaited<Result>, Setup> &
  (
    | {
        trial(params: z.output<Schema>, random: Random, setup: Awaited<Setup>, timeline?: Timeline): Result;
        batch?: undefined;
      }
    | { batch: Batch<Awaited<Setup>, Result>; trial?: undefined }
  );

/** A model of any parameters and outcomes, as the runner sees it. */
// biome-ignore lint/suspicious/noExplicitAny: invariants take outcomes as arguments, so no narrower type covers all models
export type AnyModel = Model<any, any, any>;

/** Declares a model, inferring the types of its parameters and outcomes. */
export function defineModel<
  Schema extends z.ZodType = z.ZodObject,
  Result extends Outcome | Promise<Outcome> = Outcome,
  Setup = undefined,
>(model: Model<Schema, Result, Setup>): Model<Schema, Result, Setup> {
  // This stops compiling when the contract gains a field that is not listed.
  const fields: keyof AnyModel extends ModelField ? readonly string[] : never = MODEL_FIELDS;
  checkKeys('the model', 'field', model ?? {}, fields);
  return model;
}
