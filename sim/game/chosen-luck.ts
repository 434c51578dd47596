// Luck too rare for any trial to have is written into the seed, as in `1+chances:0.5.2`: the option that each draw
// takes in trial 0. So a play that needs it is stored, pasted and replayed like any other.
import { BranchingRandom } from '../core/random/branching-random.ts';
import type { Random } from '../core/random/random.ts';
import { Walk, WHOLE_TREE } from '../core/random/walk.ts';

const MARK = '+chances:';
const DISCRETE = new Set<unknown>(['int', 'chance', 'pick', 'weightedPick', 'shuffle', 'sample', 'binomial']);

export const seedWithChances = (seed: string, choices: readonly number[]): string => seed + MARK + choices.join('.');

export const hasChances = (seed: string): boolean => seed.includes(MARK);

export const plainSeed = (seed: string): string => seed.split(MARK)[0]!;

/** A trial's stream, with the seed's chances, if it has any, in place of its first draws. */
export function withChances(stream: Random, seed: string, trial: number): Random {
  return trial === 0 && hasChances(seed) ? following(stream, seed.split(MARK)[1]!.split('.').map(Number)) : stream;
}

function following(stream: Random, left: number[]): Random {
  // A game that has changed since may draw from fewer options.
  const walk = new Walk(WHOLE_TREE, (width) => (left.shift() || 0) % width);
  const chosen = new BranchingRandom(walk);
  const draw = (name: keyof Random, args: unknown[]) => {
    if (name === 'substream') return following(stream.substream(args[0] as string), left);
    const source = left.length > 0 && DISCRETE.has(name) ? chosen : stream;
    walk.forget();
    walk.beginPath();
    return Reflect.apply(source[name], source, args);
  };
  return new Proxy(stream, {
    get: (_, name: keyof Random) =>
      typeof stream[name] === 'function' ? (...args: unknown[]) => draw(name, args) : stream[name],
  });
}
