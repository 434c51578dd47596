import * as fc from 'fast-check';
import { parseAmount } from '../../sim/core/input/amount.ts';
import { checkOptions } from '../../sim/core/input/check-options.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import type { AnyModel } from '../../sim/core/model/model.ts';
import type { Property } from '../define-props.ts';
import type { Case } from './laws.ts';

const DEFAULT_TRIALS = 50;
const MOST_TRIALS = 1e6;

export interface LawOptions {
  /** Nested, or with dotted names. */
  params?: Record<string, unknown> | undefined;
  /** The most trials in one check. Default: 50. */
  trials?: number | string | undefined;
}

/** The laws that the built-in models obey, as properties of any model or game, for `shufflekit props` or `testProps`. */
export function modelLaws(model: AnyModel, options: LawOptions = {}): Record<string, Property> {
  checkOptions('modelLaws', options, 'params trials');
  const { params, trials } = options;
  if (!model?.trial && !model?.batch) throw new InputError('modelLaws takes a model from defineModel or defineGame');
  const anyRun = fc.record({
    seed: fc.nat().map(String),
    trials: fc.integer({ min: 1, max: parseAmount('trials', trials ?? DEFAULT_TRIALS, 1, MOST_TRIALS) }),
    percents: fc.array(fc.integer({ min: 1, max: 100 }), { minLength: 1, maxLength: 4 }),
  });
  const law = (words: string, name: keyof typeof import('./laws.ts')) => {
    // Most files that import shufflekit/props have no use for the runner.
    const check = async (run: Omit<Case, 'model' | 'params'>) =>
      (await import('./laws.ts'))[name]({ model, params, ...run });
    return { [`${model.name}: ${words}`]: fc.asyncProperty(anyRun, check) as Property };
  };
  return {
    ...law('any split among workers gives one result', 'splitsAgree'),
    ...law('a trial played alone is the trial that was counted', 'trialsReplay'),
    ...(Object.keys(model.invariants ?? {}).length > 0 && law('its invariants hold', 'invariantsHold')),
    ...(model.batch && law('its tally is that of its trials', 'tallyAgrees')),
    ...(model.game && law("each bot's moves replay without it", 'movesReplay')),
  };
}
