import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseAmount, parseConfidence, parsePositive } from '../../../core/input/amount.ts';
import { textsOf } from '../../../core/input/check-options.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { blaming, OptionError } from '../../../core/input/option-error.ts';
import { earlierVersionIn } from '../../../core/model/versions.ts';
import type { Ratios } from '../../../core/stats/summary/summary.ts';
import type { Layer } from '../../../game/layers.ts';
import { checkWritable } from '../../../host/files/files.ts';
import { workerCount } from '../../../host/pool.ts';
import { parseRedisUrl, type RedisAddress } from '../../../host/redis/address.ts';
import { readStored } from '../../../stored/read.ts';
import type { Patience } from '../apart.ts';
import type { RunOptions } from '../options.ts';
import { type Goal, parseBest } from '../results/best.ts';
import { type Expectation, parseExpectation } from '../stop/expectations.ts';
import { parseRelativeTarget, parseTarget, type Target } from '../stop/targets.ts';
import { type LoadedModel, loadModel } from './load-model.ts';
import { checkPoints, planPoints } from './plan-points.ts';
import type { ResolvedPoints } from './resolve-points.ts';

export const MOST_TRIALS = 1e13;
const DEFAULT_TRIALS = 10_000;
// The longest wait that a timer can hold.
const MOST_TIMEOUT_SECONDS = 2_000_000;

/** A run's options, read and checked. */
export interface Plan extends LoadedModel, ResolvedPoints, Patience {
  trials: number;
  workers: number;
  confidence: number;
  targets: Target[];
  expectations: Expectation[];
  ratios: Ratios;
  /** Statistics that are wanted for their own sake. */
  metrics: readonly string[];
  best: Goal | undefined;
  redis: RedisAddress | undefined;
  /** What `model` is under, if it is not the game itself. */
  layer?: Layer;
}

export async function makePlan(options: RunOptions): Promise<Plan> {
  if (!options?.model) throw new InputError("run() needs a model, as in run({ model: 'poker', trials: 1e6 })");
  const { trials, redis, targetError = {}, targetRelativeError = {}, expect = [], best } = options;
  const targets = [
    ...Object.entries(targetError).map(([metric, halfWidth]) =>
      blaming(`targetError.${metric}`, () => parseTarget(metric, halfWidth)),
    ),
    ...Object.entries(targetRelativeError).map(([metric, share]) =>
      blaming(`targetRelativeError.${metric}`, () => parseRelativeTarget(metric, share)),
    ),
  ];
  const checked = {
    targets,
    expectations: textsOf('expect', expect).map((text, index) =>
      blaming(`expect.${index}`, () => parseExpectation(text)),
    ),
    metrics: [options.metrics ?? []].flat(),
    best: best === undefined ? undefined : blaming('best', () => parseBest(best)),
    workers: blaming('workers', () => workerCount(options.workers)),
    confidence: blaming('confidence', () => parseConfidence(options.confidence ?? 0.95)),
    redis: blaming('redis', () => (redis ? parseRedisUrl(redis) : undefined)),
    ...patienceOf(options),
  };
  for (const option of ['checkpoint', 'rows'] as const) {
    const path = options[option];
    if (path !== undefined) blaming(option, () => checkWritable(path));
  }
  if (options.rows && options.checkpoint && resolve(options.rows) === resolve(options.checkpoint)) {
    throw new InputError(`${options.rows} cannot hold both the rows and the checkpoint`);
  }
  const loaded = await loadModel(options.model, checked);
  const fallback = targets.length > 0 ? MOST_TRIALS : (loaded.model.defaultTrials ?? DEFAULT_TRIALS);
  const plan = {
    ...loaded,
    ...checked,
    ratios: parseRatios(loaded.model.ratios, options.ratios),
    trials: blaming('trials', () => parseAmount('trials', trials ?? fallback, 1, MOST_TRIALS)),
    ...(await planPoints({ ...loaded, ...checked }, options)),
  };
  if (plan.best && plan.swept.length === 0)
    throw new OptionError('best', 'best ranks the points of a sweep, and there is none');
  await checkResumable(plan, plan, options.checkpoint);
  return plan;
}

/** As `checkPoints`. But a checkpoint goes on under the version that began it, which may take what today's refuses. */
export function checkResumable(plan: Plan, points: ResolvedPoints, checkpoint: string | undefined): Promise<void> {
  return checkPoints(plan, points).catch((error) => {
    const earlier = error instanceof InputError ? earlierVersionOf(plan, checkpoint) : undefined;
    return earlier === undefined ? Promise.reject(error) : checkPoints(plan, points, earlier);
  });
}

function earlierVersionOf({ model }: LoadedModel, checkpoint: string | undefined): string | undefined {
  if (!model.earlierVersions || checkpoint === undefined || !existsSync(checkpoint)) return undefined;
  return earlierVersionIn(model, String(Object(readStored(checkpoint)).modelVersion));
}

export function patienceOf({ signal, timeout }: Pick<RunOptions, 'signal' | 'timeout'>): Patience {
  const timeoutSeconds = blaming('timeout', () =>
    timeout === undefined ? undefined : parsePositive('timeout', timeout, MOST_TIMEOUT_SECONDS),
  );
  return { signal, timeoutSeconds };
}

/** Aborts with the caller's signal, or once the timeout has passed from now. */
export function deadlineOf({ signal, timeoutSeconds }: Patience): AbortSignal {
  const timeout = new AbortController();
  // Node may collect an `AbortSignal.timeout` that only `any` refers to, and it then never fires.
  if (timeoutSeconds !== undefined) setTimeout(() => timeout.abort(), Math.ceil(1000 * timeoutSeconds)).unref();
  return AbortSignal.any([timeout.signal, signal ?? []].flat());
}

/** Each as `['net', 'wagered']` or `'net/wagered'`. */
type GivenRatios = Readonly<Record<string, string | readonly string[]>>;

/** The model's own ratios and those of the run, which win. */
function parseRatios(...given: (GivenRatios | undefined)[]): Ratios {
  const entries = given.flatMap((ratios) => Object.entries(ratios ?? {}));
  return Object.fromEntries(entries.map(([name, it]) => [name, blaming(`ratios.${name}`, () => parseRatio(name, it))]));
}

function parseRatio(name: string, given: unknown): [string, string] {
  const parts = typeof given === 'string' ? given.split('/').map((part) => part.trim()) : given;
  if (Array.isArray(parts) && parts.length === 2 && parts.every((part) => part && typeof part === 'string'))
    return [parts[0], parts[1]];
  throw new InputError(`the ratio ${name} must name two outcomes, as in net/wagered, not ${quote(String(given))}`);
}
