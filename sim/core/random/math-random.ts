// `Math.random` and the random functions of `crypto` follow the seed inside a trial, and nowhere else.
import { lastly, type Soon } from '../soon.ts';
import { type Random, RESERVED } from './random.ts';
import { interceptCrypto } from './seeded-crypto.ts';

let source: Random | undefined;
let diversion: string | undefined;
let intercepted = false;
/** The sources that `crypto` does not follow. */
const apartFromCrypto = new WeakSet<Random>();

/** No host program runs on a thread of the pool. On another, our work is told from the host's by its async context. */
let isOwnThread = false;
let context: { run<Value>(store: true, work: () => Value): Value; getStore(): unknown; disable(): void } | undefined;
let openContexts = 0;
const isOurs = (): boolean => isOwnThread || (openContexts > 0 && context!.getStore() === true);

export function ownThisThread(): void {
  isOwnThread = true;
}

/** Marks `work`, and all that it awaits, as ours. Whatever else runs meanwhile draws as if nothing were seeded. */
export function apartFromHost<Value>(work: () => Soon<Value>): Soon<Value> {
  const hooks = isOurs() ? undefined : globalThis.process?.getBuiltinModule?.('node:async_hooks');
  if (!hooks) return work();
  context ??= new hooks.AsyncLocalStorage();
  openContexts++;
  // While it is enabled, it slows the host's promises.
  return lastly(
    () => context!.run(true, work),
    () => --openContexts === 0 && context!.disable(),
  );
}

/** Call before users' code loads, since libraries keep their own reference to `Math.random`. */
export function interceptMathRandom(): void {
  if (intercepted) return;
  intercepted = true;
  const native = Math.random;
  // Streams apart, so that an id drawn by some library does not shift the draws of `random`.
  Math.random = (): number =>
    source && (openContexts === 0 || isOurs()) ? source.substream(diversion ?? 'Math.random').float() : native();
  interceptCrypto((draw) =>
    source && isOurs() && !apartFromCrypto.has(source)
      ? source.substream(`${RESERVED}${draw} ${diversion ?? ''}`)
      : undefined,
  );
}

/** For work that is no trial, and may be a test of `crypto` itself. */
export function withRealCrypto<Source extends Random>(random: Source): Source {
  apartFromCrypto.add(random);
  return random;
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
