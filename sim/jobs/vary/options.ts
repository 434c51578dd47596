import { type OptionsOf, option, required } from '../../core/input/options.ts';
import { RUN_OPTIONS, TRIAL_OPTIONS, type TrialSchema } from '../run/options.ts';

const VARY_OPTION = {
  /** For each parameter a range such as `'40..200'`, or the values to choose from as for a sweep. */
  vary: required(option.ranges('--vary <name=range>', 'from..to, or choices as a,b,c', { participle: 'varied' })),
};
export type StudyOptions = OptionsOf<typeof VARY_OPTION & TrialSchema>;

export const TUNE_OPTIONS = {
  ...VARY_OPTION,
  /** `'survived=0.5'`, `'max:won'` or `'min:turns'`. */
  goal: required(option.text('--goal <goal>', 'METRIC=VALUE, max:METRIC or min:METRIC')),
  /** How closely the goal's metric must be known: `0.01`, or as in `run`, `{ survived: 0.01 }`. */
  targetError: option.amountOrNamed(
    '--target-error <amount>',
    "how closely the goal's metric must be known (default: 1% for a share)",
  ),
  /** Constraints that the answer must meet, such as `'deaths<0.5'`. */
  expect: option.texts('--expect <check>', "a constraint that the answer must meet, as 'METRIC>=VALUE'"),
  /** Further metrics, as in `run`. */
  ratios: RUN_OPTIONS.ratios,
  /** The whole budget. Default: 100 times the model's usual trials. */
  trials: option.amount('--trials <amount>', "the whole budget (default: 100 times the model's usual trials)"),
  ...TRIAL_OPTIONS,
};
export type TuneOptions = OptionsOf<typeof TUNE_OPTIONS & TrialSchema>;

export const SENSITIVITY_OPTIONS = {
  ...VARY_OPTION,
  /** A number, a boolean or a counted value such as `'ending.died'`, which every trial observes. */
  metric: required(
    option.onlyText('--metric <name>', 'a number, a boolean or a counted value that every trial observes', {
      alias: 'metrics',
    }),
  ),
  /** How many in all. Default: about 10,000 for each parameter, and 20,000 more. */
  trials: option.amount(
    '--trials <amount>',
    'how many in all (default: about 10,000 for each parameter, and 20,000 more)',
  ),
  ...TRIAL_OPTIONS,
};
export type SensitivityOptions = OptionsOf<typeof SENSITIVITY_OPTIONS & TrialSchema>;
