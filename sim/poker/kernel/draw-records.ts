// Draws cards that are still free, for a whole column of showdowns.
import { fillRandom } from './random-words';
import { CLASHES, DRAWS, LIST, PICKS, USED } from './sample-memory';
import { RECORD } from './score';

/** By Lemire's method, `word * count >> 32` is exactly uniform unless the low half of the product is under this. */
// @inline
export function fairFrom(count: u32): u32 {
  return (0 - count) % count;
}

/** Picks a record for one place, and appends the place to the list of clashes if its cards are taken. */
// @inline
function pick(word: u32, place: usize, records: usize, count: u32, fair: u32, clashes: usize): usize {
  const scaled = <u64>word * count;
  const record = records + <usize>(scaled >> 32) * RECORD;
  store<usize>(place, record, PICKS);
  store<usize>(clashes, place, CLASHES);
  if (<u32>scaled < fair) return clashes + 4;
  return clashes + 4 * <usize>((load<u64>(record) & load<u64>(4 * place, USED)) !== 0);
}

/**
 * Adds one of these records, drawn evenly from those whose cards are free, to each record of a column. A clash cannot be
 * predicted, so it takes no branch: its place goes on a list, and is picked for again in the next pass.
 */
export function drawInto(column: usize, records: usize, count: u32): void {
  const fair = fairFrom(count);
  let clashes: usize = 0;
  fillRandom(DRAWS, DRAWS + LIST);
  for (let place: usize = 0; place < LIST; place += 4) {
    clashes = pick(load<u32>(place, DRAWS), place, records, count, fair, clashes);
  }
  while (clashes > 0) {
    const end = clashes;
    clashes = 0;
    fillRandom(DRAWS, DRAWS + ((end + 15) & ~15));
    for (let next: usize = 0; next < end; next += 4) {
      clashes = pick(load<u32>(next, DRAWS), load<usize>(next, CLASHES), records, count, fair, clashes);
    }
  }
  addPicks(column);
}

function addPicks(column: usize): void {
  for (let place: usize = 0; place < LIST; place += 4) {
    const record = load<usize>(place, PICKS);
    const at = 4 * place;
    store<u64>(at, load<u64>(at, USED) | load<u64>(record), USED);
    v128.store(column + at, i64x2.add(v128.load(column + at), v128.load(record)));
  }
}
