// Four xoshiro128++ generators (Blackman and Vigna), one in each 32-bit lane. Their state is the first 64 bytes of
// memory, which the caller seeds.

export const RANDOM_STATE_BYTES: usize = 64;

// @inline
export function rotateLeft(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(words, bits), i32x4.shr_u(words, 32 - bits));
}

/** Fills memory from `start` up to `end`, a multiple of 16 bytes, with random bits. */
export function fillRandom(start: usize, end: usize): void {
  let first = v128.load(0);
  let second = v128.load(16);
  let third = v128.load(32);
  let fourth = v128.load(48);
  for (let at = start; at < end; at += 16) {
    v128.store(at, i32x4.add(rotateLeft(i32x4.add(first, fourth), 7), first));
    const shifted = i32x4.shl(second, 9);
    third = v128.xor(third, first);
    fourth = v128.xor(fourth, second);
    second = v128.xor(second, third);
    first = v128.xor(first, fourth);
    third = v128.xor(third, shifted);
    fourth = rotateLeft(fourth, 11);
  }
  v128.store(0, first);
  v128.store(16, second);
  v128.store(32, third);
  v128.store(48, fourth);
}

/** By Lemire's method, `word * count >> 32` is exactly uniform unless the low half of the product is under this. */
// @inline
export function fairFrom(count: u32): u32 {
  return (0 - count) % count;
}

// @inline
export function isFair(scaled: u64, count: u32): bool {
  return <u32>scaled >= count || <u32>scaled >= fairFrom(count);
}

// Lemire's multiply-shift on vectors: 16 random bits times a range give a draw above bit 16. It is exactly uniform
// unless the low half of the product is under 65,536 mod the range, which is for the caller to check.

/** Bits 16 and up of each signed product with the range. */
// @inline
function highHalves(bits: v128, rangeInEven: v128, rangeInOdd: v128): v128 {
  const even = i32x4.shr_u(i32x4.dot_i16x8_s(bits, rangeInEven), 16);
  const odd = i32x4.dot_i16x8_s(bits, rangeInOdd);
  return v128.shuffle<i16>(even, odd, 0, 9, 2, 11, 4, 13, 6, 15);
}

/** Sixteen draws from two vectors of 16-bit fractions, below a range that is given in three layouts. */
// @inline
export function scale(left: v128, right: v128, inEven: v128, inOdd: v128, inBytes: v128): v128 {
  const signed = i8x16.narrow_i16x8_s(highHalves(left, inEven, inOdd), highHalves(right, inEven, inOdd));
  // A negative result is the unsigned one less the range.
  return i8x16.min_u(signed, i8x16.add(signed, inBytes));
}
