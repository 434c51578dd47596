// The memory of the sampling kernel.
import { RECORD, SCORE_TIERS, TABLES_END } from '../score';

const MOST_PLAYERS: usize = 10;
const MOST_POTS: usize = 2;
/** The whole deck, and a spare row since rows are decoded in twos. */
const MOST_DEALT_CARDS: usize = 57;
const MASK_BITS: usize = 64;

export const LANES: usize = 16;
/** Not a power of two, so that the columns do not compete for the same cache lines. */
export const BATCH_SHOWDOWNS: usize = 13 * LANES;
export const COLUMN: usize = BATCH_SHOWDOWNS * RECORD;

// Columns have 16 bytes for each showdown.
/** The records of the boards, then a column of hands for each seat, in the order: from ranges, random, known. */
export const BOARDS: usize = TABLES_END;
export const SEATS: usize = BOARDS + COLUMN;
/** For each seat, the record of its known cards; then how many cards its range gives, and how many more it is dealt. */
export const SEAT_STARTS: usize = SEATS + MOST_PLAYERS * COLUMN;
export const TAKEN_CARDS: usize = SEAT_STARTS + MOST_PLAYERS * RECORD;
export const MISSING_CARDS: usize = TAKEN_CARDS + 16;
/** A row of 16-bit scores for each seat and pot, then each showdown's set of winners in 32 bits. */
export const SCORE_ROW: usize = 2 * BATCH_SHOWDOWNS;
export const SCORES: usize = MISSING_CARDS + 16;
export const WINNERS: usize = SCORES + MOST_PLAYERS * MOST_POTS * SCORE_ROW;
/** One seat's counts of suits, as a row of scores with zeros up to 256 showdowns. */
export const SUIT_COUNTS: usize = WINNERS + 4 * BATCH_SHOWDOWNS;
/** For whole-table.ts: a path and an outcome for each showdown, then four words for each seat. */
export const PATHS: usize = SUIT_COUNTS + 2 * 256;
export const OUTCOMES: usize = PATHS + 8 * BATCH_SHOWDOWNS;
export const TABLE_SEATS: usize = OUTCOMES + 8 * BATCH_SHOWDOWNS;
/** 32-bit counts for each seat, pot and tier. */
export const TIER_COUNTS: usize = TABLE_SEATS + 16 * MOST_PLAYERS;
export const CURSOR: usize = TIER_COUNTS + 4 * MOST_PLAYERS * MOST_POTS * SCORE_TIERS;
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
/** Rows with 16 bits for each showdown: where the record of a free card lies in the deck. */
export const PICKS: usize = CARDS + MOST_DEALT_CARDS * ROW;
export const SAMPLER_END: usize = PICKS + MOST_DEALT_CARDS * 2 * ROW;
