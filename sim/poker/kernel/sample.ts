// Samples showdowns. Hands from ranges are drawn together and all thrown back on any clash, which is what keeps
// overlapping ranges unbiased. Random hands and the board may simply be drawn again piece by piece, because the number
// of ways to finish the deal does not depend on which cards they take.
//
// A batch of showdowns goes through one short loop for each piece that is drawn and for each seat that is scored.
import { drawInto, fairFrom } from './draw-records';
import { fillRandom } from './random-words';
import {
  BEST,
  BOARDS,
  COLUMN,
  CURSOR,
  SAMPLER_END,
  SEATS,
  TIER_COUNTS,
  USED,
  WINNER_COUNTS,
  WINNERS,
  WORDS,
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
let missingCards = 0;
let cards: usize = 0;
let cardCount: u32 = 0;
let pairs: usize = 0;
let pairCount: u32 = 0;

export function setSeats(choice: usize, rangeSeats: usize, randomSeats: usize, seats: usize): void {
  firstChoice = choice;
  rangeSeatsEnd = SEATS + rangeSeats * COLUMN;
  randomSeatsEnd = rangeSeatsEnd + randomSeats * COLUMN;
  seatCount = seats;
}

/** `liveCards` and `livePairs` are the records of every card, and every two cards, that may still be dealt. */
export function setDeck(boardMinors: u32, boardMajors: u32, liveCards: usize, livePairs: usize, liveCount: u32): void {
  knownBoard = joinMask(boardMinors, boardMajors);
  knownBoardKey = keyOf(knownBoard) + SUIT_BIAS;
  missingCards = 5 - <i32>popcnt(knownBoard);
  cards = liveCards;
  cardCount = liveCount;
  pairs = livePairs;
  pairCount = (liveCount * (liveCount - 1)) / 2;
}

/** Call after seeding: forgets the counts and any random bits left over. */
export function restart(): void {
  memory.fill(WINNER_COUNTS, 0, CURSOR - WINNER_COUNTS);
  store<usize>(CURSOR, SAMPLER_END);
}

/** The address of the next unused random word. */
// @inline
function nextWords(): usize {
  const cursor = load<usize>(CURSOR);
  if (cursor !== SAMPLER_END) return cursor;
  fillRandom(WORDS, SAMPLER_END);
  return WORDS;
}

/** A word fills at most one place, so one bound serves for both the words and the column. */
// @inline
function endOfWords(cursor: usize, at: usize): usize {
  return min(SAMPLER_END, cursor + 4 * ((COLUMN - at) / RECORD));
}

// @inline
function randomWord(): u32 {
  const cursor = nextWords();
  store<usize>(CURSOR, cursor + 4);
  return load<u32>(cursor);
}

// @inline
function randomBelow(count: u32): u32 {
  while (true) {
    const scaled = <u64>randomWord() * count;
    if (<u32>scaled >= count) return <u32>(scaled >> 32);
    if (<u32>scaled >= fairFrom(count)) return <u32>(scaled >> 32);
  }
}

const CLASH: u64 = u64.MAX_VALUE;

/** The cards that the ranges took, or `CLASH`. */
// @inline
function tryRanges(at: usize): u64 {
  let used: u64 = 0;
  let choice = firstChoice;
  for (let seat = SEATS; seat < rangeSeatsEnd; seat += COLUMN) {
    const entry = choice + CHOICE_HEADER + randomBelow(load<u32>(choice)) * ENTRY;
    let outcome = entry + 4;
    if (load<u32>(choice, 4)) outcome += OUTCOME * <usize>(randomWord() >= load<u32>(entry));
    const hand = load<usize>(outcome);
    if (load<u64>(hand) & used) return CLASH;
    used |= load<u64>(hand);
    v128.store(seat + at, v128.load(hand));
    choice = load<usize>(outcome, 4);
  }
  return used;
}

/** How many of this many attempts to deal the ranges succeed. */
export function countFits(attempts: i32): i32 {
  let fits = 0;
  for (let attempt = 0; attempt < attempts; attempt++) fits += <i32>(tryRanges(0) !== CLASH);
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
      store<u64>(at, load<u64>(hand), USED);
      v128.store(at, v128.load(hand), SEATS);
      at += RECORD;
    }
    store<usize>(CURSOR, cursor);
  }
}

/** Deals the ranges, and sets out the known part of the board. */
function startBatch(): void {
  const board = i64x2.replace_lane(i64x2.splat(knownBoard), 1, knownBoardKey);
  memory.fill(USED, 0, COLUMN);
  memory.fill(rangeSeatsEnd, 0, randomSeatsEnd - rangeSeatsEnd);
  for (let at: usize = 0; at < COLUMN; at += RECORD) v128.store(at, board, BOARDS);
  if (rangeSeatsEnd === SEATS + COLUMN && !load<u32>(firstChoice, 4)) {
    drawLoneRange(firstChoice);
    return;
  }
  for (let at: usize = 0; rangeSeatsEnd > SEATS && at < COLUMN; ) {
    const used = tryRanges(at);
    store<u64>(at, used, USED);
    if (used !== CLASH) at += RECORD;
  }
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
  startBatch();
  for (let seat = rangeSeatsEnd; seat < randomSeatsEnd; seat += COLUMN) {
    drawInto(seat, pairs, pairCount);
    if (omaha) drawInto(seat, pairs, pairCount);
  }
  for (let missing = missingCards; missing >= 2; missing -= 2) drawInto(BOARDS, pairs, pairCount);
  if (missingCards & 1) drawInto(BOARDS, cards, cardCount);

  const end = count * RECORD;
  if (seatCount === 2 && !omaha) {
    scoreHeadsUp(end);
    return;
  }
  for (let seat: usize = 0; seat < seatCount; seat++) {
    if (omaha) scoreOmahaSeat(seat, end);
    else scoreHoldemSeat(seat, end);
  }
  for (let at: usize = 0; at < end; at += RECORD) increment(4 * load<u32>(at, WINNERS), WINNER_COUNTS);
}
