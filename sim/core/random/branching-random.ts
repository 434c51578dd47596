import { createRandom, type Random } from './random.ts';
import { checkBinomial, sample } from './shapes.ts';
import type { Walk } from './walk.ts';

const MOST_TRIES = 1000;
/** Bad arguments go to a real stream, so that they are refused in the same words. */
const judge = createRandom('judge');

/** Draws that follow a walk and not chance. An option of probability 0 is never taken. */
export class BranchingRandom implements Random {
  readonly #walk: Walk;

  constructor(walk: Walk) {
    this.#walk = walk;
  }

  int(min: number, max: number): number {
    if (!(Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max)) judge.int(min, max);
    const value = min + this.#evenly(max - min + 1);
    this.#walk.tell?.(`int(${min}, ${max})`, value);
    return value;
  }

  chance(probability: number): boolean {
    if (!(probability > 0 && probability < 1)) return judge.chance(probability);
    const happens = this.#walk.choose(2) === 0;
    this.#walk.probability *= happens ? probability : 1 - probability;
    this.#walk.tell?.(`chance(${probability})`, happens);
    return happens;
  }

  pick<T>(items: ArrayLike<T>): T {
    if (!(items.length > 0)) judge.pick(items);
    const item = items[this.#evenly(items.length)]!;
    this.#walk.tell?.('pick', item);
    return item;
  }

  weightedPick<T>(items: ArrayLike<T>, weights: ArrayLike<number>): T {
    judge.weightedPick(items, weights);
    const item = items[this.#byWeight(weights)]!;
    this.#walk.tell?.('weightedPick', item);
    return item;
  }

  shuffle<T>(items: Iterable<T>): T[] {
    const shuffled = [...items];
    for (let last = shuffled.length - 1; last > 0; last--) {
      const other = this.#evenly(last + 1);
      [shuffled[last], shuffled[other]] = [shuffled[other]!, shuffled[last]!];
    }
    this.#walk.tell?.('shuffle', shuffled);
    return shuffled;
  }

  sample<T>(items: Iterable<T>, count: number): T[] {
    const drawn = sample(items, count, (width) => this.#evenly(width));
    this.#walk.tell?.('sample', drawn);
    return drawn;
  }

  binomial(tries: number, probability: number): number {
    checkBinomial(tries, probability);
    if (tries > MOST_TRIES) this.#walk.refuse('random.binomial has over 1,000 tries');
    const hits =
      probability === 0 || probability === 1
        ? tries * probability
        : this.#byWeight(binomialWeights(tries, probability));
    this.#walk.tell?.(`binomial(${tries}, ${probability})`, hits);
    return hits;
  }

  /** All draws branch independently, whichever stream they come from. */
  substream(name: string): Random {
    if (typeof name !== 'string') judge.substream(name);
    if (name.startsWith('Math.random')) this.#continuous('Math.random');
    if (name.includes('crypto bytes')) this.#continuous("crypto's stream of bytes");
    return this;
  }

  float = (): number => this.#continuous('random.float');
  normal = (): number => this.#continuous('random.normal');
  exponential = (): number => this.#continuous('random.exponential');
  lognormal = (): number => this.#continuous('random.lognormal');
  triangular = (): number => this.#continuous('random.triangular');
  gamma = (): number => this.#continuous('random.gamma');
  beta = (): number => this.#continuous('random.beta');
  poisson = (): number => this.#walk.refuse('random.poisson has no greatest value');
  uint32 = (): number => this.#walk.refuse('random.uint32 has too many values. Use random.int');

  #continuous(draw: string): never {
    return this.#walk.refuse(`${draw} is continuous. Use int, chance, pick, weightedPick, sample, shuffle or binomial`);
  }

  #evenly(width: number): number {
    this.#walk.probability /= width;
    return this.#walk.choose(width);
  }

  #byWeight(weights: ArrayLike<number>): number {
    const possible: number[] = [];
    let total = 0;
    for (let index = 0; index < weights.length; index++) {
      if (weights[index]! > 0) possible.push(index);
      total += weights[index]!;
    }
    const index = possible[this.#walk.choose(possible.length)]!;
    this.#walk.probability *= weights[index]! / total;
    return index;
  }
}

/** Relative to the likeliest count, so that none overflows. */
function binomialWeights(tries: number, probability: number): number[] {
  const odds = probability / (1 - probability);
  const mode = Math.min(tries, Math.floor((tries + 1) * probability));
  const weights = new Array<number>(tries + 1).fill(1);
  for (let hits = mode + 1; hits <= tries; hits++)
    weights[hits] = (weights[hits - 1]! * odds * (tries - hits + 1)) / hits;
  for (let hits = mode - 1; hits >= 0; hits--)
    weights[hits] = (weights[hits + 1]! * (hits + 1)) / (odds * (tries - hits));
  return weights;
}
