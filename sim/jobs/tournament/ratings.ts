// Bradley-Terry ratings. Every pairing plays equally often, so they follow from each bot's total score alone, and their
// errors from how those totals vary from deal to deal (the delta method). That counts a deal once, and assumes neither
// that pairings are independent nor that ratings explain them.
import type { Metric } from '../../core/documents/run.ts';
import { naturalExp } from '../../core/random/log-exp.ts';
import { tQuantile } from '../../core/stats/estimate/distributions.ts';
import { upperTail } from '../../core/stats/estimate/intervals.ts';
import { within } from '../../core/stats/estimate/sample.ts';
import { sumOf } from '../../core/sums.ts';
import { DEAL, pairsOf } from '../../game/layers.ts';

const ELO_PER_LOGIT = 400 / Math.LN10;
const MOST_ROUNDS = 200;
/**
 * Each bot is given so many more deals won, and as many lost, spread over its pairings. A few keep the rating finite of
 * one that never loses. Its error needs more, to allow for deals that never came, and the interval spans both fits.
 */
const ADDED_DEALS = { rating: 0.1, error: 1 };

export interface Rating {
  bot: string;
  rating: number;
  low: number;
  high: number;
  tied: string[];
}

/** In the order of `bots`. */
export function rate(bots: string[], metrics: Record<string, Metric>, confidence: number): Rating[] {
  const deals = metrics[DEAL.score(bots[0]!)]!.n;
  const pairingsWith = (added: number) =>
    pairsOf([...bots.keys()]).map(([one, other]) => ({
      one,
      other,
      score: (deals * metrics[DEAL.matchup(bots[one]!, bots[other]!)]!.mean! + added) / (deals + 2 * added),
      leadDeviation: metrics[DEAL.lead(bots[one]!, bots[other]!)]!.standardDeviation ?? 0,
    }));
  const added = ADDED_DEALS.error / (bots.length - 1);
  const pairings = pairingsWith(added);

  /** Of a weighted sum of the bots' totals, whose weights add up to 0. */
  function standardError(weights: number[]): number {
    const squares = pairings.map(({ one, other, score, leadDeviation }) => {
      const [a, b] = [weights[one]!, weights[other]!];
      return added * (a - b) * (a - b) * (1 - 2 * score * (1 - score)) - deals * a * b * leadDeviation * leadDeviation;
    });
    return Math.sqrt(Math.max(sumOf(squares), 0)) / (deals + 2 * added);
  }
  const quantile = (count: number) => -tQuantile((1 - upperTail(confidence)) / count, Math.max(deals - 1, 1));
  const [alone, together] = [quantile(1), quantile(pairings.length)];

  const { strengths, slopes } = fit(bots.length, pairings);
  const isTied = (one: number, other: number): boolean => {
    const weights = bots.map((_, bot) => Number(bot === one) - Number(bot === other));
    const lead = sumOf(pairings.map((it) => (weights[it.one]! - weights[it.other]!) * (it.score - 0.5)));
    return Math.abs(lead) <= together * standardError(weights);
  };
  const bare = fit(bots.length, pairingsWith(ADDED_DEALS.rating / (bots.length - 1)));
  return bots.map((bot, one) => {
    const [cautious, strength] = [strengths[one]!, bare.strengths[one]!];
    const error = alone * standardError(slopes[one]!);
    // Away from an even score the scale stretches, and without end for a bot that never loses.
    const outward = within([error, 2 * error], alone * standardError(bare.slopes[one]!));
    const side = strength < cautious ? -1 : 1;
    const ends = [cautious - side * error, strength + side * outward];
    return {
      bot,
      rating: ELO_PER_LOGIT * strength,
      low: ELO_PER_LOGIT * Math.min(...ends),
      high: ELO_PER_LOGIT * Math.max(...ends),
      tied: bots.filter((_, other) => other !== one && isTied(one, other)),
    };
  });
}

/** Newton's method. Strengths add up to 0, and `slopes` says how each moves with every bot's total. */
function fit(count: number, pairings: { one: number; other: number; score: number }[]) {
  let strengths = new Array<number>(count).fill(0);
  for (let round = 1; ; round++) {
    const surplus = strengths.map(() => 0);
    // Only differences of strengths matter, so a constant is added to make the matrix invertible, and taken off after.
    const curvature = strengths.map(() => strengths.map(() => 1 / count));
    for (const { one, other, score } of pairings) {
      const expected = 1 / (1 + naturalExp(strengths[other]! - strengths[one]!));
      surplus[one]! += score - expected;
      surplus[other]! -= score - expected;
      for (const row of [one, other])
        for (const column of [one, other])
          curvature[row]![column]! += (row === column ? 1 : -1) * expected * (1 - expected);
    }
    const slopes = inverse(curvature).map((row) => row.map((value) => value - 1 / count));
    const steps = slopes.map((row) => sumOf(row.map((slope, bot) => slope * surplus[bot]!)));
    const longest = Math.max(...steps.map(Math.abs));
    if (longest < 1e-10 || round === MOST_ROUNDS) return { strengths, slopes };
    strengths = strengths.map((strength, bot) => strength + steps[bot]! / Math.max(longest, 1));
  }
}

/** Gauss-Jordan, in place. A positive definite matrix needs no exchange of rows. */
function inverse(matrix: number[][]): number[][] {
  for (const [place, pivotRow] of matrix.entries()) {
    const pivot = pivotRow[place]!;
    pivotRow[place] = 1;
    for (const column of pivotRow.keys()) pivotRow[column]! /= pivot;
    for (const row of matrix.filter((it) => it !== pivotRow)) {
      const factor = row[place]!;
      row[place] = 0;
      for (const column of row.keys()) row[column]! -= factor * pivotRow[column]!;
    }
  }
  return matrix;
}

/** The shortest ring of wins through each bot that is in one, each ring once. */
export function findCycles(bots: string[], beats: (one: string, other: string) => boolean): string[][] {
  const cycles: string[][] = [];
  for (const start of bots) {
    if (cycles.some((cycle) => cycle.includes(start))) continue;
    const paths = new Map([[start, [start]]]);
    for (const [last, path] of paths)
      for (const next of bots) if (!paths.has(next) && beats(last, next)) paths.set(next, [...path, next]);
    const ring = [...paths].find(([last]) => beats(last, start));
    if (ring) cycles.push(ring[1]);
  }
  return cycles;
}
