import type { Kind } from '../reports/kind.ts';
import { sensitivity as sensitivityKind } from '../reports/kinds/sensitivity.ts';
import { tune as tuneKind } from '../reports/kinds/tune.ts';
import { InputError } from '../sim/core/input/errors.ts';
import { OptionError } from '../sim/core/input/option-error.ts';
import type { SensitivityDocument } from '../sim/jobs/sensitivity/document.ts';
import type { TuneDocument } from '../sim/jobs/tune/document.ts';
import type { StudyOptions } from '../sim/jobs/vary/study-plan.ts';
import { sensitivity, tune } from '../sim/public-jobs.ts';
import { readAssignments, readParameters } from './assignments.ts';
import { despiteUnwritten, failCheck, notify } from './exit.ts';
import { emit } from './output.ts';
import { withProgress } from './progress.ts';
import { withReplayCommand } from './run-model.ts';
import { type RunFlags, type RunRequest, readRunRequest } from './run-request.ts';

export type StudyFlags = Omit<RunFlags, 'targetError'> & { vary?: string[]; goal?: string; targetError?: string };

export function runTune(target: string, { targetError: typed, ...flags }: StudyFlags): Promise<TuneDocument> {
  const request = readStudyRequest(target, flags, 'tune');
  const { goal = '', expect, ratios, targetError: stored } = request.options;
  const targetError = typed?.includes('=') ? readAssignments('--target-error', [typed]) : (typed ?? stored);
  const explain = (error: unknown) =>
    typed && error instanceof OptionError && error.option === 'targetError' ? error : request.explain(error);
  return runStudy({ ...request, explain }, tuneKind, (options) =>
    tune({ ...options, goal, targetError, expect, ratios }),
  );
}

export function runSensitivity(target: string, flags: Omit<StudyFlags, 'targetError'>): Promise<SensitivityDocument> {
  const request = readStudyRequest(target, flags, 'sensitivity');
  const [metric = '', another] = flags.metric ?? request.options.metrics ?? [];
  if (another !== undefined) throw new InputError('sensitivity takes one metric at a time');
  return runStudy(request, sensitivityKind, (options) => sensitivity({ ...options, metric }));
}

/** The ranges take the place of a run's sweep, and are joined with those of an experiment file in the same way. */
function readStudyRequest(
  target: string,
  { vary, ...flags }: Omit<StudyFlags, 'targetError'>,
  command: 'tune' | 'sensitivity',
) {
  const varied = readParameters('--vary', vary, { once: true });
  const both = Object.keys(readParameters('--set', flags.set)).find((name) => Object.hasOwn(varied, name));
  if (both) throw new InputError(`${both} is both set and varied`);
  return readRunRequest(target, { ...flags, sweep: vary ?? [] }, command);
}

async function runStudy<Document extends TuneDocument | SensitivityDocument>(
  { options, output, explain }: RunRequest,
  kind: Kind<Document>,
  study: (options: StudyOptions) => Promise<Document>,
): Promise<Document> {
  const {
    model,
    params,
    sweep: vary = {},
    trials,
    seed,
    workers,
    confidence,
    checkpoint,
    timeout,
    redis,
    origin,
  } = options;
  const shared = { model, params, vary, trials, seed, workers, confidence, checkpoint, timeout, redis, origin };
  const document = await withProgress('trials', (control) =>
    despiteUnwritten(study({ ...shared, ...control, onNotice: notify })),
  ).catch((error) => Promise.reject(explain(withReplayCommand(error, model))));
  if (document.violations.length > 0) failCheck();
  await emit(document, kind.outline, output);
  for (const warning of kind.warnings!(document)) notify(`warning: ${warning}`);
  return document;
}
