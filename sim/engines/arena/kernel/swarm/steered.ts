import { firstZombie, squaredLengths, zombiesEnd } from '../bodies';
import { HEADING_X, HEADING_Y, PAIR_BYTES, STRIDE, X, Y } from '../columns';
import { isInLeeway, retryMove, tryMoves } from '../walls/collision';
import { BATCH_BYTES, endOfBatch, lowestNoted, noteUnless } from '../worklist';

/** Each zombie steps along its heading, at full stride for a length of 1 or more. */
export function walkHeadings(tick: i32): void {
  for (let batch = firstZombie; batch < zombiesEnd; batch += BATCH_BYTES) walkBatch(batch, tick);
}

// @inline
function walkBatch(batch: usize, tick: i32): void {
  let noted: u64 = 0;
  let pair = batch;
  for (const end = endOfBatch(batch); pair < end; pair += PAIR_BYTES) {
    const across = v128.load(pair, HEADING_X);
    const down = v128.load(pair, HEADING_Y);
    const length = f64x2.sqrt(squaredLengths(across, down));
    const scale = f64x2.div(v128.load(pair, STRIDE), f64x2.pmax(length, f64x2.splat(1)));
    const toX = f64x2.add(v128.load(pair, X), f64x2.mul(across, scale));
    const toY = f64x2.add(v128.load(pair, Y), f64x2.mul(down, scale));
    tryMoves(pair, v128.load(pair, X), v128.load(pair, Y), toX, toY);
    noted = noteUnless(isInLeeway(pair, toX, toY), noted);
  }
  for (; noted !== 0; noted &= noted - 1) retryMove(lowestNoted(noted, pair), tick);
}
