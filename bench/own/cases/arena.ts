import { createRandom } from '../../../sim/core/random/random.ts';
import type { ArenaOptions, ArenaOutcome } from '../../../sim/engines/arena/index.ts';
import type { BenchCase, BenchSuite } from '../../gate/define-bench.ts';

const SCENARIOS = 4;
// The arena has many functions to optimise, and some run only once in a scenario.
const WARMUP_SECONDS = 0.4;

function playing(options: ArenaOptions): BenchCase<() => ArenaOutcome[]> {
  return {
    async setup() {
      const { arenaParamsSchema } = await import('../../../sim/engines/arena/params.ts');
      const { Scenario } = await import('../../../sim/engines/arena/world/simulation.ts');
      const { prepareArena } = await import('../../../sim/engines/arena/setup.ts');
      const arena = prepareArena(arenaParamsSchema.parse(options));
      return () =>
        Array.from({ length: SCENARIOS }, (_, trial) => new Scenario(arena, createRandom('arena', trial)).finish());
    },
    run: (play) => play(),
    counts(play) {
      const outcomes = play();
      return {
        zombieSteps: outcomes.reduce((sum, { zombieSteps }) => sum + zombieSteps, 0),
        searches: outcomes.reduce((sum, { searches }) => sum + searches, 0),
        peakIterations: Math.max(...outcomes.map(({ peakIterations }) => peakIterations)),
      };
    },
    unit: 'scenarios',
    unitsPerCall: SCENARIOS,
    warmupSeconds: WARMUP_SECONDS,
  };
}

export const arenaCases: BenchSuite = {
  'arena: classic': playing({ ai: 'classic', player: { bot: 'still' } }),
  'arena: robust': playing({ ai: 'robust', player: { bot: 'still' } }),
  'arena: combat': playing({ ai: 'classic', player: { bot: 'kite' } }),
};
