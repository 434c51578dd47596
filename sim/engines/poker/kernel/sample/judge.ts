// Judges a batch of dealt showdowns. Each seat's scores go into a row, from which vectors find the winners of eight
// showdowns at a time, with no branch on who wins.

import {
  FLUSH_BITS,
  KEY,
  lowPotScore,
  omahaLowPotScore,
  omahaScore,
  playsTwo,
  potCount,
  RECORD,
  rankScore,
  SCORE_TIERS,
  setOmahaBoard,
  TIER_SHIFT,
  withFlushes,
} from '../score';
import {
  BOARDS,
  COLUMN,
  DRAWS,
  LANES,
  ROW,
  SCORE_ROW,
  SCORES,
  SEATS,
  SUIT_COUNTS,
  TIER_COUNTS,
  WINNERS,
} from './sample-memory';

// Counts the tiers in a row of scores. Adding to a counter in memory for each score would make every look-up wait for
// the one before, so vectors compare sixteen scores with four tiers at a time.

/** A byte for each showdown, in room that the deal has done with. */
const TIERS: usize = DRAWS;

// @inline
function addNeighbours(left: v128, right: v128): v128 {
  return i16x8.narrow_i32x4_u(i32x4.extadd_pairwise_i16x8_u(left), i32x4.extadd_pairwise_i16x8_u(right));
}

/** The sum of the bytes of each of four vectors, in 32 bits each. */
// @inline
function sumEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const firstTwo = addNeighbours(i16x8.extadd_pairwise_i8x16_u(a), i16x8.extadd_pairwise_i8x16_u(b));
  const lastTwo = addNeighbours(i16x8.extadd_pairwise_i8x16_u(c), i16x8.extadd_pairwise_i8x16_u(d));
  return i32x4.extadd_pairwise_i16x8_u(addNeighbours(firstTwo, lastTwo));
}

/** Adds the first `count` scores to the 32-bit `counts`. */
function countTiers(scores: usize, count: usize, counts: usize): void {
  let highest = i8x16.splat(0);
  for (let at: usize = 0; at < ROW; at += LANES) {
    const left = i16x8.shr_u(v128.load(scores + 2 * at), TIER_SHIFT);
    const tiers = i8x16.narrow_i16x8_u(left, i16x8.shr_u(v128.load(scores + 2 * at, LANES), TIER_SHIFT));
    highest = i8x16.max_u(highest, tiers);
    v128.store(at, tiers, TIERS);
  }
  if (count < ROW) memory.fill(TIERS + count, <u8>SCORE_TIERS, ROW - count);
  // A comparison gives -1 in each lane where it holds. The top tiers are mostly empty.
  for (let tier: i8 = 0; v128.any_true(i8x16.ge_u(highest, i8x16.splat(tier))); tier += 4) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    const first = i8x16.splat(tier);
    const second = i8x16.splat(tier + 1);
    const third = i8x16.splat(tier + 2);
    const fourth = i8x16.splat(tier + 3);
    for (let at: usize = 0; at < ROW; at += LANES) {
      const tiers = v128.load(at, TIERS);
      a = i8x16.sub(a, i8x16.eq(tiers, first));
      b = i8x16.sub(b, i8x16.eq(tiers, second));
      c = i8x16.sub(c, i8x16.eq(tiers, third));
      d = i8x16.sub(d, i8x16.eq(tiers, fourth));
    }
    v128.store(counts + 4 * tier, i32x4.add(v128.load(counts + 4 * tier), sumEach(a, b, c, d)));
  }
}

// Below, `at` is a showdown's place in a row of scores. Its place in a column is this many times further.
const TO_COLUMN: usize = RECORD / 2;

// @inline
function keyAt(hands: usize, at: usize): u64 {
  return load<u64>(at * TO_COLUMN, BOARDS + KEY) + load<u64>(hands + at * TO_COLUMN, KEY);
}

/** Scores the ranks of two showdowns, and notes their counts of suits. */
// @inline
function scoreRanks(board: usize, hand: usize, score: usize, at: usize): void {
  const first = load<u64>(board, BOARDS + KEY) + load<u64>(hand, KEY);
  const second = load<u64>(board, BOARDS + RECORD + KEY) + load<u64>(hand, RECORD + KEY);
  store<u16>(at, <u16>first, SUIT_COUNTS);
  store<u16>(at, <u16>second, SUIT_COUNTS + 2);
  store<u16>(score, rankScore(first));
  store<u16>(score, rankScore(second), 2);
}

/** A bit for each of sixteen showdowns that has a flush. */
// @inline
function flushesAt(at: usize): u64 {
  const bits = i16x8.splat(<i16>FLUSH_BITS);
  const flags = i8x16.narrow_i16x8_s(
    v128.and(v128.load(at, SUIT_COUNTS), bits),
    v128.and(v128.load(at, SUIT_COUNTS + 16), bits),
  );
  return <u64>(i8x16.bitmask(i8x16.eq(flags, i8x16.splat(0))) ^ 0xffff);
}

/** Flushes are rare and cannot be foreseen, so they are found afterwards, where they cost no branch for each hand. */
function scoreSeat(hands: usize, scores: usize): void {
  for (let at: usize = 0; at < SCORE_ROW; at += 4) scoreRanks(at * TO_COLUMN, hands + at * TO_COLUMN, scores + at, at);
  for (let first: usize = 0; first < SCORE_ROW; first += 128) {
    let flushes =
      flushesAt(first) | (flushesAt(first + 32) << 16) | (flushesAt(first + 64) << 32) | (flushesAt(first + 96) << 48);
    for (; flushes; flushes &= flushes - 1) {
      const at = first + <usize>ctz(flushes) * 2;
      const mask = load<u64>(at * TO_COLUMN, BOARDS) | load<u64>(hands + at * TO_COLUMN);
      store<u16>(scores + at, withFlushes(load<u16>(scores + at), mask, keyAt(hands, at)));
    }
  }
}

function scoreSeatLow(hands: usize, scores: usize): void {
  for (let at: usize = 0; at < SCORE_ROW; at += 2) store<u16>(scores + at, lowPotScore(keyAt(hands, at)));
}

/** Each seat has a row for each pot. */
// @inline
function rowOf(seat: usize): usize {
  return SCORES + seat * potCount * SCORE_ROW;
}

function scoreOmaha(seats: usize, count: usize): void {
  for (let at: usize = 0; at < 2 * count; at += 2) {
    setOmahaBoard(load<u64>(at * TO_COLUMN, BOARDS));
    for (let seat: usize = 0; seat < seats; seat++) {
      const hole = load<u64>(seat * COLUMN + at * TO_COLUMN, SEATS);
      store<u16>(rowOf(seat) + at, omahaScore(hole));
      if (potCount > 1) store<u16>(rowOf(seat) + at, omahaLowPotScore(hole), SCORE_ROW);
    }
  }
}

/** For eight showdowns, a bit for each seat that has the best score, unless that is 0. */
// @inline
function winnersAt(first: usize, seats: usize, stride: usize): v128 {
  const end = first + seats * stride;
  let best = i16x8.splat(1);
  for (let at = first; at < end; at += stride) best = i16x8.max_u(best, v128.load(at));
  let winners = i16x8.splat(0);
  for (let at = end; at > first; ) {
    at -= stride;
    winners = i16x8.sub(i16x8.add(winners, winners), i16x8.eq(v128.load(at), best));
  }
  return winners;
}

function findWinners(seats: usize): void {
  const stride = potCount * SCORE_ROW;
  for (let at: usize = 0; at < SCORE_ROW; at += 16) {
    const high = winnersAt(SCORES + at, seats, stride);
    const low = stride > SCORE_ROW ? winnersAt(SCORES + SCORE_ROW + at, seats, stride) : i16x8.splat(0);
    const firstLows = i32x4.shl(i32x4.extend_low_i16x8_u(low), <i32>seats);
    const lastLows = i32x4.shl(i32x4.extend_high_i16x8_u(low), <i32>seats);
    v128.store(2 * at, v128.or(i32x4.extend_low_i16x8_u(high), firstLows), WINNERS);
    v128.store(2 * at, v128.or(i32x4.extend_high_i16x8_u(high), lastLows), WINNERS + 16);
  }
}

/** Adds the first `count` showdowns to the counts, and leaves their sets of winners in `WINNERS`. */
export function judgeBatch(seats: usize, count: usize, winnerCounts: usize): void {
  if (playsTwo) scoreOmaha(seats, count);
  for (let seat: usize = 0; seat < seats && !playsTwo; seat++) {
    scoreSeat(SEATS + seat * COLUMN, rowOf(seat));
    if (potCount > 1) scoreSeatLow(SEATS + seat * COLUMN, rowOf(seat) + SCORE_ROW);
  }
  findWinners(seats);
  for (let row: usize = 0; row < seats * potCount; row++) {
    countTiers(SCORES + row * SCORE_ROW, count, TIER_COUNTS + row * 4 * SCORE_TIERS);
  }
  for (let at: usize = 0; at < 4 * count; at += 4) {
    const counter = winnerCounts + 4 * load<u32>(at, WINNERS);
    store<u32>(counter, load<u32>(counter) + 1);
  }
}
