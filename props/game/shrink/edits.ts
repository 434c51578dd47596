// Shrinking by editing the list. These need to know nothing of the state, and make a list of any length short quickly.
import type { Random } from '../../../sim/core/random/random.ts';
import { type Attempts, Nth } from './attempts.ts';

const EVERY_RUN_UP_TO = 8;
const MOST_EARLIER_MOVES = 8;
const MOST_PLACES = 64;

/** Removes runs of moves: half the list, a quarter, and so on, and then every short run at every place. */
export function removeRuns(attempts: Attempts): void {
  const nextSize = (size: number) => (size > EVERY_RUN_UP_TO ? Math.max(size >> 1, EVERY_RUN_UP_TO) : size - 1);
  for (let size = attempts.moves.length; size >= 1; size = nextSize(size)) {
    const stride = size > EVERY_RUN_UP_TO ? size >> 1 : 1;
    for (let at = 0; at + size <= attempts.moves.length && attempts.canGoOn; ) {
      if (!attempts.improves(attempts.moves.toSpliced(at, size))) at += stride;
    }
  }
}

/**
 * Random edits, a few at a time, until `patience` steps bring no gain. A list as long as the best takes its place too,
 * which gets out of corners where no one edit helps. Where luck has a part, other trials are tried, since each
 * removed move shifts the draws of those after it.
 */
export function drift(attempts: Attempts, random: Random, patience: number, newTrial: () => number): void {
  let mostLegal = 1;
  attempts.retrace(() => {
    mostLegal = Math.max(mostLegal, attempts.driver.legal.length);
  });
  const anyMove = () => (random.chance(0.5) ? random.pick(attempts.moves) : new Nth(random.int(0, mostLegal - 1)));
  const edits: ((wishes: unknown[], at: number) => unknown)[] = [
    (wishes, at) => wishes.splice(at, 1),
    (wishes, at) => wishes.splice(at, random.int(1, wishes.length - at)),
    (wishes, at) => wishes.splice(at, 1, anyMove()),
    (wishes, at) => wishes.splice(at, random.int(2, 4), anyMove()),
    (wishes, at) => wishes.splice(random.int(0, wishes.length - 1), 0, ...wishes.splice(at, 1)),
  ];
  for (attempts.allow(patience); attempts.canGoOn && attempts.moves.length > 0; ) {
    const { length } = attempts.moves;
    const wishes = [...attempts.moves];
    const isNewLuck = attempts.usesLuck && random.chance(0.7);
    for (let left = random.int(isNewLuck ? 0 : 1, 3); left > 0 && wishes.length > 0; left--) {
      random.pick(edits)(wishes, random.int(0, wishes.length - 1));
    }
    attempts.improves(wishes, isNewLuck ? newTrial() : attempts.best.trial, true);
    if (attempts.moves.length < length) attempts.allow(patience);
  }
}

/** Where it makes no difference, prefers the move that `moves` lists first, so that what is left stands out. */
export function preferFirstMoves(attempts: Attempts): void {
  for (let at = 0; at < Math.min(attempts.moves.length, MOST_PLACES) && attempts.canGoOn; at++) {
    for (let place = 0; place < MOST_EARLIER_MOVES; place++) {
      if (attempts.improves(attempts.moves.with(at, new Nth(place)), attempts.best.trial, true)) break;
    }
  }
}
