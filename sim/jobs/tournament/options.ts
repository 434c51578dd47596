import { type OptionsOf, option } from '../../core/input/options.ts';
import { TRIAL_OPTIONS, type TrialSchema } from '../run/options.ts';

export const TOURNAMENT_OPTIONS = {
  /** As `['mcts:200', 'random']` or `'mcts:200,random'`. Default: the game's own bots and `random`. */
  bots: option.texts<string | readonly string[]>('--bots <a,b,c>', "who plays (default: the game's bots and random)"),
  /** The deals for each pairing. Default: 1,000, or with `targetError` as many as that takes. */
  trials: option.amount('--trials <amount>', 'deals for each pairing, each played in every seating (default: 1000)'),
  /** Stop once every matchup's score is known to within ± this much. Or by name: `{ rating: 20, 'seat.0': 0.01 }`. */
  targetError: option.amountOrNamed(
    '--target-error <amount>',
    "stop once every matchup's interval is this narrow; or rating=20, or seat.0=0.01",
  ),
  /** Checks of `matchup.BOT.OTHER`, `score.BOT` or `seat.N`, such as `'seat.0<=0.55'`. */
  expect: option.texts('--expect <check>', "exit 1 unless the whole interval meets it, as in 'seat.0<=0.55'"),
  ...TRIAL_OPTIONS,
  model: {
    ...TRIAL_OPTIONS.model,
    flag: '<game>',
    help: 'a game file (.ts, .js) or an experiment file (.yaml, .json)',
  },
};
export type TournamentOptions = OptionsOf<typeof TOURNAMENT_OPTIONS & TrialSchema>;
