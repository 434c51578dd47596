// The risk of a false alarm is shared out evenly (Bonferroni): among the tests, then between a test's fit and its
// cells, then among the cells and their two tails. That holds however the counts depend on each other.

import { naturalExp, naturalLog } from '../../../core/random/log-exp.ts';
import { betaQuantile } from '../../../core/stats/estimate/distributions.ts';
import { estimateProportion } from '../../../core/stats/estimate/intervals.ts';
import type { AuditTest } from '../documents.ts';
import { type Cell, type Question, questionsOf } from './questions.ts';
import type { Tally } from './tally.ts';

const LEAST_FOR_STIRLING = 20;
const NEGLIGIBLE = 1e-12;

/**
 * ln of the chance of a count at least this far out on its own side of the mean. As a logarithm it still ranks counts
 * whose chance is too small for a number. The probability lies strictly between 0 and 1.
 */
export function logBinomialTail(count: number, trials: number, probability: number): number {
  const isHigh = count >= trials * probability;
  // Too few hits are too many misses.
  const [hits, chance, rest] = isHigh
    ? [count, probability, 1 - probability]
    : [trials - count, 1 - probability, probability];
  let series = 0;
  for (let more = hits, term = 1; term > NEGLIGIBLE * series; more++) {
    series += term;
    term *= ((trials - more) * chance) / ((more + 1) * rest);
  }
  const logWays = logFactorial(trials) - logFactorial(hits) - logFactorial(trials - hits);
  return logWays + hits * naturalLog(chance) + (trials - hits) * naturalLog(rest) + naturalLog(series);
}

function logFactorial(n: number): number {
  if (n < LEAST_FOR_STIRLING) return n < 2 ? 0 : naturalLog(n) + logFactorial(n - 1);
  return n * (naturalLog(n) - 1) + naturalLog(2 * Math.PI * n) / 2 + 1 / (12 * n) - 1 / (360 * n * n * n);
}

/** A bias counts as detectable when it would be caught this often. */
const POWER = 0.9;
const LISTED_CELLS = 5;
/** A test with no more cells than this lists them all. */
const FEW_CELLS = 11;

/** A fair dealer fails any of the tests with a chance of at most `1 - confidence`. */
export function judgeTally(tally: Tally, names: readonly string[], confidence: number): AuditTest[] {
  const questions = questionsOf(tally, names);
  return questions.map((question) => judge(question, questions.length, 1 - confidence));
}

function judge({ name, trials, cells, fit, oneSided, grid }: Question, tests: number, risk: number): AuditTest {
  const shares = tests * (fit ? 2 : 1);
  const tails = shares * cells.length * (oneSided ? 1 : 2);
  const logTailOf = ({ observed, probability }: Cell): number =>
    oneSided && observed <= trials * probability ? 0 : logBinomialTail(observed, trials, probability);
  const ranked = cells.map((cell) => ({ ...cell, logTail: logTailOf(cell) })).sort((a, b) => a.logTail - b.logTail);
  const pValueOf = (logTail: number): number => Math.min(1, tails * naturalExp(logTail));

  const listed = ranked.slice(0, cells.length <= FEW_CELLS ? undefined : LISTED_CELLS);
  const worst = listed.map(({ what, observed, probability, logTail }) => {
    const { mean, low, high } = estimateProportion(observed, trials, 1 - (2 * risk) / tails);
    const caught = leastChanceCaught(trials, probability, risk / tails);
    const biasOf = (chance: number): number => chance / probability - 1;
    return {
      what,
      observed,
      expected: trials * probability,
      bias: { mean: biasOf(mean!), low: biasOf(low!), high: biasOf(high!) },
      pValue: pValueOf(logTail),
      biased: pValueOf(logTail) <= risk,
      detectable: caught === undefined ? null : biasOf(caught),
    };
  });
  const wholeFit = fit && { ...fit, pValue: Math.min(1, shares * fit.pValue) };
  const pValue = Math.min(worst[0]!.pValue, wholeFit?.pValue ?? 1);
  const biasedCells = ranked.filter(({ logTail }) => pValueOf(logTail) <= risk).length;
  return { name, biased: pValue <= risk, pValue, cells: cells.length, biasedCells, worst, fit: wholeFit, grid };
}

/** The least true chance at which a cell's count would be found too high, as often as `POWER` says. */
function leastChanceCaught(trials: number, probability: number, tailRisk: number): number | undefined {
  const isCaught = (count: number): boolean => logBinomialTail(count, trials, probability) <= naturalLog(tailRisk);
  if (!isCaught(trials)) return undefined;
  let [passing, caught] = [Math.floor(trials * probability), trials];
  while (caught - passing > 1) {
    const middle = Math.floor((passing + caught) / 2);
    if (isCaught(middle)) caught = middle;
    else passing = middle;
  }
  return betaQuantile(POWER, caught, trials - caught + 1);
}
