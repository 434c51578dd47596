import { OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import type { Plan } from '../plan/plan.ts';
import { fittedOutcome } from './expectations.ts';
import type { WantedMetric } from './wanted-metrics.ts';

/** The metrics that a plan names. A fit is none, and its name is known before any trial. */
export function listWanted({ model, points, targets, expectations, best, metrics, ratios }: Plan): WantedMetric[] {
  const fitted = (): string[] => [...new Set(points.flatMap((params) => Object.keys(model.exact!(params))))];
  const expected = expectations.flatMap(({ metric, bound }, index) => {
    const [outcome, option] = [fittedOutcome(metric), `expect.${index}`];
    if (outcome === undefined || !model.exact) return { metric, amount: bound, option };
    if (fitted().includes(outcome)) return [];
    throw new OptionError(option, unknownName('outcome with exact odds', outcome, fitted()).message);
  });
  return [
    ...Object.entries(ratios).flatMap(([name, pair]) => pair.map((metric) => ({ metric, option: `ratios.${name}` }))),
    ...targets.map(({ metric, halfWidth, relative }) => {
      return { metric, amount: halfWidth, option: `${relative ? 'targetRelativeError' : 'targetError'}.${metric}` };
    }),
    ...expected,
    ...(best ? [{ metric: best.metric, option: 'best' }] : []),
    ...metrics.map((metric, index) => ({ metric, option: `metrics.${index}` })),
  ];
}
