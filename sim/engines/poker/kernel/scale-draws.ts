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
