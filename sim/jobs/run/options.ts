import { type OptionsOf, option, required } from '../../core/input/options.ts';
import type { AnyModel } from '../../core/model/model.ts';
import { CONTROL_OPTIONS, NOTICE_OPTION, WORKERS_OPTION } from '../job.ts';
import type { Origin } from './plan/experiment-paths.ts';

type GivenModel = string | URL | AnyModel;

export const MODEL_FILE = /\.([cm]?[jt]s|[jt]sx)$/i;

const MODEL_OPTIONS = {
  /**
   * A built-in model or its name, the path of a model file, or a model object. An object of your own runs on the calling
   * thread, since functions cannot be sent to workers; pass its file to use every core.
   */
  model: required(
    option.text<GivenModel>(
      '<model>',
      'poker, equity, arena, rpg, a model or game file (.ts, .js) or an experiment file (.yaml, .json)',
    ),
  ),
  /** Default: drawn at random, or the checkpoint's. */
  seed: option.text<string | number>(
    '--seed <text>',
    'the same seed gives the same results (default: drawn at random)',
  ),
  ...WORKERS_OPTION,
  /** Nested, or with dotted names such as `'map.density'`. */
  params: option.parameters('--set <name=value>', 'change a parameter'),
};

const SESSION_OPTIONS = {
  /** Of every interval. Default: 0.95. */
  confidence: option.amount('--confidence <level>', 'of every interval (default: 0.95)'),
  /** A file that keeps the progress, and from which the work goes on. */
  checkpoint: option.keptFile('--checkpoint <file>', 'keep the progress in this file, and go on from it'),
  /** Seconds after which unfinished work fails. */
  timeout: option.amount('--timeout <seconds>', 'give up after this long, and exit 3'),
  /** The URL of a Redis server through which `shufflekit worker` processes do the work. */
  redis: option.text(
    '--redis <url>',
    'spread the trials over `shufflekit worker` processes (or SHUFFLEKIT_REDIS_URL)',
    {
      env: 'SHUFFLEKIT_REDIS_URL',
    },
  ),
  /** For the command alone, which sets it for an experiment file. */
  origin: option.code<Origin>(),
  ...CONTROL_OPTIONS,
  ...NOTICE_OPTION,
};

/** What every job takes that plays trials of a model. */
export const TRIAL_OPTIONS = { ...MODEL_OPTIONS, ...SESSION_OPTIONS };
export type TrialSchema = typeof TRIAL_OPTIONS & typeof WORKERS_OPTION & typeof NOTICE_OPTION;

export const RUN_OPTIONS = {
  /** Such as `1e6` or `'1M'`. Default: the model's own, or with `targetError` as many as that takes. */
  trials: option.amount('--trials <amount>', 'how many, such as 50000, 1e8 or 100M'),
  /** In place of trials, play every sequence of the model's discrete draws, each with its probability. */
  exact: option.toggle('--exact', "in place of trials, play every sequence of the model's discrete draws"),
  ...MODEL_OPTIONS,
  /** For each parameter a list of values, or text such as `'1,2,5'` or `'0..1:0.25'`. */
  sweep: option.ranges('--sweep <name=values>', 'try a,b,c or from..to:step', { participle: 'swept' }),
  /** Stop once each of these metrics is known to within ± this much, at every point. */
  targetError: option.named('--target-error <metric=halfwidth>', 'stop once the interval is this narrow'),
  /** The same, as a share of each estimate, such as `'1%'`. */
  targetRelativeError: option.named(
    '--target-relative-error <metric=share>',
    'the same as a share of the estimate, such as paid=1%',
  ),
  /** Further metrics, each the sum of one outcome over the sum of another: `{ edge: ['net', 'wagered'] }`. */
  ratios: option.named<Readonly<Record<string, string | readonly string[]>>>(
    '--ratio <name=a/b>',
    'add a metric: the sum of one outcome over that of another',
  ),
  /** Statistics to report with their intervals, such as `'turns.p95'` and `'turns.sd'`. */
  metrics: option.texts('--metric <name>', 'add a statistic, such as turns.p95 or turns.sd, with its interval'),
  /** Ranks the points of a sweep, as in `'max:won'` or `'min:turns'`. */
  best: option.text(
    '--best <max:metric>',
    'rank the points of a sweep (or min:), and say which are tied with the top one',
  ),
  /** For a game with payoffs, `'move'` measures what each kind of move is worth, in further plays. */
  by: option.text<'move'>('--by <move>', 'for a game: how often each kind of move is taken, and what it is worth'),
  /** Checks such as `'survived>=0.4'`. */
  expect: option.texts('--expect <check>', "exit 1 unless the whole interval meets 'METRIC>=VALUE'"),
  /** A CSV file for one row per trial. */
  rows: option.keptFile('--rows <file>', 'write one CSV row for each trial'),
  ...SESSION_OPTIONS,
};
export type RunOptions = OptionsOf<typeof RUN_OPTIONS & TrialSchema>;

export const REPLAY_OPTIONS = {
  /** From 0. */
  trial: required(option.amount('--trial <number>', 'which trial, from 0')),
  /** In a sweep, from 0. Default: 0. */
  point: option.amount('--point <number>', 'which point of a sweep, from 0'),
  /** The model, if its file has moved since the run, or if it was an object. */
  model: option.text<GivenModel>('--model <file>', 'where the model file is, if it has moved'),
  /** Seconds after which an unfinished replay fails. */
  timeout: TRIAL_OPTIONS.timeout,
};
export type ReplayOptions = OptionsOf<typeof REPLAY_OPTIONS>;
