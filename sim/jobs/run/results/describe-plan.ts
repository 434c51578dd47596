import { describeModel } from '../plan/load-model.ts';
import type { Plan } from '../plan/plan.ts';

/** The fields of a run's document that say what was asked. */
export function describePlan(plan: Plan, seed: string) {
  return {
    format: 1 as const,
    kind: 'run' as const,
    ...describeModel(plan),
    seed,
    confidence: plan.confidence,
    swept: plan.swept,
    changed: plan.changed,
    ...(plan.ambiguous && { ambiguous: plan.ambiguous }),
    ...(plan.folder && { folder: plan.folder }),
    invariants: Object.keys(plan.model.invariants ?? {}),
  };
}
