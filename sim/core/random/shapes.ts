// Draws of named distributions, made from uniform and normal ones. Each checks its arguments and is exact in its law.
import { naturalExp, naturalLog } from './log-exp.ts';

interface Source {
  float(): number;
  normal(mean?: number, deviation?: number): number;
}

/** Counts up to this size are drawn event by event. Larger ones are first cut down, as in Knuth, volume 2, 3.4.1. */
const MOST_DIRECT = 16;
const MOST_COUNT = 1e15;

function need(holds: boolean, draw: string, what: string, ...given: number[]): void {
  if (!holds) throw new RangeError(`random.${draw} needs ${what}: got ${given.join(', ')}`);
}

export function exponential(random: Source, mean: number): number {
  need(mean >= 0 && Number.isFinite(mean), 'exponential', 'a mean of 0 or more', mean);
  return 0 - mean * naturalLog(1 - random.float());
}

export function lognormal(random: Source, mu: number, sigma: number): number {
  need(Number.isFinite(mu + sigma) && sigma >= 0, 'lognormal', 'a finite mu, and a sigma of 0 or more', mu, sigma);
  return naturalExp(random.normal(mu, sigma));
}

export function triangular(random: Source, min: number, mode: number, max: number): number {
  need(min <= mode && mode <= max && Number.isFinite(max - min), 'triangular', 'min <= mode <= max', min, mode, max);
  const [span, draw] = [max - min, random.float()];
  if (draw * span < mode - min) return min + Math.sqrt(draw * span * (mode - min));
  return max - Math.sqrt((1 - draw) * span * (max - mode));
}

export function poisson(random: Source, mean: number): number {
  need(mean >= 0 && mean <= MOST_COUNT, 'poisson', 'a mean from 0 to 1e15', mean);
  let [count, time] = [0, mean];
  while (time > MOST_DIRECT) {
    const events = Math.floor((7 * time) / 8);
    const arrival = gamma(random, events);
    if (arrival >= time) return count + binomial(random, events - 1, time / arrival);
    count += events;
    time -= arrival;
  }
  const floor = naturalExp(-time);
  for (let product = random.float(); product > floor; product *= random.float()) count++;
  return count;
}

export function checkBinomial(tries: number, probability: number): void {
  const holds = Number.isInteger(tries) && tries >= 0 && tries <= MOST_COUNT && probability >= 0 && probability <= 1;
  need(holds, 'binomial', 'a whole number of tries, and a probability from 0 to 1', tries, probability);
}

export function binomial(random: Source, tries: number, probability: number): number {
  checkBinomial(tries, probability);
  let [hits, left, chance] = [0, tries, probability];
  // The median of the uniform draws has a beta distribution, and settles half of them.
  while (left > MOST_DIRECT) {
    const rank = 1 + Math.floor(left / 2);
    const below = gamma(random, rank);
    const median = below / (below + gamma(random, left + 1 - rank));
    if (median >= chance) [left, chance] = [rank - 1, chance / median];
    else [hits, left, chance] = [hits + rank, left - rank, (chance - median) / (1 - median)];
  }
  for (; left > 0; left--) if (random.float() < chance) hits++;
  return hits;
}

/** Marsaglia and Tsang's method, for a shape of 1 or more. */
function gamma(random: Source, shape: number): number {
  const scale = shape - 1 / 3;
  for (;;) {
    const normal = random.normal();
    const root = 1 + normal / Math.sqrt(9 * scale);
    const cube = root * root * root;
    if (cube <= 0) continue;
    const bound = (normal * normal) / 2 + scale * (1 - cube + naturalLog(cube));
    if (naturalLog(1 - random.float()) < bound) return scale * cube;
  }
}
