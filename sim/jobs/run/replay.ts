import type { ReplayDocument, RunDocument } from '../../core/documents/run.ts';
import { parseAmount } from '../../core/input/amount.ts';
import { InputError, messageOf, quote } from '../../core/input/errors.ts';
import type { AnyModel } from '../../core/model/model.ts';
import { filesAsNamed, withRelativePaths } from '../../host/files/relative-paths.ts';
import { describeEnvironment } from '../../host/installation.ts';
import { migrateResult } from '../../stored/read.ts';
import { withFootage } from './annotate.ts';
import { sendErrand, type Watched } from './errands.ts';
import type { Job } from './execute/job.ts';
import { TrialError } from './execute/trial-error.ts';
import type { ReplayOptions } from './options.ts';
import { describeModel, isBuiltIn, loadModel, matchVersion, playingAs } from './plan/load-model.ts';
import { MOST_TRIALS, patienceOf } from './plan/plan.ts';
import type { ResolvedPoints } from './plan/resolve-points.ts';
import { MOST_POINTS } from './plan/sweep.ts';
import { contradictionsOf } from './results/contradictions.ts';

export async function replay(document: RunDocument, options: ReplayOptions): Promise<ReplayDocument> {
  const result = await migrateResult(document);
  if (result.method === 'exact')
    throw new InputError('an exact result has paths and no trials; a run without --exact can be replayed');
  const point = parseAmount('point', options.point ?? 0, 0, result.results.length - 1);
  const { trials } = result.results[point]!;
  if (trials === 0) throw new InputError('the result holds no trials');
  const trial = parseAmount('trial', options.trial, 0, trials - 1);
  const given = options.model ?? result.modelFile;
  if (given === undefined && !result.builtIn) {
    throw new InputError(`the result does not say where the model ${quote(result.model)} is; give it with --model`);
  }
  const loaded = await loadWatched(given ?? result.model, options);
  const match = loaded.model.name === result.model ? matchVersion(loaded, result) : 'other';
  const refuse = (evidence: string) => {
    const [then, now] = [`${result.model} ${result.modelVersion}`, `${loaded.model.name} ${loaded.version}`];
    return new InputError(`the result comes from another model version (${then}, now ${now})${evidence}`);
  };
  if (match === 'other') throw refuse(', so its trials would differ');

  const player = playingAs(loaded, result.modelVersion);
  const points = result.results.map(({ params }) => params);
  const params = structuredClone(points[point]!);
  const issue = player.model.params?.safeParse(params).error?.issues[0];
  if (issue && match === 'unknown') throw refuse(`: it does not take the stored ${issue.path.join('.')}`);
  if (issue) throw new InputError(`the result is damaged at params.${issue.path.join('.')}`);
  const files = filesAsNamed(result.files, (texts) => player.model.files?.(params, texts) ?? []);
  const job = { seed: result.seed, version: player.version, points: points.with(point, params), files, rows: false };
  const played = await replayTrial(player, { ...result, points }, job, point, trial);
  const stored = withRelativePaths(result.results[point]!);
  const recalled =
    isBuiltIn(player) || result.repeatable === false
      ? []
      : await sendErrand(player, 'recall', job, point, stored).catch((error) => [
          `a trial that was played as a check failed: ${messageOf(error)}`,
        ]);
  const own = contradictionsOf(stored, withRelativePaths(played));
  const contradictions = own.length > 0 ? own : recalled;
  if (match === 'unknown' && contradictions[0] && result.repeatable !== false) throw refuse(`: ${contradictions[0]}`);
  return {
    ...played,
    ...(contradictions.length > 0 && { contradictions }),
    ...(result.repeatable === false && { repeatable: false }),
  };
}

/** Replays without a stored result, as after a trial that threw. */
export async function replayModel(
  model: string,
  options: Omit<ReplayOptions, 'model'> & { seed: string; params?: Record<string, unknown> },
): Promise<ReplayDocument> {
  const trial = parseAmount('trial', options.trial, 0, MOST_TRIALS - 1);
  const point = parseAmount('point', options.point ?? 0, 0, MOST_POINTS - 1);
  const loaded = await loadWatched(model, options);
  const resolved = await sendErrand(loaded, 'resolve', options.params);
  await sendErrand(loaded, 'prepare', resolved);
  const points = new Array(point + 1).fill(resolved.points[0]);
  const job = { seed: options.seed, version: loaded.version, points, files: resolved.files, rows: false };
  return replayTrial(loaded, { ...resolved, points }, job, point, trial);
}

async function loadWatched(model: string | URL | AnyModel, { timeout }: ReplayOptions): Promise<Watched> {
  const patience = patienceOf({ timeout });
  return { ...(await loadModel(model, timeout === undefined ? undefined : patience)), ...patience };
}

async function replayTrial(
  loaded: Watched,
  resolved: ResolvedPoints,
  job: Job,
  point: number,
  trial: number,
): Promise<ReplayDocument> {
  const played = await sendErrand(loaded, 'play', job, point, trial);
  if ('fault' in played) throw new TrialError(played.fault, job.seed, resolved);
  return withFootage<ReplayDocument>(loaded, {
    format: 1,
    kind: 'replay',
    ...describeModel(loaded),
    seed: job.seed,
    point,
    params: job.points[point]!,
    changed: [...resolved.changed, ...resolved.swept],
    ambiguous: resolved.ambiguous,
    folder: resolved.folder,
    ...played,
    environment: describeEnvironment(),
  });
}
