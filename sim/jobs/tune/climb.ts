// The search for the best point: an evolution strategy, whose points get more trials only once noise hides which of
// them are better, and then a race among the last few. A closer survey then looks for other hills to climb.

import { type Random, Stream } from '../../core/random/random.ts';
import { streamKey } from '../../core/random/stream-key.ts';
import type { Range } from '../vary/document.ts';
import { isOrdered, type Position, placeAt, tidyPlace } from '../vary/range.ts';
import { sobolSequence } from '../vary/sobol-sequence.ts';
import { lossOf } from './goal.ts';
import { isRuledOut, OutOfBudget, type Reading, ranked, type Search, shortfallOf } from './search.ts';

/** With no more settings than this, all of them race. */
const MOST_LISTED_SETTINGS = 64;
const MOST_GENERATIONS = 300;
const SURVEY_SLACK = 0.002;
/** Noise alone spreads the better half of a generation by about 0.4 margins. */
const MARGINS_OF_NOISE = 0.6;
/** In target errors. A generation can be rougher than the answer, since its centre averages several points. */
const GENERATION_MARGIN = 2.5;
const SETTLED_GENERATIONS = 2;
/** A point that misses the goal or a constraint need only be known to this share of the miss. */
const SHARE_OF_A_MISS = 1 / 3;
/** The look for other hills. Shares are of the budget. */
const FURTHER = {
  pointsPerAxis: 128,
  points: 512,
  surveyShare: 0.05,
  suspects: 8,
  trialsGrowth: 8,
  hills: 3,
  untilShare: 0.5,
};

export const generationSize = (ranges: Range[]): number => 12 + 4 * ranges.length;

const countSettings = (ranges: Range[]): number =>
  ranges.reduce((count, { from, to, whole }) => count * (whole ? to - from + 1 : Number.POSITIVE_INFINITY), 1);

/** Points spread over all the ranges; by default, the first generation. */
export function surveyPositions({ question: { ranges }, seed }: Search, least = 0): Position[] {
  if (countSettings(ranges) <= MOST_LISTED_SETTINGS) {
    const places = ({ from, to }: Range) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
    return ranges.reduce<Position[]>(
      (all, range) => all.flatMap((it) => places(range).map((place) => [...it, place])),
      [[]],
    );
  }
  const sharesAt = sobolSequence(ranges.length, new Stream(streamKey('survey', streamKey(seed)), 0));
  const size = Math.max(least, 2 * generationSize(ranges), ...ranges.map(({ choices = [] }) => choices.length));
  return Array.from({ length: size }, (_, index) => {
    const shares = sharesAt(index);
    return ranges.map((it, axis) => tidyPlace(it, placeAt(it, shares[axis]!), SURVEY_SLACK * (it.to - it.from)));
  });
}

/** The better half of some points, the best first, after as many trials again. */
export async function betterHalf(search: Search, positions: Position[], trials: number): Promise<Reading[]> {
  const half = ranked(search, await search.measure(positions, trials)).slice(0, Math.ceil(positions.length / 2));
  search.leader = half[0]!.position;
  const better = ranked(
    search,
    await search.measure(
      half.map(({ position }) => position),
      2 * trials,
    ),
  );
  search.lead(better[0]!);
  return better;
}

/** Yields the best point of each generation on the first hill, and returns the finalists of the highest, the best first. */
export async function* climb(search: Search): AsyncGenerator<Reading, Reading[]> {
  const { ranges } = search.question;
  const positions = surveyPositions(search);
  if (countSettings(ranges) <= MOST_LISTED_SETTINGS) return race(search, positions, search.firstTrials);
  const random = new Stream(streamKey('climb', streamKey(search.seed)), 0);
  const middle = ranges.map(({ from, to }) => (from + to) / 2);
  let finalists = yield* ascend(search, new Population(ranges, middle, FIRST_SPREAD), positions, random);
  const led = search.history.length;
  try {
    for (const { position, spread } of await otherHills(search, finalists[0]!)) {
      if (search.spent > search.question.budget * FURTHER.untilShare) break;
      const population = new Population(ranges, position, spread);
      const around = Array.from({ length: generationSize(ranges) }, () => population.draw(random));
      const rivals = await outcomeOf(ascend(search, population, [position, ...around], random));
      const [winner] = await race(search, [finalists[0]!.position, rivals[0]!.position], search.firstTrials);
      if (String(winner!.position) === String(rivals[0]!.position)) finalists = rivals;
    }
  } catch (error) {
    if (!(error instanceof OutOfBudget)) throw error;
  } finally {
    // The points on the way up another hill never led.
    search.history.length = led;
    search.lead(finalists[0]!);
  }
  return finalists;
}

export async function outcomeOf<Result>(steps: AsyncGenerator<unknown, Result>): Promise<Result> {
  for (let step = await steps.next(); ; step = await steps.next()) if (step.done) return step.value;
}

async function* ascend(
  search: Search,
  population: Population,
  first: Position[],
  random: Random,
): AsyncGenerator<Reading, Reading[]> {
  const size = generationSize(search.question.ranges);
  let positions = first;
  let [trials, settled] = [search.firstTrials, 0];
  for (let generation = 0; generation < MOST_GENERATIONS; generation++) {
    const better = await betterHalf(search, positions, trials);
    yield better[0]!;
    const parents = better.slice(0, size / 4).map(({ position }) => position);
    population.learn(parents);
    const { isLevel, isPrecise } = judgeGeneration(search, better);
    settled = isLevel && isPrecise ? settled + 1 : 0;
    if (settled === SETTLED_GENERATIONS) return race(search, [population.centre(), ...parents], 2 * trials);
    if (isLevel && !isPrecise) trials *= 2;
    positions = [population.centre(), parents[0]!, ...Array.from({ length: size - 2 }, () => population.draw(random))];
  }
  throw new OutOfBudget();
}

/**
 * Where to climb next, and from how wide a start. A point of a close survey that is far from any better one may be on a
 * hill of its own, and is taken to be if the ground dips between the two.
 */
async function otherHills(search: Search, summit: Reading): Promise<{ position: Position; spread: number }[]> {
  const { ranges, budget } = search.question;
  const affordable = Math.floor((budget * FURTHER.surveyShare) / search.firstTrials);
  const positions = surveyPositions(
    search,
    Math.min(FURTHER.pointsPerAxis ** ranges.length, FURTHER.points, affordable),
  );
  const surveyed = ranked(search, [...new Set(await search.measure(positions, search.firstTrials))]);
  const high = [summit, ...surveyed.slice(0, surveyed.length >> 1)].map(({ position }) => position);
  const gapOn = (range: Range, a: number, b: number) =>
    isOrdered(range) ? (a - b) / (range.to - range.from) : +(a !== b);
  const lonely = high.slice(1).map((position, rank) => {
    const gaps = high
      .slice(0, rank + 1)
      .map((better) => ranges.reduce((sum, it, axis) => sum + gapOn(it, position[axis]!, better[axis]!) ** 2, 0));
    const gap = Math.min(...gaps);
    return { position, gap, better: high[gaps.indexOf(gap)]! };
  });
  const hills: Reading[] = [];
  for (const { position, better } of lonely.sort((a, b) => b.gap - a.gap).slice(0, FURTHER.suspects)) {
    const halfway = ranges.map((range, axis) => {
      const [here, there] = [position[axis]!, better[axis]!];
      return isOrdered(range) ? tidyPlace(range, (here + there) / 2, Math.abs(here - there) / 10) : here;
    });
    const trials = FURTHER.trialsGrowth * search.firstTrials;
    const [top, dip] = (await search.measure([position, halfway], trials)) as [Reading, Reading];
    const { of } = yardstick(search, top);
    const isCutOff = isRuledOut(search, dip) && !isRuledOut(search, top);
    // No ground lies between two choices.
    const isOtherChoice = ranges.some((range, axis) => !isOrdered(range) && position[axis] !== better[axis]);
    if (isCutOff || isOtherChoice || of(dip).amount - of(top).amount > of(top).margin + of(dip).margin / 2)
      hills.push(top);
  }
  const spread = Math.min(positions.length ** (-1 / ranges.length), FIRST_SPREAD / 2);
  return ranked(search, hills)
    .slice(0, FURTHER.hills)
    .map(({ position }) => ({ position, spread }));
}

/** What ranks points while `best` leads: the loss, or the shortfall if even that one misses a constraint. */
function yardstick(search: Search, best: Reading) {
  const { goal } = search.question;
  const shortfall = shortfallOf(search, best).amount;
  if (shortfall > 0)
    return { of: (it: Reading) => shortfallOf(search, it), enough: (shortfall * SHARE_OF_A_MISS) / GENERATION_MARGIN };
  const miss = typeof goal.aim === 'number' && !Number.isNaN(best.mean) ? lossOf(goal, best.mean) : 0;
  return {
    of: (it: Reading) => ({ amount: lossOf(goal, it.mean), margin: it.margin }),
    enough: Math.max(search.tolerance, (miss * SHARE_OF_A_MISS) / GENERATION_MARGIN),
  };
}

function judgeGeneration(search: Search, better: Reading[]): { isLevel: boolean; isPrecise: boolean } {
  const { of, enough } = yardstick(search, better[0]!);
  const scores = better.map(of);
  const amounts = scores.map(({ amount }) => amount).filter(Number.isFinite);
  const mean = amounts.reduce((sum, amount) => sum + amount / amounts.length, 0);
  const spread = Math.sqrt(
    amounts.reduce((sum, amount) => sum + (amount - mean) * (amount - mean), 0) / (amounts.length || 1),
  );
  const margin = scores.map((score) => score.margin).sort((a, b) => a - b)[scores.length >> 1]!;
  return {
    isLevel: spread <= Math.max(MARGINS_OF_NOISE * margin, enough / 2),
    isPrecise: margin <= GENERATION_MARGIN * enough,
  };
}

/** Doubles the trials of the points that may still be the best. Those that dropped out last follow the winner. */
async function race(search: Search, entrants: Position[], firstTrials: number): Promise<Reading[]> {
  let positions = [...new Map(entrants.map((position) => [String(position), position])).values()];
  const out: Reading[] = [];
  for (let trials = firstTrials; ; trials *= 2) {
    const field = ranked(search, await search.measure(positions, trials));
    const best = field[0]!;
    search.lead(best);
    const { of, enough } = yardstick(search, best);
    const mayWin = (it: Reading) => !(of(it).amount - of(it).margin > of(best).amount + of(best).margin);
    const hopefuls = field.filter((it) => mayWin(it) && !(isRuledOut(search, it) && it !== best));
    const widest = Math.max(...hopefuls.map((it) => of(it).margin));
    if (hopefuls.length === 1 || widest <= enough) return [...field, ...out];
    const kept = widest <= GENERATION_MARGIN * enough ? hopefuls.slice(0, Math.ceil(hopefuls.length / 2)) : hopefuls;
    out.unshift(...field.filter((it) => !kept.includes(it)));
    positions = kept.map(({ position }) => position);
  }
}

// Where the next points are drawn from: a normal distribution that moves to the best points of each generation and takes
// the shape of the steps that led to them (the rank-μ update of CMA-ES). A sum of those steps with normal weights has
// just that shape, so no matrix is needed.

/** The part of the shape that each generation replaces. */
const LEARNING_RATE = 0.6;
const FIRST_SPREAD = 0.3;
// So that the neighbours of a whole number, and choices that lost early, are still tried.
const LEAST_WHOLE_SPREAD = 0.35;
const STRAY_CHOICES_PER_POINT = 0.2;
const SLACK_PER_SPREAD = 0.02;

class Population {
  readonly #ranges: Range[];
  #centre: number[];
  #steps: { weight: number; step: number[] }[];
  #parents: Position[];

  /** `spread` is a share of each range. */
  constructor(ranges: Range[], centre: Position, spread: number) {
    this.#ranges = ranges;
    this.#centre = [...centre];
    this.#parents = [centre];
    this.#steps = ranges.map((range) => ({
      weight: 1,
      step: ranges.map((other) => (other === range ? spread * (range.to - range.from) : 0)),
    }));
  }

  /** `parents` are the best points of a generation, the very best first. */
  learn(parents: Position[]): void {
    const count = parents.length;
    const weights = parents.map((_, rank) => (2 * (count - rank)) / (count * (count + 1)));
    const steps = parents.map((parent, rank) => ({
      weight: LEARNING_RATE * weights[rank]!,
      step: parent.map((place, axis) => place - this.#centre[axis]!),
    }));
    this.#steps = [...this.#steps.map((it) => ({ ...it, weight: it.weight * (1 - LEARNING_RATE) })), ...steps];
    this.#centre = this.#centre.map((_, axis) =>
      parents.reduce((sum, it, rank) => sum + weights[rank]! * it[axis]!, 0),
    );
    this.#parents = parents;
  }

  /** It averages out the luck of the parents, and so is usually better than any of them. */
  centre(): Position {
    return this.#ranges.map((range, axis) => (isOrdered(range) ? this.#tidy(axis, 0) : this.#parents[0]![axis]!));
  }

  draw(random: Random): Position {
    const amounts = this.#steps.map(({ weight }) => random.normal(0, Math.sqrt(weight)));
    const strayChance = STRAY_CHOICES_PER_POINT / this.#ranges.filter((range) => !isOrdered(range)).length;
    return this.#ranges.map((range, axis) => {
      if (!isOrdered(range))
        return random.chance(strayChance) ? placeAt(range, random.float()) : random.pick(this.#parents)[axis]!;
      const offset = this.#steps.reduce((sum, { step }, index) => sum + amounts[index]! * step[axis]!, 0);
      return this.#tidy(axis, offset + (range.whole ? random.normal(0, LEAST_WHOLE_SPREAD) : 0));
    });
  }

  #tidy(axis: number, offset: number): number {
    const spread = Math.sqrt(
      this.#steps.reduce((sum, { weight, step }) => sum + weight * step[axis]! * step[axis]!, 0),
    );
    return tidyPlace(this.#ranges[axis]!, this.#centre[axis]! + offset, SLACK_PER_SPREAD * spread);
  }
}
