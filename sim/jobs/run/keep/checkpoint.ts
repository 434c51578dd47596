import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { runDocumentSchema, sourceStampSchema } from '../../../core/documents/run.ts';
import { quote } from '../../../core/input/errors.ts';
import { summariesCodec } from '../../../core/stats/summary/codec.ts';
import { writeTextFile } from '../../../host/files/files.ts';
import { PACKAGE_VERSION } from '../../../host/installation.ts';
import { readCheckpoint, refuseCheckpoint } from '../../../stored/checkpoint.ts';
import { MOST_STORED_MEGABYTES } from '../../../stored/read.ts';
import type { Finding } from '../execute/repeat-check.ts';
import { playedSchema } from '../execute/repeat-check.ts';
import { matchVersion } from '../plan/load-model.ts';
import type { Plan } from '../plan/plan.ts';

/** What every checkpoint starts with. */
export const checkpointHeadSchema = z.object({
  format: z.literal(1),
  kind: z.literal('checkpoint'),
  /** The command that it belongs to, unless that is `run`. */
  study: z.string().optional(),
  model: z.string(),
  modelVersion: z.string(),
  modelSource: sourceStampSchema.optional(),
  /** For a model object, which has no file: our version, and a hash of the text of its functions. */
  modelText: z.string().optional(),
  seed: z.string(),
  confidence: z.number(),
  /** A hash of every point's parameters and of the files they name. */
  experiment: z.string(),
  /** Present once the model was seen not to repeat. */
  repeatable: z.literal(false).optional(),
  /** The first chunks, which a resume plays again. */
  played: z.array(playedSchema).optional(),
});
export type CheckpointHead = z.output<typeof checkpointHeadSchema>;

const checkpointSchema = checkpointHeadSchema.extend({
  trials: z.int().nonnegative(),
  convergence: runDocumentSchema.shape.convergence,
  /** The outcome columns of the `--rows` file, if there is one, and a hash of its rows. */
  rows: z.object({ outcomes: z.array(z.string()), digest: z.string().optional() }).optional(),
  summaries: summariesCodec,
});

/** How far a run has come. */
export type RunState = Pick<
  z.output<typeof checkpointSchema>,
  'seed' | 'modelVersion' | 'trials' | 'convergence' | 'repeatable' | 'played' | 'rows' | 'summaries'
>;

/** `question` is all that a study asks besides the plan. */
export function checkpointHead(
  plan: Plan,
  study: string | undefined = plan.layer?.name,
  question: unknown = plan.layer,
): Omit<CheckpointHead, 'seed'> {
  const { model, version: modelVersion, stamp: modelSource, confidence, points, files } = plan;
  const experiment = experimentHash(points, files, question);
  const identity = { model: model.name, modelVersion, modelSource, modelText: textHash(plan) };
  return { format: 1, kind: 'checkpoint', study, ...identity, confidence, experiment };
}

function textHash({ model: { prepare, trial, batch, invariants, game }, source }: Plan): string | undefined {
  if (source) return undefined;
  const textOf = (_: string, part: unknown) => (typeof part === 'function' ? String(part) : part);
  const text = JSON.stringify([prepare, trial, batch, invariants, game], textOf);
  return `${PACKAGE_VERSION} ${createHash('sha256').update(text).digest('hex')}`;
}

function experimentHash(points: Plan['points'], files: Plan['files'], question: unknown): string {
  return createHash('sha256').update(JSON.stringify({ points, files, question })).digest('hex');
}

export async function saveCheckpoint(path: string, plan: Plan, { summaries, ...state }: RunState): Promise<void> {
  const head = { ...checkpointHead(plan), ...state };
  const empty = JSON.stringify(checkpointSchema.encode({ ...head, summaries: [] }));
  await writeTextFile(path, withinLimit(withSummaries(empty, summaries)));
}

/** Fills the empty list that ends the JSON, a point at a time: a wide sweep has no room for a copy of them all. */
function* withSummaries(empty: string, summaries: RunState['summaries']): Generator<string> {
  yield empty.slice(0, -']}'.length);
  for (const [point, summary] of summaries.entries()) {
    yield (point > 0 ? ',' : '') + JSON.stringify(summariesCodec.encode([summary])[0]);
  }
  yield ']}\n';
}

// One that could not be read again must not replace one that can.
export function* withinLimit(pieces: Iterable<string>): Generator<string> {
  let bytes = 0;
  for (const piece of pieces) {
    bytes += Buffer.byteLength(piece);
    if (bytes > MOST_STORED_MEGABYTES * 2 ** 20)
      throw new Error(`it would be larger than the limit of ${MOST_STORED_MEGABYTES} MB`);
    yield piece;
  }
}

/** Going on would mix the trials of two models in one result. */
export function refuseIfChanged(path: string, finding: Finding | undefined): void {
  if (finding?.repeats !== false) return;
  const cause = 'The model or something that it reads has changed, or it does not repeat';
  throw refuseCheckpoint(path, `holds trials that now play differently (${finding.difference}). ${cause}`);
}

interface Resumed {
  study?: string;
  question?: unknown;
  seed: string | undefined;
  onNotice: ((message: string) => void) | undefined;
}

/** What was saved, or undefined when there is nothing yet. Anything but a checkpoint of this very work is refused. */
export function openCheckpoint<Saved extends CheckpointHead>(
  path: string,
  schema: z.ZodType<Saved>,
  plan: Plan,
  { study = plan.layer?.name, question = plan.layer, seed, onNotice }: Resumed,
): Saved | undefined {
  const hashWith = (points: Plan['points']) => experimentHash(points, plan.files, question);
  const saved = readCheckpoint(path, schema, { study, points: plan.points, hashWith });
  if (!saved) return undefined;
  const refuse = (reason: string) => refuseCheckpoint(path, reason);
  if (saved.model !== plan.model.name) throw refuse(`is a checkpoint of another model, ${quote(saved.model)}`);
  const match = matchVersion(plan, saved);
  if (match === 'other') {
    throw refuse(`is a checkpoint of another model version (${saved.modelVersion}, now ${plan.version})`);
  }
  // Some of those functions are ours, so after an upgrade only the stored trials can tell.
  const isComparable = saved.modelText?.startsWith(`${PACKAGE_VERSION} `) && saved.modelVersion === plan.version;
  if (isComparable && !plan.source && saved.modelText !== textHash(plan))
    throw refuse('is a checkpoint of another model version: the code of its functions differs');
  if (seed !== undefined && saved.seed !== seed) throw refuse(`is a checkpoint of another seed, ${quote(saved.seed)}`);
  if (saved.experiment !== hashWith(plan.points)) {
    const asked = plan.layer ? 'the bots' : study ? 'the ranges, the metrics' : 'the sweep';
    throw refuse(`is a checkpoint of another experiment: the parameters, ${asked} or an input file differ`);
  }
  if (saved.confidence !== plan.confidence) throw refuse(`is a checkpoint at another confidence, ${saved.confidence}`);
  if (match === 'unknown') {
    const check =
      'so it is known by playing some of its trials again. If you have changed its rules since, start afresh';
    onNotice?.(`${path} was made before an upgrade that changed how the model's code is hashed, ${check}.`);
  }
  return saved;
}

export function loadCheckpoint(path: string, plan: Plan, resumed: Resumed): RunState | undefined {
  const saved = openCheckpoint(path, checkpointSchema, plan, resumed);
  if (!saved) return undefined;
  const refuse = (reason: string) => refuseCheckpoint(path, reason);
  if (saved.summaries.length !== plan.points.length) throw refuse('is damaged at summaries');
  // A ratio's interval needs sums that only the trials themselves can give.
  const ratios = [...(saved.summaries[0]!.ratios ?? [])].map(([name, { outcomes }]) => [name, outcomes] as const);
  if (saved.summaries[0]!.outcomes.size > 0 && !isDeepStrictEqual(Object.fromEntries(ratios), plan.ratios)) {
    const kept = ratios.map(([name, outcomes]) => `${name}=${outcomes.join('/')}`).join(', ');
    throw refuse(`is a checkpoint with ${kept ? `other ratios, ${kept}` : 'no ratios'}`);
  }
  if (saved.trials > plan.trials)
    throw refuse(`already holds ${saved.trials} trials, more than the ${plan.trials} asked for`);
  const { modelVersion, trials, convergence, repeatable, played, rows, summaries } = saved;
  return { seed: saved.seed, modelVersion, trials, convergence, repeatable, played, rows, summaries };
}
