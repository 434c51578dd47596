// The memory of the sampling kernel.
import { RECORD, TABLES_END } from './score';
import { TIER_COUNT } from './tiers';

const MOST_PLAYERS: usize = 10;
const MOST_DEALT_CARDS: usize = 4 * MOST_PLAYERS + 5;
const MASK_BITS: usize = 64;

export const LANES: usize = 16;
/** Not a power of two, so that the columns do not compete for the same cache lines. */
export const BATCH_SHOWDOWNS: usize = 13 * LANES;
export const COLUMN: usize = BATCH_SHOWDOWNS * RECORD;

// Columns have 16 bytes for each showdown. The first holds the best score and the set of winners.
export const BEST: usize = TABLES_END;
export const WINNERS: usize = BEST + 4;
/** The records of the boards, then a column of hands for each seat, in the order: from ranges, random, known. */
export const BOARDS: usize = BEST + COLUMN;
export const SEATS: usize = BOARDS + COLUMN;
/** 32-bit counts: for each set of winners, then for each seat and tier. */
export const WINNER_COUNTS: usize = SEATS + MOST_PLAYERS * COLUMN;
export const TIER_COUNTS: usize = WINNER_COUNTS + (4 << MOST_PLAYERS);
export const CURSOR: usize = TIER_COUNTS + 4 * TIER_COUNT * MOST_PLAYERS;
export const WORDS: usize = CURSOR + 16;
export const WORDS_END: usize = WORDS + 2048;
/** The record of each live card, then the place in that deck of each bit of a mask. */
export const DECK: usize = WORDS_END;
export const PLACE_OF_BIT: usize = DECK + MASK_BITS * RECORD;
// Rows have one byte for each showdown.
export const ROW: usize = BATCH_SHOWDOWNS;
export const DRAWS: usize = PLACE_OF_BIT + MASK_BITS;
export const DIGITS: usize = DRAWS + 2 * ROW;
export const CARDS: usize = DIGITS + MOST_DEALT_CARDS * ROW;
export const SAMPLER_END: usize = CARDS + MOST_DEALT_CARDS * ROW;
