// Counts the tiers in a row of scores. Adding to a counter in memory for each score would make every look-up wait for
// the one before, so vectors compare sixteen scores with four tiers at a time.

import { SCORE_TIERS, TIER_SHIFT } from '../score';
import { DRAWS, LANES, ROW } from './sample-memory';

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
export function countTiers(scores: usize, count: usize, counts: usize): void {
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
