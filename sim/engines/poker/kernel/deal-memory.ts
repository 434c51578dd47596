// The memory of the dealing kernel. A row holds one byte for each deal of a batch, and all rows fit in the first-level
// cache together.
import { RANDOM_STATE_BYTES } from './random-words';

export const BATCH_DEALS: usize = 512;
export const ROW: usize = BATCH_DEALS;
export const LANES: usize = 16;

// Filled by the caller: three tables with a byte for each rank, and a list of draws.
/** The bit of each rank in the low and the high byte of a straight's places. */
export const LOW_PLACES: usize = RANDOM_STATE_BYTES;
export const HIGH_PLACES: usize = LOW_PLACES + LANES;
/** One bit for each suit in which the rank is wild. */
export const WILD_SUITS: usize = HIGH_PLACES + LANES;
/** Four draws of two bytes: the rows of the two cards that each gives. */
export const DRAW_PLAN: usize = WILD_SUITS + LANES;

/** Twelve 32-bit totals. */
export const TIER_TOTALS: usize = DRAW_PLAN + LANES;
const SCRATCH: usize = TIER_TOTALS + 48;

/** Seven rows of cards, then a spare row for the unused half of a draw. */
export const CARDS: usize = ROW;
/** The seven rows again, with blanks in place of wild cards. */
export const NATURALS: usize = CARDS + 8 * ROW;
export const WILD_COUNTS: usize = NATURALS + 7 * ROW;
/** Not zero where a deal is dropped. */
export const BIASED: usize = WILD_COUNTS + ROW;
export const STRAIGHTS: usize = BIASED + ROW;
/** The tier of each deal, or 255 where it is dropped. */
export const TIERS: usize = STRAIGHTS + ROW;
/** Two rows of random bits. */
export const DRAWS: usize = TIERS + ROW;

/** Stands for no card: each row's blank has a rank of its own beyond every table, and matches no suit. */
// @inline
export function blankOf(row: i32): i32 {
  return 0x80 + 4 * row;
}

/** V8 would build a constant vector again on every turn of a loop, but it keeps one that comes from memory. */
// @inline
export function pinned(vector: v128): v128 {
  v128.store(SCRATCH, vector);
  return v128.load(SCRATCH);
}

// @inline
export function everyByte(value: i32): v128 {
  return pinned(i8x16.splat(<i8>value));
}

/** x64 shifts no single bytes, so this shifts pairs and masks off what crossed over. */
// @inline
export function ranksOf(cards: v128, lowSixBits: v128): v128 {
  return v128.and(i16x8.shr_u(cards, 2), lowSixBits);
}
