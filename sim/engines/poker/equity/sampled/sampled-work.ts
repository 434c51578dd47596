import { createRandom } from '../../../../core/random/random.ts';
import { scoringSteps } from '../exact/enumeration-plan.ts';
import type { Situation } from '../situation.ts';
import { addTotals, type Totals } from '../totals.ts';
import type { Work } from '../work.ts';
import { BLOCK_SHOWDOWNS, Sampler } from './sampler.ts';

const DEFAULT_TRIALS = 10_000_000;
const FEWEST_DEFAULT_TRIALS = 1000;
const MOST_DEFAULT_ATTEMPTS = 5e7;
const STEPS_PER_SLICE = 1e7;

/** The same showdowns that the equity model plays for this seed, in slices of whole blocks. */
export function sampledWork(situation: Situation, seed: string, given: number | undefined): Work & { trials: number } {
  const sampler = new Sampler(situation);
  const trials = given ?? defaultTrials(sampler);
  const showdownSteps = 2 * sampler.attempts + situation.players.length * scoringSteps(situation);
  const sliceShowdowns = BLOCK_SHOWDOWNS * Math.ceil(STEPS_PER_SLICE / showdownSteps / BLOCK_SHOWDOWNS);

  function playSlice(slice: number): Totals {
    const end = Math.min((slice + 1) * sliceShowdowns, trials);
    let totals: Totals | undefined;
    for (let start = slice * sliceShowdowns; start < end; start += BLOCK_SHOWDOWNS) {
      const random = createRandom(seed, start / BLOCK_SHOWDOWNS);
      totals = addTotals(totals, sampler.play(random, Math.min(BLOCK_SHOWDOWNS, end - start)));
    }
    return totals!;
  }
  return { trials, slices: Math.ceil(trials / sliceShowdowns), steps: trials * showdownSteps, start: () => playSlice };
}

/** A power of ten that is lower where each showdown takes longer to deal or to score, so that the answer stays quick. */
function defaultTrials({ situation, attempts }: Sampler): number {
  let trials = situation.variant.playsTwo ? DEFAULT_TRIALS / 10 : DEFAULT_TRIALS;
  while (trials > FEWEST_DEFAULT_TRIALS && trials * attempts > MOST_DEFAULT_ATTEMPTS) trials /= 10;
  return trials;
}
