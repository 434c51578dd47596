// Samples showdowns. Hands from ranges are drawn together and all thrown back on any clash, which is what keeps
// overlapping ranges unbiased. Random hands and the board may simply be drawn again piece by piece, because the number
// of ways to finish the deal does not depend on which cards they take.
import { fillRandom } from './random-words';
import {
  joinMask,
  KEY,
  keyOf,
  omaha,
  omahaScore,
  RECORD,
  SUIT_BIAS,
  score,
  setOmahaBoard,
  TABLES_END,
  TIER_SHIFT,
} from './score';

const MOST_PLAYERS: usize = 10;
const TIER_COUNT: usize = 12;

/** The record of each player's hand, in the order: from ranges, random, known. Then the board's mask. */
export const SEATS: usize = TABLES_END;
export const BOARD: usize = SEATS + MOST_PLAYERS * RECORD;
/** 32-bit counts: for each set of winners, then for each seat and tier. */
export const WINNER_COUNTS: usize = BOARD + RECORD;
export const TIER_COUNTS: usize = WINNER_COUNTS + (4 << MOST_PLAYERS);
const CURSOR: usize = TIER_COUNTS + 4 * TIER_COUNT * MOST_PLAYERS;
const WORDS: usize = CURSOR + 16;
export const SAMPLER_END: usize = WORDS + 2048;

// A choice is an alias table: a count, whether its hands differ in weight, then entries of a threshold and two
// outcomes. An outcome is the address of a hand and the address of the next player's choice.
const CHOICE_HEADER: usize = 8;
const ENTRY: usize = 20;
const OUTCOME: usize = 8;

let firstChoice: usize = 0;
let rangeSeatsEnd: usize = 0;
let randomSeatsEnd: usize = 0;
let seatsEnd: usize = 0;
let knownBoard: u64 = 0;
let knownBoardKey: u64 = 0;
let missingCards = 0;
let cards: usize = 0;
let cardCount: u32 = 0;
let pairs: usize = 0;
let pairCount: u32 = 0;

export function setSeats(choice: usize, rangeSeats: usize, randomSeats: usize, seats: usize): void {
  firstChoice = choice;
  rangeSeatsEnd = SEATS + rangeSeats * RECORD;
  randomSeatsEnd = rangeSeatsEnd + randomSeats * RECORD;
  seatsEnd = SEATS + seats * RECORD;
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

// @inline
function randomWord(): u32 {
  let at = load<usize>(CURSOR);
  if (at === SAMPLER_END) {
    fillRandom(WORDS, SAMPLER_END);
    at = WORDS;
  }
  store<usize>(CURSOR, at + 4);
  return load<u32>(at);
}

/** Exactly uniform, by Lemire's method. */
// @inline
function randomBelow(count: u32): u32 {
  let scaled: u64;
  do scaled = <u64>randomWord() * count;
  while (<u32>scaled < count && <u32>scaled < (0 - count) % count);
  return <u32>(scaled >> 32);
}

// @inline
function drawFree(records: usize, count: u32, used: u64): usize {
  let record: usize;
  do record = records + randomBelow(count) * RECORD;
  while (load<u64>(record) & used);
  return record;
}

const CLASH: u64 = u64.MAX_VALUE;

/** The cards that the ranges took, or `CLASH`. */
// @inline
function tryRanges(): u64 {
  let used: u64 = 0;
  let choice = firstChoice;
  for (let seat = SEATS; seat < rangeSeatsEnd; seat += RECORD) {
    const entry = choice + CHOICE_HEADER + randomBelow(load<u32>(choice)) * ENTRY;
    let outcome = entry + 4;
    if (load<u32>(choice, 4)) outcome += OUTCOME * <usize>(randomWord() >= load<u32>(entry));
    const hand = load<usize>(outcome);
    if (load<u64>(hand) & used) return CLASH;
    used |= load<u64>(hand);
    v128.store(seat, v128.load(hand));
    choice = load<usize>(outcome, 4);
  }
  return used;
}

/** How many of this many attempts to deal the ranges succeed. */
export function countFits(attempts: i32): i32 {
  let fits = 0;
  for (let attempt = 0; attempt < attempts; attempt++) fits += <i32>(tryRanges() !== CLASH);
  return fits;
}

// @inline
function dealRandomHands(taken: u64, isOmaha: bool): u64 {
  let used = taken;
  for (let seat = rangeSeatsEnd; seat < randomSeatsEnd; seat += RECORD) {
    const hand = drawFree(pairs, pairCount, used);
    v128.store(seat, v128.load(hand));
    used |= load<u64>(hand);
    if (isOmaha) {
      const more = load<u64>(drawFree(pairs, pairCount, used));
      store<u64>(seat, load<u64>(hand) | more);
      used |= more;
    }
  }
  return used;
}

// @inline
function increment(address: usize): void {
  store<u32>(address, load<u32>(address) + 1);
}

// @inline
function judge(board: u64, key: u64, isOmaha: bool): void {
  if (isOmaha) setOmahaBoard(board);
  let best: u32 = 0;
  let winners: u32 = 0;
  let tiers = TIER_COUNTS;
  for (let seat = SEATS, bit: u32 = 1; seat < seatsEnd; seat += RECORD, bit <<= 1) {
    const hole = load<u64>(seat);
    const result = isOmaha ? omahaScore(hole) : score(board | hole, key + load<u64>(seat, KEY));
    increment(tiers + 4 * (result >> TIER_SHIFT));
    tiers += 4 * TIER_COUNT;
    // Without branches, since who wins cannot be predicted.
    winners = (winners & (<u32>(result > best) - 1)) | (bit & (<u32>(result < best) - 1));
    best = max(best, result);
  }
  increment(WINNER_COUNTS + 4 * winners);
}

// @inline
function playShowdowns(count: i32, isOmaha: bool): void {
  for (let played = 0; played < count; played++) {
    let used: u64;
    do used = tryRanges();
    while (used === CLASH);
    used = dealRandomHands(used, isOmaha);

    let board = knownBoard;
    let key = knownBoardKey;
    if (missingCards & 1) {
      const card = drawFree(cards, cardCount, used);
      board |= load<u64>(card);
      key += load<u64>(card, KEY);
    }
    for (let missingPairs = missingCards >> 1; missingPairs > 0; missingPairs--) {
      const pair = drawFree(pairs, pairCount, used | board);
      board |= load<u64>(pair);
      key += load<u64>(pair, KEY);
    }
    store<u64>(BOARD, board);
    judge(board, key, isOmaha);
  }
}

/** Adds showdowns to the counts. The seats and the board are left as the last one had them. */
export function play(count: i32): void {
  if (omaha) playShowdowns(count, true);
  else playShowdowns(count, false);
}
