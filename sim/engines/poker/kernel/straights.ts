// A straight is five places in a row. Place 0 is the low ace and each rank has the place above its number, so sixteen
// deals' places take two vectors of bytes, low and high, or two vectors of eight 16-bit lanes.
import { HIGH_PLACES, LOW_PLACES } from './deal-memory';

/** The place of the ten. */
export const ROYAL_START = 9;

// @inline
function lookUpTwo(table: v128, first: v128, second: v128): v128 {
  return v128.or(i8x16.swizzle(table, first), i8x16.swizzle(table, second));
}

// @inline
function lookUpSeven(table: v128, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128): v128 {
  const firstFour = v128.or(lookUpTwo(table, a, b), lookUpTwo(table, c, d));
  return v128.or(firstFour, v128.or(lookUpTwo(table, e, f), i8x16.swizzle(table, g)));
}

// @inline
export function lowPlaces(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128): v128 {
  return lookUpSeven(v128.load(LOW_PLACES), a, b, c, d, e, f, g);
}

// @inline
export function highPlaces(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128): v128 {
  return lookUpSeven(v128.load(HIGH_PLACES), a, b, c, d, e, f, g);
}

/** The first eight deals as 16-bit lanes. */
// @inline
export function leftHalf(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// @inline
export function rightHalf(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** A bit at each place where five held places start. */
// @inline
export function naturalStarts(places: v128): v128 {
  const twos = v128.and(places, i16x8.shr_u(places, 1));
  const fours = v128.and(twos, i16x8.shr_u(twos, 2));
  return v128.and(fours, i16x8.shr_u(places, 4));
}

// @inline
function carryOf(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(c, v128.xor(a, b)));
}

/**
 * The same when wild cards may fill up to three gaps; `wilds` holds their number in both bytes of each lane. Two adders
 * count the held places of every run of five at once, as `odd + 2 * (firstCarry + secondCarry)`. A run that hangs over
 * the end of the deck holds nothing that the last real run lacks, so it needs no masking.
 */
// @inline
export function wildStarts(places: v128, wilds: v128, one: v128): v128 {
  const second = i16x8.shr_u(places, 1);
  const third = i16x8.shr_u(places, 2);
  const fourth = i16x8.shr_u(places, 3);
  const fifth = i16x8.shr_u(places, 4);
  const oddOfThree = v128.xor(v128.xor(places, second), third);
  const firstCarry = carryOf(places, second, third);
  const secondCarry = carryOf(fourth, fifth, oddOfThree);
  const odd = v128.xor(v128.xor(fourth, fifth), oddOfThree);
  const fourHeld = v128.and(v128.and(firstCarry, secondCarry), v128.or(odd, i8x16.gt_s(wilds, i8x16.splat(0))));
  const twoHeld = v128.and(v128.or(firstCarry, secondCarry), i8x16.gt_s(wilds, one));
  return v128.or(fourHeld, v128.and(twoHeld, v128.or(odd, i8x16.gt_s(wilds, i8x16.add(one, one)))));
}
