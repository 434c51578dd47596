// npm run study:jackpots [-- [SEEDS] [NAME…]]: how often a rare, large value stays hidden from a run of 10,000 trials, and
// how often a run doubts where there is none. Exits 1 if a model that the search is held to passes its limits.
import { defineModel } from '../../../sim/core/model/model.ts';
import { formatNumber, formatPercent } from '../../../sim/core/text/numbers.ts';
import { run } from '../../../sim/jobs/run/run.ts';
import { judgeExpectations, parseExpectation } from '../../../sim/jobs/run/stop/expectations.ts';
import { repeat } from '../coverage/repeat.ts';
import { KNOWN, LATER, ORDINARY, type Way } from './models.ts';

const given = process.argv.slice(2);
const seeds = Number(given[0]) ? Number(given.shift()) : 200;
const MOST = { unwarned: 0.07, passed: 0.02, doubted: 0.01, tailError: 0.15 };

async function study({ trial, mean: truth }: Way, hasJackpot: boolean) {
  const model = defineModel({ name: 'way', trial: (_, random) => ({ x: trial(random) }) });
  const tails: number[] = [];
  // The walk gives the same for every seed, so it is made once.
  let isWalked = false;
  async function once(seed: string) {
    const { results } = await run({ model, seed });
    const { mean, low, high, doubt, tail } = results[0]!.metrics.x!;
    const missed = truth < low! || truth > high!;
    // False, by a quarter of the way from the truth to what the trials suggest.
    const claim = `x${mean! < truth ? '<' : '>'}${truth + (mean! - truth) / 4}`;
    let passed: boolean = hasJackpot && !isWalked;
    passed &&= judgeExpectations([parseExpectation(claim)], results)[0]!.verdict === 'passed';
    if (passed) {
      const judged = await run({ model, seed, expect: [claim] });
      [passed, isWalked] = [judged.expectations[0]!.verdict === 'passed', judged.paths !== undefined];
    }
    if (tail) tails.push(tail.mean);
    return { missed, unwarned: missed && !doubt, doubted: !!doubt, passed };
  }
  return { shares: await repeat({ once }, seeds), tails: tails.sort((a, b) => a - b) };
}

for (const ways of [KNOWN, ORDINARY, LATER]) {
  for (const way of ways.filter(({ name }) => given.length === 0 || given.some((word) => name.includes(word)))) {
    const { shares, tails } = await study(way, ways !== ORDINARY);
    const [low, median, high] = [0.1, 0.5, 0.9].map((share) => tails[Math.floor(share * tails.length)] ?? Number.NaN);
    const isNear = Math.abs(median! / way.mean - 1) <= MOST.tailError;
    const isFound = shares.unwarned! <= MOST.unwarned && shares.passed! <= MOST.passed && isNear;
    const holds = ways === ORDINARY ? shares.doubted! <= MOST.doubted : isFound;
    const figures = Object.entries(shares).map(([event, share]) => `${event} ${formatPercent(share).padStart(6)}`);
    const [middle, from, to, truth] = [median, low, high, way.mean].map((it) => tails.length && formatNumber(it!, 3));
    if (tails.length > 0) figures.push(`tail.mean ${middle} (8 in 10: ${from} to ${to}), true ${truth}`);
    console.log(`${holds ? '✓' : '✗'} ${way.name.padEnd(40)} ${figures.join('   ')}`);
    if (!holds && ways !== LATER && !way.mayHide) process.exitCode = 1;
  }
}
