// Each loop over the swarm takes two zombies at a time, without a branch or a call. The few that need more care are
// noted as it goes, and dealt with one by one afterwards. The list is a bit for each zombie in one word, so a loop takes
// a batch of 64 at most. A list in memory is far slower: each pair would wait to learn where the last one wrote.
import { zombiesEnd } from './bodies';
import { LANE_BYTES, PAIR_BYTES } from './columns';

export const BATCH_BYTES: usize = 32 * PAIR_BYTES;

// @inline
export function endOfBatch(batch: usize): usize {
  return min(batch + BATCH_BYTES, zombiesEnd);
}

/** Adds the next pair to the list, with those of its zombies noted whose lanes of `mask` are clear. */
// @inline
export function noteUnless(mask: v128, noted: u64): u64 {
  return (noted << 2) | u64(i64x2.bitmask(mask) ^ 3);
}

/** The zombie of the lowest bit, in a list whose last pair lies just before `nextPair`. */
// @inline
export function lowestNoted(noted: u64, nextPair: usize): usize {
  const bit = usize(ctz(noted));
  return nextPair - PAIR_BYTES - (bit >> 1) * PAIR_BYTES + (bit & 1) * LANE_BYTES;
}
