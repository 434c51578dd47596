import { describeEnvironment } from '../../../../host/installation.ts';
import type { Control } from '../../../../host/progress.ts';
import type { EquityDocument } from '../../documents.ts';
import { describeAnswer } from '../../equity/answer/answer.ts';
import { SAMPLER_VERSION } from '../../equity/sampled/sampler.ts';
import type { EquityPlan } from '../../equity/work.ts';
import { computeSlices } from './slices.ts';

export { type EquityOptions, planEquity } from '../../equity/work.ts';

export async function computeEquity(
  plan: EquityPlan,
  mostWorkers: number,
  control: Control = {},
): Promise<EquityDocument> {
  const startMs = performance.now();
  const { totals, workers, partial } = await computeSlices(plan, mostWorkers, control);
  const wallSeconds = (performance.now() - startMs) / 1000;
  const intervals = plan.sampling && (await import('../../equity/answer/intervals.ts'));
  const { players, ...answer } = describeAnswer(plan, totals, intervals);
  return {
    format: 1,
    kind: 'equity',
    ...answer,
    ...(plan.sampling && { modelVersion: SAMPLER_VERSION }),
    ...(partial && { partial }),
    players,
    timing: { wallSeconds, workers, ...(answer.trials && { trialsPerSecond: answer.trials / wallSeconds }) },
    environment: describeEnvironment(),
  };
}
