import type { AnyModel } from '../../core/model/model.ts';
import type { Control } from '../../host/progress.ts';
import type { Origin } from './plan/experiment-paths.ts';
import type { GivenRatios } from './plan/ratios.ts';
import type { Sweep } from './plan/sweep.ts';

/** Amounts may also be text, such as `'1M'`. */
export interface RunOptions extends Control {
  /**
   * A built-in model or its name, the path of a model file, or a model object. An object of your own runs on the calling
   * thread, since functions cannot be sent to workers; pass its file to use every core.
   */
  model: string | URL | AnyModel;
  /** Nested, or with dotted names such as `'map.density'`. */
  params?: Record<string, unknown> | undefined;
  sweep?: Sweep | undefined;
  /** Default: the model's own, or with `targetError` as many as that takes. */
  trials?: number | string | undefined;
  /** Default: drawn at random, or the checkpoint's. */
  seed?: string | number | undefined;
  /** Default: one for each core, within any CPU quota. */
  workers?: number | string | undefined;
  /** Default: 0.95. */
  confidence?: number | string | undefined;
  /** Stop once each of these metrics is known to within ± this much, at every point. */
  targetError?: Record<string, number | string> | undefined;
  /** The same, as a share of each estimate, such as `'1%'`. */
  targetRelativeError?: Record<string, number | string> | undefined;
  /** Further metrics, each the sum of one outcome over the sum of another: `{ edge: ['net', 'wagered'] }`. */
  ratios?: GivenRatios | undefined;
  /** Statistics to report with their intervals, such as `'turns.p95'` and `'turns.sd'`. */
  metrics?: readonly string[] | undefined;
  /** Ranks the points of a sweep, as in `'max:won'` or `'min:turns'`. */
  best?: string | undefined;
  /** In place of trials, play every sequence of the model's discrete draws, each with its probability. */
  exact?: boolean | undefined;
  /** Checks such as `'survived>=0.4'`. */
  expect?: readonly string[] | undefined;
  /** A file that keeps the progress, and from which the run goes on. */
  checkpoint?: string | undefined;
  /** A CSV file for one row per trial. */
  rows?: string | undefined;
  /** Seconds after which an unfinished run fails. */
  timeout?: number | string | undefined;
  /** The URL of a Redis server through which `shufflekit worker` processes do the work. */
  redis?: string | undefined;
  /** @internal The command sets it for an experiment file. */
  origin?: Origin | undefined;
  /** Told of things worth knowing while the run goes on, such as that it is waiting for workers. */
  onNotice?: ((message: string) => void) | undefined;
}

export const OPTION_NAMES = [
  'model',
  'params',
  'sweep',
  'trials',
  'seed',
  'workers',
  'confidence',
  'targetError',
  'targetRelativeError',
  'ratios',
  'metrics',
  'best',
  'exact',
  'expect',
  'checkpoint',
  'rows',
  'timeout',
  'redis',
] as const;
