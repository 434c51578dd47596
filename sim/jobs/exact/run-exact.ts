import type { PointResult, RunDocument } from '../../core/documents/run.ts';
import { InputError, RunError } from '../../core/input/errors.ts';
import { OptionError } from '../../core/input/option-error.ts';
import { unknownName } from '../../core/input/unknown-name.ts';
import { describeEnvironment } from '../../host/installation.ts';
import { addWarnings, presentationOf } from '../run/annotate.ts';
import { sendErrand } from '../run/errands.ts';
import { jobOf } from '../run/execute/start-executor.ts';
import type { RunOptions } from '../run/options.ts';
import { deadlineOf, type Plan } from '../run/plan/plan.ts';
import { findBest } from '../run/results/best.ts';
import { doubtExactCutOffs } from '../run/results/cut-off.ts';
import { describePlan } from '../run/results/results.ts';
import { fittedOutcome, judgeExpectations } from '../run/stop/expectations.ts';
import { listWanted } from '../run/stop/wanted-metrics.ts';
import { describeLedger, relatePoints } from './describe.ts';
import { walkPoints } from './walk-points.ts';

/** Nothing can draw from it, but a document has one. */
const DEFAULT_SEED = 'exact';

/** Plays every sequence of a model's draws, each with its probability. */
export async function runExact(plan: Plan, options: RunOptions): Promise<RunDocument> {
  checkOptions(plan, options);
  const seed = String(options.seed ?? DEFAULT_SEED);
  const wanted = listWanted(plan);
  const names = wanted.map(({ metric }) => metric);
  const control = { ...options, signal: deadlineOf(plan) };

  const startMs = performance.now();
  const results = await walkPoints(plan, jobOf(plan, seed, false), control, (ledger, point) =>
    describeLedger(plan, point, ledger, names),
  ).catch((error) => {
    const isLate = control.signal.aborted && !options.signal?.aborted;
    throw isLate ? new RunError(`the exact run reached the timeout of ${plan.timeoutSeconds} s`) : error;
  });
  const wallSeconds = (performance.now() - startMs) / 1000;
  if (plan.model.game) await sendErrand(plan, 'vet', jobOf(plan, seed, false));
  await addWarnings(plan, results);
  relatePoints(results);
  doubtExactCutOffs(plan.model, results);
  for (const { metric, option } of wanted) checkKnown(metric, option, results);

  const best = plan.best && findBest(plan.best, results, plan.confidence);
  const paths = results.reduce((sum, { trials }) => sum + trials, 0);
  return {
    ...describePlan(plan, seed),
    method: 'exact',
    results,
    // A path has no seed, so none can be replayed.
    presentation: { ...(await presentationOf(plan, results)), notable: [] },
    convergence: [],
    targets: plan.targets.map((target) => ({ ...target, reached: true })),
    expectations: judgeExpectations(plan.expectations, results),
    ...(best && { best }),
    files: plan.files,
    timing: {
      wallSeconds,
      trialsPerSecond: paths / wallSeconds,
      workers: plan.source ? plan.workers : 1,
      resumedTrials: 0,
      peakMemoryBytes: process.resourceUsage().maxRSS * 1024,
      chunks: [],
    },
    environment: describeEnvironment(),
  };
}

function checkOptions({ model, redis, expectations }: Plan, options: RunOptions): void {
  const fit = expectations.findIndex(({ metric }) => model.exact && fittedOutcome(metric));
  if (fit >= 0)
    throw new OptionError(`expect.${fit}`, `${expectations[fit]!.metric} tests a sample, and an exact run has none`);
  if (model.batch)
    throw new InputError(
      `--exact cannot enumerate ${model.name}, which makes its trials in blocks. For poker, use count or equity --exact`,
    );
  const needsTrials = (['checkpoint', 'rows'] as const).find((option) => options[option] !== undefined);
  if (needsTrials)
    throw new OptionError(needsTrials, `an exact run has paths and no trials, so it takes no ${needsTrials}`);
  if (options.trials !== undefined)
    options.onNotice?.('An exact run plays every path, so the number of trials is not used.');
  if (redis) options.onNotice?.('An exact run is worked out on this machine, without Redis.');
}

/** Every path was played, so a name that never came up cannot be a rare value. */
function checkKnown(metric: string, option: string, results: PointResult[]): void {
  if (results.some(({ metrics }) => Object.hasOwn(metrics, metric))) return;
  throw new OptionError(option, unknownName('metric', metric, Object.keys(results[0]!.metrics)).message);
}
