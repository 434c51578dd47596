// Shrinking by finding another way. No edit turns a detour through a maze into the direct path, but a breadth-first
// search does: it ends at the failure, or meets the best play further on and follows it from there.
import { combine, hashValue, MOST_FIELDS, nestedViews, Sight } from '../play/sight.ts';
import type { Work } from '../play/work.ts';
import { type Attempts, Nth } from './attempts.ts';

const MOST_BRANCHES = 256;
const MOST_VIEWS = 6;
const BRANCHES = Array.from({ length: MOST_BRANCHES }, (_, place) => new Nth(place));

/** Tells steps apart. Two with the same key are taken to be the same place. */
export type Key = () => number;

/** From coarse to fine, by the fields that vary along the best play. A coarse one is not misled by a counter. */
export function* keysOfViews(attempts: Attempts): Work<Key[]> {
  const sight = new Sight();
  const keyOf = (view: number) => () => {
    sight.read(attempts.driver.look());
    return sight.hash(view);
  };
  const values = Array.from({ length: MOST_FIELDS }, () => new Set<number>());
  yield* attempts.retrace(() => {
    sight.read(attempts.driver.look());
    for (let slot = 0; slot < sight.ranges.length; slot++) values[slot]!.add(sight.hash(1 << slot));
  });
  return nestedViews(values.map(({ size }) => size))
    .slice(-MOST_VIEWS)
    .map(keyOf);
}

/** All that can be known: the observation, the state, and how far the luck has been drawn. */
export function fullKey({ driver }: Attempts): Key {
  return () => combine(combine(hashValue(driver.play.observe()), hashValue(driver.play.state)), driver.luck.draws);
}

/**
 * Searches on from the best play's first `start` moves. Says whether it reached the failure itself, in which case there
 * is no shorter way from there that `key` can see.
 */
export function* findShortcuts(attempts: Attempts, key: Key, start = 0): Work<boolean> {
  const { driver, best } = attempts;
  let lastSteps = lastStepsOf(yield* keysAlong(attempts, key));
  const seen = new Set<number>();
  const queue: { wishes: readonly unknown[]; branches: number }[] = [];

  function* reachesFailure(wishes: readonly unknown[]): Work<boolean> {
    if (yield* attempts.improves(wishes, best.trial, true)) return true;
    const place = attempts.peek(key);
    if (place === undefined || seen.has(place) || driver.legal.length === 0) return false;
    seen.add(place);
    if (wishes.length < attempts.moves.length) queue.push({ wishes, branches: driver.legal.length });
    const step = lastSteps.get(place) ?? 0;
    if (step > wishes.length && (yield* attempts.improves([...wishes, ...attempts.moves.slice(step)]))) {
      lastSteps = lastStepsOf(yield* keysAlong(attempts, key));
    }
    return false;
  }

  if (yield* reachesFailure(best.moves.slice(0, start))) return true;
  for (const { wishes, branches } of queue) {
    for (const branch of BRANCHES.slice(0, branches)) {
      if (!attempts.canGoOn) return false;
      if (yield* reachesFailure([...wishes, branch])) return true;
    }
  }
  return false;
}

/** Cuts out each stretch after which the play is where it was before, the longest first. */
export function* removeLoops(attempts: Attempts, key: Key): Work {
  for (let longest = Infinity, isCut = true; isCut && attempts.canGoOn; ) {
    const keys = yield* keysAlong(attempts, key);
    const lastSteps = lastStepsOf(keys);
    const loops = keys.map((place, step) => ({ step, length: lastSteps.get(place)! - step }));
    isCut = false;
    for (const { step, length } of loops.sort((a, b) => b.length - a.length)) {
      if (isCut || length === 0 || !attempts.canGoOn) break;
      if (length > longest) continue;
      longest = length;
      isCut = yield* attempts.improves(attempts.moves.toSpliced(step, length));
    }
  }
}

const lastStepsOf = (keys: number[]): Map<number, number> => new Map(keys.map((place, step) => [place, step]));

/** The key of each step before the last move. */
function* keysAlong(attempts: Attempts, key: Key): Work<number[]> {
  const keys: number[] = [];
  yield* attempts.retrace(() => keys.push(key()));
  return keys;
}
