// Draws a hand from each range, in one of two ways: from a whole table, or range by range. In the second they are all
// thrown back on any clash, which keeps overlapping ranges unbiased.

import { fillRandom } from '../random-words';
import { RECORD } from '../score';
import { BATCH_SHOWDOWNS, COLUMN, CURSOR, DRAWS, PATHS, SEATS, WORDS, WORDS_END } from './sample-memory';

// The whole table holds choices for all the ranges, in which every hand fits, so that nothing is thrown back.
//
// The table keeps one choice for all the sets of taken cards that differ only by a turn of the suits. So each showdown
// carries the turn that leads from the table's suits to its own. A hand has a record for every turn, and the low bits
// of its address hold the further turn that the next choice is kept in. Seat by seat, the look-ups of a whole batch
// wait for memory together.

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
function drawTable(firstChoice: usize, seatsEnd: usize, turns: usize): void {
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

// A choice is an alias table: a count, whether its hands differ in weight, then entries of a threshold and two
// outcomes. An outcome is the address of a hand's record and the address of the next seat's choice.
const IS_WEIGHTED: usize = 4;
const CHOICE_HEADER: usize = 8;
const ENTRY: usize = 20;
const FIRST_OUTCOME: usize = 4;
const OUTCOME: usize = 8;
const NEXT_CHOICE: usize = 4;

/** By Lemire's method, `word * count >> 32` is exactly uniform unless the low half of the product is under this. */
// @inline
function fairFrom(count: u32): u32 {
  return (0 - count) % count;
}

// @inline
function isFair(scaled: u64, count: u32): bool {
  return <u32>scaled >= count || <u32>scaled >= fairFrom(count);
}

/** The entry that a word picks, given the word times the count. */
// @inline
function entryAt(choice: usize, scaled: u64): usize {
  return choice + CHOICE_HEADER + <usize>(scaled >> 32) * ENTRY;
}

let firstChoice: usize = 0;
let rangeSeatsEnd: usize = SEATS;
let isEven = false;
let turns: usize = 0;

/**
 * `even` says that each range is one choice, of equal weights. `turnTable` is 0 unless the choices are the whole table.
 */
export function setRanges(choice: usize, rangeSeats: usize, even: bool, turnTable: usize): void {
  firstChoice = choice;
  rangeSeatsEnd = SEATS + rangeSeats * COLUMN;
  isEven = even;
  turns = turnTable;
}

/** The address of the next unused random word. */
// @inline
function nextWords(): usize {
  const cursor = load<usize>(CURSOR);
  if (cursor !== WORDS_END) return cursor;
  fillRandom(WORDS, WORDS_END);
  return WORDS;
}

// @inline
function randomWord(): u32 {
  const cursor = nextWords();
  store<usize>(CURSOR, cursor + 4);
  return load<u32>(cursor);
}

/** Deals a hand from each range, unless two of them clash. */
// @inline
function tryRanges(at: usize): bool {
  let used: u64 = 0;
  let choice = firstChoice;
  for (let seat = SEATS; seat < rangeSeatsEnd; seat += COLUMN) {
    const count = load<u32>(choice);
    let scaled: u64;
    do scaled = <u64>randomWord() * count;
    while (!isFair(scaled, count));
    const entry = entryAt(choice, scaled);
    let outcome = entry + FIRST_OUTCOME;
    if (load<u32>(choice, IS_WEIGHTED)) outcome += OUTCOME * <usize>(randomWord() >= load<u32>(entry));
    const hand = load<usize>(outcome);
    if (load<u64>(hand) & used) return false;
    used |= load<u64>(hand);
    v128.store(seat + at, v128.load(hand));
    choice = load<usize>(outcome, NEXT_CHOICE);
  }
  return true;
}

/** How many of this many attempts to deal the ranges succeed. */
export function countFits(attempts: i32): i32 {
  let fits = 0;
  for (let attempt = 0; attempt < attempts; attempt++) fits += <i32>tryRanges(0);
  return fits;
}

/**
 * The deals of `tryRanges` for one or two even ranges, in which an attempt takes one word for each, so that a clash needs
 * no branch. It returns how far it got: it stops where the words run out, or before one that must be drawn again.
 */
// @inline
function drawEvenly(from: usize, ranges: usize): usize {
  const first = firstChoice;
  const second = ranges > 1 ? load<usize>(entryAt(first, 0), FIRST_OUTCOME + NEXT_CHOICE) : first;
  const firstCount = load<u32>(first);
  const secondCount = load<u32>(second);
  const fair = max(fairFrom(firstCount), fairFrom(secondCount));
  let at = from;
  let cursor = nextWords();
  for (; at < COLUMN && cursor <= WORDS_END - 4 * ranges; cursor += 4 * ranges) {
    const firstScaled = <u64>load<u32>(cursor) * firstCount;
    if (<u32>firstScaled < fair) break;
    const firstHand = load<usize>(entryAt(first, firstScaled), FIRST_OUTCOME);
    v128.store(at, v128.load(firstHand), SEATS);
    if (ranges === 1) {
      at += RECORD;
      continue;
    }
    const secondScaled = <u64>load<u32>(cursor, 4) * secondCount;
    if (<u32>secondScaled < fair) break;
    const secondHand = load<usize>(entryAt(second, secondScaled), FIRST_OUTCOME);
    v128.store(at, v128.load(secondHand), SEATS + COLUMN);
    at += RECORD * <usize>!(load<u64>(firstHand) & load<u64>(secondHand));
  }
  store<usize>(CURSOR, cursor);
  return at;
}

export function drawRanges(): void {
  if (turns) {
    drawTable(firstChoice, rangeSeatsEnd, turns);
    return;
  }
  const evenRanges = isEven ? (rangeSeatsEnd - SEATS) / COLUMN : 0;
  for (let at: usize = 0; rangeSeatsEnd > SEATS && at < COLUMN; ) {
    if (evenRanges === 1) at = drawEvenly(at, 1);
    else if (evenRanges === 2) at = drawEvenly(at, 2);
    if (at < COLUMN && tryRanges(at)) at += RECORD;
  }
}
