// The memory of the sampling kernel.
import { RECORD, TABLES_END } from './score';
import { TIER_COUNT } from './tiers';

const MOST_PLAYERS: usize = 10;

/** Not a power of two, so that the columns do not compete for the same cache lines. */
export const BATCH_SHOWDOWNS: usize = 200;
export const COLUMN: usize = BATCH_SHOWDOWNS * RECORD;

// Columns have 16 bytes for each showdown. The first holds the cards dealt, the best score and the set of winners.
export const USED: usize = TABLES_END;
export const BEST: usize = USED + 8;
export const WINNERS: usize = USED + 12;
/** The records of the boards, then a column of hands for each seat, in the order: from ranges, random, known. */
export const BOARDS: usize = USED + COLUMN;
export const SEATS: usize = BOARDS + COLUMN;
/** 32-bit counts: for each set of winners, then for each seat and tier. */
export const WINNER_COUNTS: usize = SEATS + MOST_PLAYERS * COLUMN;
export const TIER_COUNTS: usize = WINNER_COUNTS + (4 << MOST_PLAYERS);
// Lists have four bytes for each showdown, a quarter of a column.
export const LIST: usize = 4 * BATCH_SHOWDOWNS;
export const DRAWS: usize = TIER_COUNTS + 4 * TIER_COUNT * MOST_PLAYERS;
export const PICKS: usize = DRAWS + LIST;
export const CLASHES: usize = PICKS + LIST;
export const CURSOR: usize = CLASHES + LIST;
export const WORDS: usize = CURSOR + 16;
export const SAMPLER_END: usize = WORDS + 2048;
