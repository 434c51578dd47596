// Draws all the ranges from one table of choices, in which every hand fits, so that nothing is thrown back.
//
// The table keeps one choice for all the sets of taken cards that differ only by a turn of the suits. So each showdown
// carries the turn that leads from the table's suits to its own. A hand has a record for every turn, and the low bits
// of its address hold the further turn that the next choice is kept in. Seat by seat, the look-ups of a whole batch
// wait for memory together.

import { fillRandom } from '../random-words';
import { RECORD } from '../score';
import { entryAt, FIRST_OUTCOME, isFair, NEXT_CHOICE, OUTCOME } from './choice-layout';
import { BATCH_SHOWDOWNS, COLUMN, DRAWS, PATHS, SEATS, WORDS } from './sample-memory';

/** Room for the 24 orders of the suits. */
export const TURN_SLOTS: usize = 32;
/** A showdown has two random words for each seat, and a path of two words: its choice and its turn. */
const PAIR: usize = 8;
const TURN: usize = 4;

function redraw(count: u32): u64 {
  while (true) {
    fillRandom(DRAWS, DRAWS + 16);
    const scaled = <u64>load<u32>(DRAWS) * count;
    if (isFair(scaled, count)) return scaled;
  }
}

/** `turns` has a byte for each turn and further turn: what the two come to. Turn 0 changes nothing. */
export function drawTable(firstChoice: usize, seatsEnd: usize, turns: usize): void {
  for (let at: usize = 0; at < BATCH_SHOWDOWNS * PAIR; at += PAIR) store<u64>(at, <u64>firstChoice, PATHS);
  for (let seat = SEATS; seat < seatsEnd; seat += COLUMN) {
    fillRandom(WORDS, WORDS + BATCH_SHOWDOWNS * PAIR);
    for (let at: usize = 0, to = seat; at < BATCH_SHOWDOWNS * PAIR; at += PAIR, to += RECORD) {
      const choice = load<usize>(at, PATHS);
      const turn = load<usize>(at, PATHS + TURN);
      const count = load<u32>(choice);
      let scaled = <u64>load<u32>(at, WORDS) * count;
      if (!isFair(scaled, count)) scaled = redraw(count);
      const entry = entryAt(choice, scaled);
      const outcome = entry + FIRST_OUTCOME + OUTCOME * <usize>(load<u32>(at, WORDS + 4) >= load<u32>(entry));
      const hand = load<usize>(outcome);
      const further = hand % TURN_SLOTS;
      v128.store(to, v128.load(hand - further + turn * RECORD));
      store<usize>(at, load<usize>(outcome, NEXT_CHOICE), PATHS);
      store<usize>(at, <usize>load<u8>(turns + turn * TURN_SLOTS + further), PATHS + TURN);
    }
  }
}
