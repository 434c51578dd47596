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
    const arrival = unitGamma(random, events);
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
    const below = unitGamma(random, rank);
    const median = below / (below + unitGamma(random, left + 1 - rank));
    if (median >= chance) [left, chance] = [rank - 1, chance / median];
    else [hits, left, chance] = [hits + rank, left - rank, (chance - median) / (1 - median)];
  }
  for (; left > 0; left--) if (random.float() < chance) hits++;
  return hits;
}

/** The first steps of a shuffle. Only the places that change are noted, so a long list costs no more than a short one. */
export function sample<T>(items: Iterable<T>, count: number, below: (width: number) => number): T[] {
  const list: T[] = Array.isArray(items) ? items : [...items];
  const { length } = list;
  need(Number.isInteger(count) && count >= 0 && count <= length, 'sample', `a whole count from 0 to ${length}`, count);
  const moved = new Map<number, number>();
  const drawn: T[] = [];
  for (let last = length - 1; drawn.length < count; last--) {
    const place = below(last + 1);
    drawn.push(list[moved.get(place) ?? place]!);
    moved.set(place, moved.get(last) ?? last);
  }
  return drawn;
}

export function gamma(random: Source, shape: number, scale: number): number {
  need(shape > 0 && scale > 0 && Number.isFinite(shape + scale), 'gamma', 'a shape and a scale above 0', shape, scale);
  return scale * (shape < 1 ? naturalExp(logOfGamma(random, shape)) : unitGamma(random, shape));
}

export function beta(random: Source, a: number, b: number): number {
  need(a > 0 && b > 0 && Number.isFinite(a + b), 'beta', 'two numbers above 0', a, b);
  // In logarithms, since for small shapes both draws can round to 0.
  return 1 / (1 + naturalExp(logOfGamma(random, b) - logOfGamma(random, a)));
}

/** For any shape: a draw of the next shape up, times a uniform one to the power of 1 / shape. */
function logOfGamma(random: Source, shape: number): number {
  return naturalLog(unitGamma(random, shape + 1)) + naturalLog(1 - random.float()) / shape;
}

/** Marsaglia and Tsang's method, for a shape of 1 or more. */
function unitGamma(random: Source, shape: number): number {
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
