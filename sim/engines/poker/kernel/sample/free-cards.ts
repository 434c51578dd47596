// Deals the cards that the ranges left free, sixteen showdowns at a time and with no clash to retry.
//
// A row holds one card of each showdown. The card is first a digit of a Lehmer code: its place among the live cards
// that the earlier rows did not take. Any digit below the number left is a free card, so digits are drawn independently.
import { fillRandom, scale } from '../random-words';
import { RECORD } from '../score';
import { CARDS, COLUMN, DECK, DIGITS, DRAWS, LANES, PICKS, PLACE_OF_BIT, ROW } from './sample-memory';

const RECORD_SHIFT = 4;
const PICK_ROW: usize = 2 * ROW;

/** Call once the caller has put the record of each live card in the deck. */
export function indexDeck(liveCount: usize): void {
  for (let place: usize = 0; place < liveCount; place++) {
    store<u8>(<usize>ctz(load<u64>(place * RECORD, DECK)), <u8>place, PLACE_OF_BIT);
  }
}

// @inline
function secondBit(mask: u64): u64 {
  return ctz(mask & (mask - 1));
}

/** Hands of two cards, two hands at a time. */
function takePairs(column: usize, start: usize): void {
  for (let at = start, from = column; at < start + ROW; at += 2, from += 2 * RECORD) {
    const one = load<u64>(from);
    const other = load<u64>(from, RECORD);
    store<u8>(at, ctz(one), CARDS);
    store<u8>(at, ctz(other), CARDS + 1);
    store<u8>(at, secondBit(one), CARDS + ROW);
    store<u8>(at, secondBit(other), CARDS + ROW + 1);
  }
}

/** A swizzle gives 0 in each lane whose index is not among its sixteen. */
// @inline
function placesInSuit(bits: v128, suit: usize): v128 {
  return i8x16.swizzle(v128.load(suit * LANES, PLACE_OF_BIT), i8x16.sub(bits, i8x16.splat(<i8>(suit * LANES))));
}

/** Writes the cards of each hand in a column into some rows: first as bits of a mask, then as places in the deck. */
export function takeHands(column: usize, firstRow: usize, rows: usize): void {
  const start = firstRow * ROW;
  if (rows === 2) {
    takePairs(column, start);
  } else {
    for (let at = start, from = column; at < start + ROW; at++, from += RECORD) {
      for (let rest = load<u64>(from), to = at; rest; rest &= rest - 1, to += ROW) store<u8>(to, <u8>ctz(rest), CARDS);
    }
  }
  for (let at = start; at < start + rows * ROW; at += LANES) {
    const bits = v128.load(at, CARDS);
    const minors = v128.or(placesInSuit(bits, 0), placesInSuit(bits, 1));
    v128.store(at, v128.or(minors, v128.or(placesInSuit(bits, 2), placesInSuit(bits, 3))), CARDS);
  }
}

// Below, a comparison gives -1 in each lane where it holds.

function encodeTwoRows(row: usize): void {
  for (let at = row * ROW; at < (row + 1) * ROW; at += LANES) {
    const firstCard = v128.load(at, CARDS);
    const secondCard = v128.load(at, CARDS + ROW);
    let first = firstCard;
    let second = i8x16.add(secondCard, i8x16.lt_s(firstCard, secondCard));
    for (let earlier = at; earlier >= ROW; ) {
      earlier -= ROW;
      const card = v128.load(earlier, CARDS);
      first = i8x16.add(first, i8x16.lt_s(card, firstCard));
      second = i8x16.add(second, i8x16.lt_s(card, secondCard));
    }
    v128.store(at, first, DIGITS);
    v128.store(at, second, DIGITS + ROW);
  }
}

/** `counted` are places in the deck, from 1. */
// @inline
function putPicks(at: usize, counted: v128): void {
  const places = i8x16.add(counted, i8x16.splat(-1));
  v128.store(2 * at, i16x8.shl(i16x8.extend_low_i8x16_u(places), RECORD_SHIFT), PICKS);
  v128.store(2 * at, i16x8.shl(i16x8.extend_high_i8x16_u(places), RECORD_SHIFT), PICKS + LANES);
}

/**
 * Puts the earlier cards back, the last first. Each moves a card at or above its own place up by one. Counting from 1
 * makes that a single comparison.
 */
function decodeTwoRows(row: usize): void {
  const one = i8x16.splat(1);
  for (let at = row * ROW; at < (row + 1) * ROW; at += LANES) {
    let digit = v128.load(at, DIGITS);
    let first = i8x16.add(digit, one);
    let second = i8x16.add(v128.load(at, DIGITS + ROW), one);
    second = i8x16.sub(second, i8x16.gt_s(second, digit));
    for (let earlier = at; earlier >= ROW; ) {
      earlier -= ROW;
      digit = v128.load(earlier, DIGITS);
      first = i8x16.sub(first, i8x16.gt_s(first, digit));
      second = i8x16.sub(second, i8x16.gt_s(second, digit));
    }
    putPicks(at, first);
    putPicks(at + ROW, second);
  }
}

/** False if any draw fell in the biased zone; the whole row must then be drawn again. */
function tryDigits(row: usize, range: i32): bool {
  fillRandom(DRAWS, DRAWS + 2 * ROW);
  const factor = i16x8.splat(<i16>range);
  const inEven = i32x4.splat(range);
  const inOdd = i32x4.splat(range << 16);
  const inBytes = i8x16.splat(<i8>range);
  let leastRemainder = i16x8.splat(-1);
  for (let at: usize = 0; at < ROW; at += LANES) {
    const left = v128.load(at, DRAWS);
    const right = v128.load(at, DRAWS + ROW);
    v128.store(row * ROW + at, scale(left, right, inEven, inOdd, inBytes), DIGITS);
    leastRemainder = i16x8.min_u(leastRemainder, i16x8.min_u(i16x8.mul(left, factor), i16x8.mul(right, factor)));
  }
  return !v128.any_true(i16x8.lt_u(leastRemainder, i16x8.splat(<i16>(0x10000 % range))));
}

/** Fills the rows after the taken ones, up to `rows`. */
export function drawFreeCards(takenRows: usize, rows: usize, liveCount: usize): void {
  for (let row: usize = 0; row < takenRows; row += 2) encodeTwoRows(row);
  for (let row = takenRows; row < rows; row++) while (!tryDigits(row, <i32>(liveCount - row)));
  for (let row = takenRows; row < rows; row += 2) decodeTwoRows(row);
}

// @inline
function withPick(record: v128, offset: u16): v128 {
  return i64x2.add(record, v128.load(offset, DECK));
}

/** `at` is a showdown's place in the first of the rows of picks. */
// @inline
function gatherOne(to: usize, start: v128, at: usize, rows: usize): void {
  let record = start;
  if (rows > 0) record = withPick(record, load<u16>(at, PICKS));
  if (rows > 1) record = withPick(record, load<u16>(at, PICKS + PICK_ROW));
  if (rows > 2) record = withPick(record, load<u16>(at, PICKS + 2 * PICK_ROW));
  if (rows > 3) record = withPick(record, load<u16>(at, PICKS + 3 * PICK_ROW));
  if (rows > 4) record = withPick(record, load<u16>(at, PICKS + 4 * PICK_ROW));
  v128.store(to, record);
}

// @inline
function gatherRows(column: usize, start: v128, firstRow: usize, rows: usize): void {
  for (let at = firstRow * PICK_ROW, to = column; to < column + COLUMN; at += 8, to += 4 * RECORD) {
    gatherOne(to, start, at, rows);
    gatherOne(to + RECORD, start, at + 2, rows);
    gatherOne(to + 2 * RECORD, start, at + 4, rows);
    gatherOne(to + 3 * RECORD, start, at + 6, rows);
  }
}

/** Adds the cards of some rows to each record of a column. */
export function addRows(column: usize, firstRow: usize, rows: usize): void {
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let at = row * PICK_ROW, to = column; to < column + COLUMN; at += 2, to += RECORD)
      gatherOne(to, v128.load(to), at, 1);
  }
}

/** Sets each record of a column to `start` and the cards of some rows. */
export function gather(column: usize, start: v128, firstRow: usize, rows: usize): void {
  // A hand and a whole board each get a loop with no tests in it.
  if (rows === 2) gatherRows(column, start, firstRow, 2);
  else if (rows >= 5) gatherRows(column, start, firstRow, 5);
  else gatherRows(column, start, firstRow, rows);
  if (rows > 5) addRows(column, firstRow + 5, rows - 5);
}
