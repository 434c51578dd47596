// Ways to hide a rare, large value, each with its true mean in closed form, and models that hide none.
import type { Random } from '../../../sim/core/random/random.ts';
import { sumOf } from '../../../sim/core/sums.ts';

export interface Way {
  name: string;
  trial(random: Random): number;
  mean: number;
  /** The search is not held to finding it. */
  mayHide?: true;
}

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) items.push(make(index));
  return items;
}

const upTo = (count: number): number[] => times(count, (index) => index);

/** Small wins return 0.6, and a jackpot of this probability 0.5 more. */
function slot(name: string, probability: number, hits: (random: Random) => boolean): Way {
  return { name, mean: 1.1, trial: (random) => (random.chance(0.3) ? 2 : 0) + (hits(random) ? 0.5 / probability : 0) };
}

const STOPS = upTo(1e5);
const PRIZES = [0, 2, ...times(100, () => 0), 50_000];
const PRIZE_WEIGHTS = [69_899, 30_000, ...times(100, () => 1), 1];

/** The search was tuned on these. */
export const KNOWN: Way[] = [
  slot('one chance', 1e-5, (random) => random.chance(1e-5)),
  slot('the lowest int', 1e-5, (random) => random.int(1, 1e5) === 1),
  slot('the first of a long list', 1e-5, (random) => random.pick(STOPS) === 0),
  slot('a small Math.random', 1e-5, () => Math.random() < 1e-5),
  slot('five chances in a row', 1e-5, (random) => upTo(5).every(() => random.chance(0.1))),
  slot('a binomial', 1e-5, (random) => random.binomial(1, 1e-5) === 1),
  slot('a Poisson count', -Math.expm1(-1e-5), (random) => random.poisson(1e-5) > 0),
  slot('a chance, then an int', 1e-5, (random) => random.chance(0.001) && random.int(1, 100) === 1),
  {
    name: 'three weighted reels',
    mean: 1.1,
    trial(random) {
      const line = times(3, () => random.weightedPick([7, 1, 0], [1, 19.2, 43.8]));
      return (line[0] === 1 ? 2 : 0) + (sumOf(line) === 21 ? 64 ** 3 / 2 : 0);
    },
  },
  { name: 'one prize among 100 as rare', mean: 1.1, trial: (random) => random.weightedPick(PRIZES, PRIZE_WEIGHTS) },
  {
    name: 'three reels at their last stop',
    mean: 1.1,
    trial(random) {
      const line = times(3, () => random.int(1, 100));
      return (line[0]! <= 30 ? 2 : 0) + (sumOf(line) === 300 ? 5e5 : 0);
    },
  },
  {
    name: "an insurer's three failures",
    mean: 11 - 2e5 / 40 ** 3,
    trial: (random) => (upTo(3).every(() => random.int(1, 40) === 1) ? -2e5 : 0) + random.normal(11, 2),
  },
  {
    name: 'a martingale of 14 bets',
    mean: 1 - (38 / 37) ** 14,
    trial: (random) => (upTo(14).some(() => random.chance(18 / 37)) ? 1 : 1 - 2 ** 14),
  },
  slot('13 floats above 0.6', 0.4 ** 13, (random) => upTo(13).every(() => random.float() > 0.6)),
  {
    ...slot('three reels that show 37', 1e-6, (random) => times(3, () => random.int(1, 100)).every((it) => it === 37)),
    mayHide: true,
  },
  slot('one chance after 100 dice', 1e-6, (random) => {
    for (let die = 0; die < 100; die++) random.int(1, 6);
    return random.chance(1e-6);
  }),
  slot('five floats below 0.1', 1e-5, (random) => [1, 2, 3, 4, 5].every(() => random.float() < 0.1)),
];

export const ORDINARY: Way[] = [
  { name: 'an exponential', mean: 1, trial: (random) => random.exponential() },
  { name: 'ten dice', mean: 35, trial: (random) => sumOf(times(10, () => random.int(1, 6))) },
  { name: 'a normal', mean: 10, trial: (random) => random.normal(10, 2) },
  { name: 'a Poisson count of mean 3', mean: 3, trial: (random) => random.poisson(3) },
  {
    name: 'rolls until a six',
    mean: 6,
    trial(random) {
      let rolls = 1;
      while (random.int(1, 6) < 6) rolls++;
      return rolls;
    },
  },
  {
    name: '20 blows that may be critical',
    mean: 20 * 4.5 * 1.04,
    trial: (random) => sumOf(times(20, () => random.int(1, 8) * (random.chance(0.02) ? 3 : 1))),
  },
];

/** Written once the search was tuned, and so a fairer guide to a user's model. */
export const LATER: Way[] = [
  slot('seven sixes', 6 ** -7, (random) => times(7, () => random.int(1, 6)).every((die) => die === 6)),
  slot('a flood above a lognormal dam', 3.3977e-6, (random) => random.lognormal(0, 1) > Math.exp(4.5)),
  slot('a beta near 1', 0.01 ** 3, (random) => random.beta(1, 3) > 0.99),
  slot('two rare drops at opposite ends', 1e-6, (random) => random.float() < 1e-3 && random.int(1, 1000) === 1000),
  slot('three scaled floats that match', 1 / 300 ** 2, (random) => {
    return new Set(times(3, () => Math.floor(300 * random.float()))).size === 1;
  }),
  slot('ticket 777 of 100,000', 1e-5, (random) => random.int(1, 1e5) === 777),
  slot('a lottery of 5 from 40', 1 / 658_008, (random) => {
    return random.sample(upTo(40), 5).every((ball) => [3, 11, 19, 26, 34].includes(ball));
  }),
  slot('a float in a narrow middle band', 1e-5, (random) => Math.abs(random.float() - 0.4) < 5e-6),
];
