// Samples showdowns. Hands from ranges are drawn together and all thrown back on any clash, which is what keeps
// overlapping ranges unbiased. Random hands and the board then come from the cards that are left, because the number
// of ways to finish the deal does not depend on which those are.
//
// A batch of showdowns goes through one short loop for each piece that is drawn and for each seat that is scored.
import { drawFreeCards, gather, indexDeck, takeHands } from './free-cards';
import { fillRandom } from './random-words';
import {
  BEST,
  BOARDS,
  COLUMN,
  CURSOR,
  SEATS,
  TIER_COUNTS,
  WINNER_COUNTS,
  WINNERS,
  WORDS,
  WORDS_END,
} from './sample-memory';
import { joinMask, KEY, keyOf, omaha, omahaScore, RECORD, SUIT_BIAS, score, setOmahaBoard, TIER_SHIFT } from './score';
import { TIER_COUNT } from './tiers';

// A choice is an alias table: a count, whether its hands differ in weight, then entries of a threshold and two
// outcomes. An outcome is the address of a hand and the address of the next player's choice.
const CHOICE_HEADER: usize = 8;
const ENTRY: usize = 20;
const OUTCOME: usize = 8;

let firstChoice: usize = 0;
let rangeSeatsEnd: usize = 0;
let randomSeatsEnd: usize = 0;
let seatCount: usize = 0;
let knownBoard: u64 = 0;
let knownBoardKey: u64 = 0;
let missingCards: usize = 0;
let liveCount: usize = 0;

export function setSeats(choice: usize, rangeSeats: usize, randomSeats: usize, seats: usize): void {
  firstChoice = choice;
  rangeSeatsEnd = SEATS + rangeSeats * COLUMN;
  randomSeatsEnd = rangeSeatsEnd + randomSeats * COLUMN;
  seatCount = seats;
}

/** `DECK` must hold the record of each of the `liveCards` that may still be dealt. */
export function setDeck(boardMinors: u32, boardMajors: u32, liveCards: usize): void {
  knownBoard = joinMask(boardMinors, boardMajors);
  knownBoardKey = keyOf(knownBoard) + SUIT_BIAS;
  missingCards = 5 - <usize>popcnt(knownBoard);
  liveCount = liveCards;
  indexDeck(liveCards);
}

/** Call after seeding: forgets the counts and any random bits left over. */
export function restart(): void {
  memory.fill(WINNER_COUNTS, 0, CURSOR - WINNER_COUNTS);
  store<usize>(CURSOR, WORDS_END);
}

/** The address of the next unused random word. */
// @inline
function nextWords(): usize {
  const cursor = load<usize>(CURSOR);
  if (cursor !== WORDS_END) return cursor;
  fillRandom(WORDS, WORDS_END);
  return WORDS;
}

/** A word fills at most one place, so one bound serves for both the words and the column. */
// @inline
function endOfWords(cursor: usize, at: usize): usize {
  return min(WORDS_END, cursor + 4 * ((COLUMN - at) / RECORD));
}

// @inline
function randomWord(): u32 {
  const cursor = nextWords();
  store<usize>(CURSOR, cursor + 4);
  return load<u32>(cursor);
}

/** By Lemire's method, `word * count >> 32` is exactly uniform unless the low half of the product is under this. */
// @inline
function fairFrom(count: u32): u32 {
  return (0 - count) % count;
}

// @inline
function randomBelow(count: u32): u32 {
  while (true) {
    const scaled = <u64>randomWord() * count;
    if (<u32>scaled >= count) return <u32>(scaled >> 32);
    if (<u32>scaled >= fairFrom(count)) return <u32>(scaled >> 32);
  }
}

/** Deals a hand from each range, unless two of them clash. */
// @inline
function tryRanges(at: usize): bool {
  let used: u64 = 0;
  let choice = firstChoice;
  for (let seat = SEATS; seat < rangeSeatsEnd; seat += COLUMN) {
    const entry = choice + CHOICE_HEADER + randomBelow(load<u32>(choice)) * ENTRY;
    let outcome = entry + 4;
    if (load<u32>(choice, 4)) outcome += OUTCOME * <usize>(randomWord() >= load<u32>(entry));
    const hand = load<usize>(outcome);
    if (load<u64>(hand) & used) return false;
    used |= load<u64>(hand);
    v128.store(seat + at, v128.load(hand));
    choice = load<usize>(outcome, 4);
  }
  return true;
}

/** How many of this many attempts to deal the ranges succeed. */
export function countFits(attempts: i32): i32 {
  let fits = 0;
  for (let attempt = 0; attempt < attempts; attempt++) fits += <i32>tryRanges(0);
  return fits;
}

/** A lone range of equal weights can clash with nothing, so it needs none of the care of `tryRanges`. */
function drawLoneRange(choice: usize): void {
  const count = load<u32>(choice);
  const fair = fairFrom(count);
  for (let at: usize = 0; at < COLUMN; ) {
    let cursor = nextWords();
    for (const end = endOfWords(cursor, at); cursor < end; cursor += 4) {
      const scaled = <u64>load<u32>(cursor) * count;
      if (<u32>scaled < fair) continue;
      const hand = load<usize>(choice + <usize>(scaled >> 32) * ENTRY, CHOICE_HEADER + 4);
      v128.store(at, v128.load(hand), SEATS);
      at += RECORD;
    }
    store<usize>(CURSOR, cursor);
  }
}

function drawRanges(): void {
  if (rangeSeatsEnd === SEATS + COLUMN && !load<u32>(firstChoice, 4)) {
    drawLoneRange(firstChoice);
    return;
  }
  for (let at: usize = 0; rangeSeatsEnd > SEATS && at < COLUMN; ) {
    if (tryRanges(at)) at += RECORD;
  }
}

function dealBatch(): void {
  const handCards: usize = omaha ? 4 : 2;
  let row: usize = 0;
  drawRanges();
  for (let seat = SEATS; seat < rangeSeatsEnd; seat += COLUMN, row += handCards) takeHands(seat, row);
  drawFreeCards(row, ((randomSeatsEnd - SEATS) / COLUMN) * handCards + missingCards, liveCount);
  for (let seat = rangeSeatsEnd; seat < randomSeatsEnd; seat += COLUMN, row += handCards) {
    gather(seat, i64x2.splat(0), row, handCards);
  }
  gather(BOARDS, i64x2.replace_lane(i64x2.splat(knownBoard), 1, knownBoardKey), row, missingCards);
}

// @inline
function increment(offset: usize, counts: usize): void {
  store<u32>(counts + offset, load<u32>(counts + offset) + 1);
}

// @inline
function scoreSeat(seat: usize, end: usize, isOmaha: bool): void {
  const hands = SEATS + seat * COLUMN;
  const tiers = TIER_COUNTS + seat * 4 * TIER_COUNT;
  const bit = <u32>(1 << seat);
  for (let at: usize = 0; at < end; at += RECORD) {
    const board = load<u64>(at, BOARDS);
    const hole = load<u64>(hands + at);
    if (isOmaha) setOmahaBoard(board);
    const result = isOmaha
      ? omahaScore(hole)
      : score(board | hole, load<u64>(at, BOARDS + KEY) + load<u64>(hands + at, KEY));
    increment(4 * (result >> TIER_SHIFT), tiers);
    // Without branches, since who wins cannot be predicted.
    const best = load<u32>(at, BEST);
    store<u32>(at, select<u32>(0, load<u32>(at, WINNERS), result > best) | select<u32>(0, bit, result < best), WINNERS);
    store<u32>(at, max(best, result), BEST);
  }
}

function scoreHoldemSeat(seat: usize, end: usize): void {
  scoreSeat(seat, end, false);
}

function scoreOmahaSeat(seat: usize, end: usize): void {
  scoreSeat(seat, end, true);
}

/** The commonest case, in one pass that keeps no best score or winners in memory. */
function scoreHeadsUp(end: usize): void {
  for (let at: usize = 0; at < end; at += RECORD) {
    const board = load<u64>(at, BOARDS);
    const key = load<u64>(at, BOARDS + KEY);
    const first = score(board | load<u64>(at, SEATS), key + load<u64>(at, SEATS + KEY));
    const second = score(board | load<u64>(at, SEATS + COLUMN), key + load<u64>(at, SEATS + COLUMN + KEY));
    increment(4 * (first >> TIER_SHIFT), TIER_COUNTS);
    increment(4 * (second >> TIER_SHIFT), TIER_COUNTS + 4 * TIER_COUNT);
    increment(4 * <usize>(first >= second) + 8 * <usize>(second >= first), WINNER_COUNTS);
  }
}

/** Deals a whole batch, which stays in the columns, and adds its first `count` showdowns to the counts. */
export function playBatch(count: usize): void {
  dealBatch();
  const end = count * RECORD;
  if (seatCount === 2 && !omaha) {
    scoreHeadsUp(end);
    return;
  }
  memory.fill(BEST, 0, COLUMN);
  for (let seat: usize = 0; seat < seatCount; seat++) {
    if (omaha) scoreOmahaSeat(seat, end);
    else scoreHoldemSeat(seat, end);
  }
  for (let at: usize = 0; at < end; at += RECORD) increment(4 * load<u32>(at, WINNERS), WINNER_COUNTS);
}
