import { parseAmount, parseConfidence } from '../../../core/input/amount.ts';
import { InputError } from '../../../core/input/errors.ts';
import type { OptionsOf } from '../../../core/input/options.ts';
import { createRandom } from '../../../core/random/random.ts';
import { drawSeed } from '../../../core/random/stream-key.ts';
import type { EQUITY_OPTIONS } from '../options.ts';
import { parseBreakdown } from './breakdown.ts';
import { scoringSteps } from './exact/enumeration-plan.ts';
import { exactWork } from './exact/exact.ts';
import { BLOCK_SHOWDOWNS, Sampler } from './sampled/sampler.ts';
import { parseSituation, type Situation } from './situation.ts';
import { addTotals, type Totals, type Work } from './totals.ts';

const DEFAULT_TRIALS = 10_000_000;
const FEWEST_DEFAULT_TRIALS = 1000;
const MOST_DEFAULT_ATTEMPTS = 5e7;
const STEPS_PER_SLICE = 1e7;

/** The same showdowns that the equity model plays for this seed, in slices of whole blocks. */
function sampledWork(situation: Situation, seed: string, given: number | undefined): Work & { trials: number } {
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

export type EquityOptions = OptionsOf<typeof EQUITY_OPTIONS>;

/** A checked question, with the work that will answer it. */
export interface EquityPlan {
  /** Options from which another thread makes the same plan. */
  question: EquityOptions;
  situation: Situation;
  work: Work;
  /** Absent when the answer is exact. */
  sampling?: { trials: number; seed: string; confidence: number };
}

const MOST_QUICK_STEPS = 3e8;
const MOST_EXACT_STEPS = 2e12;
const MOST_TRIALS = 1e13;

export function planEquity(options: EquityOptions): EquityPlan {
  if (options.exact && options.trials !== undefined) throw new InputError('choose either --exact or --trials');
  const situation = parseSituation(options);
  if (options.by !== undefined) situation.by = parseBreakdown(options.by, situation);
  const confidence = parseConfidence(options.confidence ?? 0.95);
  if (options.trials === undefined) {
    const work = exactWork(situation);
    if (work.steps <= (options.exact ? MOST_EXACT_STEPS : MOST_QUICK_STEPS))
      return { question: options, situation, work };
    if (options.exact) refuseExact(work.steps);
  }
  const seed = String(options.seed ?? drawSeed());
  const given = options.trials === undefined ? undefined : parseAmount('trials', options.trials, 1, MOST_TRIALS);
  const { trials, ...work } = sampledWork(situation, seed, given);
  return { question: { ...options, trials, seed }, situation, work, sampling: { trials, seed, confidence } };
}

function refuseExact(steps: number): never {
  const need = Number.isFinite(steps)
    ? `about ${steps.toExponential(0)} steps, past the limit of ${MOST_EXACT_STEPS.toExponential()}`
    : 'a list of every hand that the players could end with, past the limit of 1,000,000';
  throw new InputError(
    `an exact answer needs ${need}.\nSample it with --trials 100M, narrow the ranges, or give more cards.`,
  );
}
