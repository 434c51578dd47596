import { defineModel } from '../../../sim/core/model/model.ts';
import { type BenchSuite, defineBench } from '../../gate/define-bench.ts';

const TRIALS = 100_000;

// With next to nothing to do in a trial, the time is the runner's own: streams, summaries, merging and intervals.
const die = defineModel({
  name: 'die',
  trial(_, random) {
    const roll = random.int(1, 6);
    return { roll, six: roll === 6, parity: roll % 2 ? 'odd' : 'even' };
  },
});

export const runnerCases: BenchSuite = defineBench({
  'runner: overhead': {
    setup: () => import('../../../sim/jobs/run/run.ts'),
    run: ({ run }) => run({ model: die, trials: TRIALS, seed: 'runner', workers: 1 }),
    unit: 'trials',
    unitsPerCall: TRIALS,
  },
});
