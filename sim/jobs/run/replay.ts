import type { ReplayDocument, RunDocument } from '../../core/documents/run.ts';
import { parseAmount } from '../../core/input/amount.ts';
import { InputError, quote } from '../../core/input/errors.ts';
import { brokenInvariants } from '../../core/model/invariant.ts';
import type { AnyModel } from '../../core/model/model.ts';
import { Columns } from '../../core/stats/record/columns.ts';
import { flatOutcome } from '../../core/stats/record/flat-outcome.ts';
import { BUILT_IN_NAMES } from '../../engines/built-in-models.ts';
import { brokenAt } from '../../game/trial.ts';
import { filesAsNamed, withRelativePaths } from '../../host/files/relative-paths.ts';
import { describeEnvironment } from '../../host/installation.ts';
import { describeFault } from './execute/compute-chunk.ts';
import { playTrial, preparePoint } from './execute/point.ts';
import { TrialError } from './execute/trial-error.ts';
import { describeModel, isSameVersion, type LoadedModel, loadModel, playingAs } from './plan/load-model.ts';
import { MOST_TRIALS } from './plan/plan.ts';
import { checkPrepares, type ResolvedPoints, resolvePoints } from './plan/resolve-points.ts';
import { MOST_POINTS } from './plan/sweep.ts';
import { contradictionsOf } from './results/contradictions.ts';
import { withFootage } from './results/footage.ts';
import { presentPoints } from './results/present.ts';

export interface ReplayOptions {
  /** From 0. */
  trial: number | string;
  /** In a sweep, from 0. Default: 0. */
  point?: number | string | undefined;
  /** The model, if its file has moved since the run, or if it was an object. */
  model?: string | URL | AnyModel | undefined;
}

export async function replay(result: RunDocument, options: ReplayOptions): Promise<ReplayDocument> {
  if (result.method === 'exact')
    throw new InputError('an exact result has paths and no trials; a run without --exact can be replayed');
  const point = parseAmount('point', options.point ?? 0, 0, result.results.length - 1);
  const { trials } = result.results[point]!;
  if (trials === 0) throw new InputError('the result holds no trials');
  const trial = parseAmount('trial', options.trial, 0, trials - 1);
  const given = options.model ?? result.modelFile;
  if (given === undefined && !(result.builtIn ?? BUILT_IN_NAMES.includes(result.model))) {
    throw new InputError(`the result does not say where the model ${quote(result.model)} is; give it with --model`);
  }
  const loaded = await loadModel(given ?? result.model);
  if (loaded.model.name !== result.model || !isSameVersion(loaded, result)) {
    const [then, now] = [`${result.model} ${result.modelVersion}`, `${loaded.model.name} ${loaded.version}`];
    throw new InputError(
      `the result comes from another model version (${then}, now ${now}), so its trials would differ`,
    );
  }
  const played = await replayTrial(
    playingAs(loaded, result.modelVersion),
    { ...result, points: result.results.map(({ params }) => params) },
    result.seed,
    point,
    trial,
  );
  const contradictions = contradictionsOf(withRelativePaths(result.results[point]!), withRelativePaths(played));
  return {
    ...played,
    ...(contradictions.length > 0 && { contradictions }),
    ...(result.repeatable === false && { repeatable: false }),
  };
}

/** Replays without a stored result, as after a trial that threw. */
export async function replayModel(
  model: string,
  options: Omit<ReplayOptions, 'model'> & { seed: string; params: Record<string, unknown> },
): Promise<ReplayDocument> {
  const trial = parseAmount('trial', options.trial, 0, MOST_TRIALS - 1);
  const point = parseAmount('point', options.point ?? 0, 0, MOST_POINTS - 1);
  const loaded = await loadModel(model);
  const resolved = resolvePoints(loaded.model, options.params);
  await checkPrepares(loaded.model, resolved);
  return replayTrial(
    loaded,
    { ...resolved, points: new Array(point + 1).fill(resolved.points[0]) },
    options.seed,
    point,
    trial,
  );
}

async function replayTrial(
  loaded: LoadedModel,
  resolved: ResolvedPoints,
  seed: string,
  point: number,
  trial: number,
): Promise<ReplayDocument> {
  const { model, version } = loaded;
  const { points } = resolved;
  const params = structuredClone(points[point]!);
  const parsed = model.params?.safeParse(params);
  if (parsed?.error) throw new InputError(`the result is damaged at params.${parsed.error.issues[0]!.path.join('.')}`);
  try {
    const files = filesAsNamed(resolved.files, (texts) => model.files?.(params, texts) ?? []);
    const prepared = await preparePoint(
      model,
      { seed, version, points: points.with(point, params), files, rows: false },
      point,
    );
    const outcome = await playTrial(prepared, trial);
    // Refuses what a run would refuse, such as NaN.
    new Columns().addOutcome(outcome, trial);
    const broken = brokenInvariants(model.invariants, outcome, params);
    const messages = broken.flatMap(({ invariant, message }) => (message ? [[invariant, message]] : []));
    const violations = broken.map(({ invariant }) => invariant);
    return await withFootage(model, {
      format: 1,
      kind: 'replay',
      ...describeModel(loaded),
      seed,
      point,
      trial,
      params,
      changed: [...resolved.changed, ...resolved.swept],
      ambiguous: resolved.ambiguous,
      folder: resolved.folder,
      files: Object.fromEntries((model.files?.(params, files) ?? []).map((name) => [name, files[name]!])),
      outcome: JSON.parse(JSON.stringify(flatOutcome(outcome), (_, value) => value ?? null)),
      presentation: presentPoints(model, [params]),
      violations,
      ...(messages.length > 0 && { messages: Object.fromEntries(messages) }),
      ...(model.game && {
        brokenAt: Object.fromEntries(violations.map((name) => [name, brokenAt(outcome, name)!.step])),
      }),
      environment: describeEnvironment(),
    });
  } catch (error) {
    throw new TrialError(describeFault(error, point, trial), seed, resolved);
  }
}
