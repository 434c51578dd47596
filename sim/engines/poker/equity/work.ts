import { parseAmount, parseConfidence } from '../../../core/input/amount.ts';
import { InputError } from '../../../core/input/errors.ts';
import { drawSeed } from '../../../core/random/stream-key.ts';
import { parseBreakdown } from './breakdown.ts';
import { exactWork } from './exact/exact.ts';
import { sampledWork } from './sampled/sampled-work.ts';
import { parseSituation, type Situation, type SituationOptions } from './situation.ts';
import type { Totals } from './totals.ts';

export interface EquityOptions extends SituationOptions {
  /** `hand` or `card`: also give each player's equity with each of their hands, or after each next card. */
  by?: string | undefined;
  /** Go through every deal, even if that takes long. */
  exact?: boolean | undefined;
  /** Sample this many showdowns. With neither option, the answer is exact where that is quick. */
  trials?: number | string | undefined;
  /** Default: drawn at random. */
  seed?: string | number | undefined;
  /** The level of the intervals. Default: 0.95. */
  confidence?: number | string | undefined;
}

/** Work as pure slices. Their totals, added in order, are the answer. */
export interface Work {
  slices: number;
  /** An estimate, in steps of about one comparison of two hands. */
  steps: number;
  /** Builds the tables, and returns the function that computes a slice. */
  start(): (slice: number) => Totals;
}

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
