import { showMove } from '../../../sim/game/moves.ts';
import type { Driver } from '../play/driver.ts';
import { hashValue } from '../play/hash-value.ts';
import { type Coverage, MOST_COUNTED_MOVES } from './coverage.ts';

/** Of a longer list of legal moves, only so many are looked through. */
const MOST_SCANNED_MOVES = 256;

export function keyOf(move: unknown): unknown {
  return typeof move === 'object' && move !== null ? hashValue(move) : move;
}

/** Counts how often each move was played, and knows those that were legal and never were. */
export class MoveLedger {
  readonly #entries: Coverage['moves'];
  readonly #driver: Driver;

  constructor(driver: Driver, entries: Coverage['moves']) {
    this.#driver = driver;
    this.#entries = entries;
  }

  /** Enters the moves that are legal now. Gives the place of one that has never been played, or else -1. */
  offer(): number {
    const { legal } = this.#driver;
    let unplayed = -1;
    for (let pick = Math.min(legal.length, MOST_SCANNED_MOVES) - 1; pick >= 0; pick--) {
      if (this.#entryOf(legal[pick])?.played === 0) unplayed = pick;
    }
    return unplayed;
  }

  count(move: unknown): void {
    const entry = this.#entryOf(move);
    if (entry) entry.played++;
  }

  #entryOf(move: unknown): { played: number } | undefined {
    const key = keyOf(move);
    const known = this.#entries.get(key);
    if (known || this.#entries.size >= MOST_COUNTED_MOVES) return known;
    this.#driver.play.checkPlain(move);
    return this.#entries.set(key, { move: showMove(move), played: 0 }).get(key);
  }
}
