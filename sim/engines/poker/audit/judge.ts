// The risk of a false alarm is shared out evenly (Bonferroni): among the tests, then between a test's fit and its
// cells, then among the cells and their two tails. That holds however the counts depend on each other.

import { naturalExp, naturalLog } from '../../../core/random/log-exp.ts';
import { betaQuantile } from '../../../core/stats/estimate/distributions.ts';
import { estimateProportion } from '../../../core/stats/estimate/intervals.ts';
import type { AuditTest } from '../documents/audit.ts';
import { logBinomialTail } from './binomial-tail.ts';
import { type Cell, type Question, questionsOf } from './questions.ts';
import type { Tally } from './tally.ts';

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
