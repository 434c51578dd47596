import { createRandom } from '../../../sim/core/random/random.ts';
import type { BenchCase, BenchSuite } from '../../gate/define-bench.ts';

const SHOWDOWNS = 16_384;

function sampling(players: string): BenchCase<() => unknown> {
  return {
    async setup() {
      const { Sampler } = await import('../../../sim/engines/poker/equity/sampled/sampler.ts');
      const { parseSituation } = await import('../../../sim/engines/poker/equity/situation.ts');
      const [sampler, random] = [new Sampler(parseSituation({ players })), createRandom('showdowns')];
      return () => sampler.play(random, SHOWDOWNS);
    },
    run: (playBlock) => playBlock(),
    unit: 'showdowns',
    unitsPerCall: SHOWDOWNS,
  };
}

/** A whole question on one thread, from its text to the totals of every slice. */
function enumerating(players: string): BenchCase<() => unknown> {
  return {
    async setup() {
      const { exactWork } = await import('../../../sim/engines/poker/equity/exact/exact.ts');
      const { parseSituation } = await import('../../../sim/engines/poker/equity/situation.ts');
      return () => {
        const work = exactWork(parseSituation({ players }));
        const totalsOf = work.start();
        return Array.from({ length: work.slices }, (_, slice) => totalsOf(slice));
      };
    },
    run: (answer) => answer(),
    unit: 'answers',
  };
}

export const equityCases: BenchSuite = {
  'equity: sampled': sampling('AhKh vs random'),
  'equity: exact hands': enumerating('AhKh vs QsQd'),
  'equity: exact ranges': enumerating('QQ+,AKs vs 22+,A2s+'),
};
