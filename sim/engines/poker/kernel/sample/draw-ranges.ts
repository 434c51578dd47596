// Draws a hand from each range in turn. They are all thrown back on any clash, which keeps overlapping ranges unbiased.

import { fairFrom, fillRandom, isFair } from '../random-words';
import { RECORD } from '../score';
import { COLUMN, CURSOR, SEATS, WORDS, WORDS_END } from './sample-memory';

// A choice is an alias table: a count, whether its hands differ in weight, then entries of a threshold and two
// outcomes. An outcome is the address of a hand's record and the address of the next seat's choice.
const IS_WEIGHTED: usize = 4;
const CHOICE_HEADER: usize = 8;
const ENTRY: usize = 20;
const FIRST_OUTCOME: usize = 4;
const OUTCOME: usize = 8;
const NEXT_CHOICE: usize = 4;

/** The entry that a word picks, given the word times the count. */
// @inline
function entryAt(choice: usize, scaled: u64): usize {
  return choice + CHOICE_HEADER + <usize>(scaled >> 32) * ENTRY;
}

let firstChoice: usize = 0;
let rangeSeatsEnd: usize = SEATS;
let isEven = false;

/** `even` says that each range is one choice, of equal weights. */
export function setRanges(choice: usize, rangeSeats: usize, even: bool): void {
  firstChoice = choice;
  rangeSeatsEnd = SEATS + rangeSeats * COLUMN;
  isEven = even;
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
  const evenRanges = isEven ? (rangeSeatsEnd - SEATS) / COLUMN : 0;
  for (let at: usize = 0; rangeSeatsEnd > SEATS && at < COLUMN; ) {
    if (evenRanges === 1) at = drawEvenly(at, 1);
    else if (evenRanges === 2) at = drawEvenly(at, 2);
    if (at < COLUMN && tryRanges(at)) at += RECORD;
  }
}
