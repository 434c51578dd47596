import type { Random } from './random.ts';

let source: Random | undefined;
let diversion: string | undefined;
let intercepted = false;

/** Call before users' code loads, since libraries keep their own reference to `Math.random`. */
export function interceptMathRandom(): void {
  if (intercepted) return;
  intercepted = true;
  const native = Math.random;
  // A stream apart, so that an id drawn by some library does not shift the draws of `random`.
  Math.random = (): number => (source ? source.substream(diversion ?? 'Math.random').float() : native());
}

/** From now on an intercepted `Math.random` follows `random`, or else is the engine's own. Gives what it followed. */
export function seedMathRandom(random: Random | undefined): Random | undefined {
  const before = source;
  source = random;
  return before;
}

/** Until it is called without a name, `Math.random` follows that substream, and leaves its usual one where it was. */
export function divertMathRandom(substream: string | undefined): void {
  diversion = substream;
}
