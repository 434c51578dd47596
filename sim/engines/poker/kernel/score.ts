// Scores hands by looking them up in tables that the caller fills from the evaluator, so this kernel knows no rules.
//
// A set of cards is a 16-byte record: a mask with 16 bits for each suit, then the sum of its cards' keys. A key counts
// each suit in four of its lowest 16 bits, the high ranks in the next 16, and the low ranks and wild cards in its top
// half. The two counts of ranks are kept as byte offsets into tables, whose entries add up to the offset of the rank
// score. The rare flush is looked up apart.
import { RANDOM_STATE_BYTES } from './random-words';

export const RECORD: usize = 16;
export const KEY: usize = 8;

/** The key of each bit of a mask. */
export const CARD_KEYS: usize = RANDOM_STATE_BYTES;
/** The records of the ten ways to take three cards from an Omaha board. */
const TRIPLES: usize = CARD_KEYS + 64 * 8;
/** A 16-bit score for each number of wild cards up to three and each set of natural ranks. */
export const FLUSH_SCORES: usize = TRIPLES + 10 * RECORD;
/** 16 bits for each count of high ranks, and 32 for each count of low ranks and wild cards, most of which never occur. */
export const HIGH_OFFSETS: usize = FLUSH_SCORES + 4 * 8192 * 2;
export const LOW_OFFSETS: usize = HIGH_OFFSETS + 16_000 * 2;
export const RANK_SCORES: usize = LOW_OFFSETS + 8 * 78_128 * 4;
/** The same for the second pot of a game that has two, in which suits never count. */
export const LOW_POT_SCORES: usize = RANK_SCORES + 80_000 * 2;
export const TABLES_END: usize = LOW_POT_SCORES + 80_000 * 2;

export const TIER_SHIFT = 12;
export const SCORE_TIERS: usize = 16;
/** Starts each suit's counter at three, so that its top bit is set from five cards up. */
export const SUIT_BIAS: u64 = 0x3333;
export const FLUSH_BITS: u16 = 0x8888;

let wildCards: u64 = 0;
/** As in Omaha: two hole cards with three of the board. */
export let playsTwo = false;
export let potCount: usize = 1;

export function setRules(wildMinors: u32, wildMajors: u32, twoAndThree: bool, pots: usize): void {
  wildCards = joinMask(wildMinors, wildMajors);
  playsTwo = twoAndThree;
  potCount = pots;
}

// @inline
export function joinMask(minors: u32, majors: u32): u64 {
  return ((<u64>majors) << 32) | minors;
}

// @inline
function lowestCard(mask: u64): u64 {
  return mask & (0 - mask);
}

// @inline
export function keyOfLowest(mask: u64): u64 {
  return load<u64>((<usize>ctz(mask)) << 3, CARD_KEYS);
}

export function keyOf(mask: u64): u64 {
  let key: u64 = 0;
  for (let rest = mask; rest; rest &= rest - 1) key += keyOfLowest(rest);
  return key;
}

/** Completes records of which only the masks are filled. */
export function addKeys(records: usize, count: usize): void {
  for (let at = records; at < records + count * RECORD; at += RECORD) store<u64>(at, keyOf(load<u64>(at)), KEY);
}

// @inline
function rankOffset(key: u64): usize {
  return load<u32>(<usize>(key >> 32), LOW_OFFSETS) + load<u16>(<u32>key >> 16, HIGH_OFFSETS);
}

// @inline
export function rankScore(key: u64): u32 {
  return load<u16>(rankOffset(key), RANK_SCORES);
}

// @inline
export function lowPotScore(key: u64): u32 {
  return load<u16>(rankOffset(key), LOW_POT_SCORES);
}

// @inline
export function flushScore(ranks: u32, wilds: u32): u32 {
  return load<u16>(((wilds << 13) | ranks) << 1, FLUSH_SCORES);
}

/** `key` includes the bias. */
// @inline
export function score(mask: u64, key: u64): u32 {
  const ranked = rankScore(key);
  return <u32>key & FLUSH_BITS ? withFlushes(ranked, mask, key) : ranked;
}

// Not inlined: it is rare, and would crowd the registers of the loops around it.
export function withFlushes(ranked: u32, mask: u64, key: u64): u32 {
  let best = ranked;
  for (let flushes = <u32>key & FLUSH_BITS; flushes; flushes &= flushes - 1) {
    const ranks = <u32>((mask & ~wildCards) >> ((ctz(flushes) >> 2) << 4)) & 0x1fff;
    // Four wild cards make five of a kind, which the rank score has already found.
    best = max(best, flushScore(ranks, min(<u32>popcnt(mask & wildCards), 3)));
  }
  return best;
}

export function setOmahaBoard(board: u64): void {
  const key = keyOf(board) + SUIT_BIAS;
  let at = TRIPLES;
  for (let first = board; first; first &= first - 1) {
    for (let second = first & (first - 1); second; second &= second - 1) {
      store<u64>(at, board ^ lowestCard(first) ^ lowestCard(second));
      store<u64>(at, key - keyOfLowest(first) - keyOfLowest(second), KEY);
      at += RECORD;
    }
  }
}

// @inline
function bestOfFives(hole: u64, isLowPot: bool): u32 {
  let best: u32 = 0;
  for (let first = hole; first; first &= first - 1) {
    for (let second = first & (first - 1); second; second &= second - 1) {
      const mask = lowestCard(first) | lowestCard(second);
      const key = keyOfLowest(first) + keyOfLowest(second);
      for (let at = TRIPLES; at < TRIPLES + 10 * RECORD; at += RECORD) {
        const five = key + load<u64>(at, KEY);
        best = max(best, isLowPot ? lowPotScore(five) : score(mask | load<u64>(at), five));
      }
    }
  }
  return best;
}

export function omahaScore(hole: u64): u32 {
  return bestOfFives(hole, false);
}

export function omahaLowPotScore(hole: u64): u32 {
  return bestOfFives(hole, true);
}

/** Writes the 16-bit score of each hand on a full board, for one pot and then the other. A clash scores 0. */
export function scoreHands(boardMinors: u32, boardMajors: u32, hands: usize, count: usize, scores: usize): void {
  const board = joinMask(boardMinors, boardMajors);
  const key = keyOf(board) + SUIT_BIAS;
  if (playsTwo) setOmahaBoard(board);
  for (let index: usize = 0; index < count; index++) {
    const hand = hands + index * RECORD;
    const hole = load<u64>(hand);
    let result: u32 = 0;
    if (!(hole & board)) result = playsTwo ? omahaScore(hole) : score(board | hole, key + load<u64>(hand, KEY));
    store<u16>(scores + 2 * index, result);
    if (potCount === 1 || result === 0) continue;
    store<u16>(
      scores + 2 * (count + index),
      playsTwo ? omahaLowPotScore(hole) : lowPotScore(key + load<u64>(hand, KEY)),
    );
  }
}
