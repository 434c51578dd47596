// Floyd's sampling deals n of N cards without a deck: card i is drawn below N - n + 1 + i, and if an earlier card has
// that number it becomes the highest number of its range, which no earlier card can have.
//
// Sixteen random bits give two such draws. Multiplied by the first range, they give the first draw above bit 16, and
// what is left below is multiplied by the second. That is Lemire's multiply-shift for the product of the ranges, so
// it is exactly uniform once the deals whose last remainder is under 65,536 mod that product are dropped.
import {
  BIASED,
  blankOf,
  CARDS,
  DRAWS,
  everyByte,
  LANES,
  NATURALS,
  pinned,
  ROW,
  ranksOf,
  WILD_COUNTS,
  WILD_SUITS,
} from './deal-memory';
import { fillRandom, scale } from './random-words';

export function drawTwoRows(firstRow: usize, firstRange: i32, secondRow: usize, secondRange: i32): void {
  fillRandom(DRAWS, DRAWS + 2 * ROW);
  const firstFactor = pinned(i16x8.splat(<i16>firstRange));
  const firstInEven = pinned(i32x4.splat(firstRange));
  const firstInOdd = pinned(i32x4.splat(firstRange << 16));
  const firstInBytes = everyByte(firstRange);
  const secondFactor = pinned(i16x8.splat(<i16>secondRange));
  const secondInEven = pinned(i32x4.splat(secondRange));
  const secondInOdd = pinned(i32x4.splat(secondRange << 16));
  const secondInBytes = everyByte(secondRange);
  const fairFrom = pinned(i16x8.splat(<i16>(0x10000 % (firstRange * secondRange))));
  const firstCards = CARDS + firstRow * ROW;
  const secondCards = CARDS + secondRow * ROW;
  for (let at: usize = 0; at < ROW; at += LANES) {
    let left = v128.load(at, DRAWS);
    let right = v128.load(at, DRAWS + ROW);
    v128.store(firstCards + at, scale(left, right, firstInEven, firstInOdd, firstInBytes));
    left = i16x8.mul(left, firstFactor);
    right = i16x8.mul(right, firstFactor);
    v128.store(secondCards + at, scale(left, right, secondInEven, secondInOdd, secondInBytes));
    const leftShortfall = i16x8.sub_sat_u(fairFrom, i16x8.mul(left, secondFactor));
    const rightShortfall = i16x8.sub_sat_u(fairFrom, i16x8.mul(right, secondFactor));
    v128.store(at, v128.or(v128.load(at, BIASED), i8x16.narrow_i16x8_s(leftShortfall, rightShortfall)), BIASED);
  }
}

// @inline
function isEither(card: v128, first: v128, second: v128): v128 {
  return v128.or(i8x16.eq(card, first), i8x16.eq(card, second));
}

// @inline
function settle(at: usize, row: usize, draw: v128, taken: v128, highest: v128): v128 {
  const card = i8x16.max_u(draw, v128.and(taken, highest));
  v128.store(at + row * ROW, card);
  return card;
}

/** Floyd's step. Blank rows equal nothing, so they stay as they are. */
export function replaceRepeats(firstRange: i32): void {
  const top1 = everyByte(firstRange);
  const top2 = everyByte(firstRange + 1);
  const top3 = everyByte(firstRange + 2);
  const top4 = everyByte(firstRange + 3);
  const top5 = everyByte(firstRange + 4);
  const top6 = everyByte(firstRange + 5);
  for (let at = CARDS; at < CARDS + ROW; at += LANES) {
    const a = v128.load(at);
    let b = v128.load(at, ROW);
    b = settle(at, 1, b, i8x16.eq(b, a), top1);
    let c = v128.load(at, 2 * ROW);
    c = settle(at, 2, c, isEither(c, a, b), top2);
    let d = v128.load(at, 3 * ROW);
    d = settle(at, 3, d, v128.or(isEither(d, a, b), i8x16.eq(d, c)), top3);
    let e = v128.load(at, 4 * ROW);
    e = settle(at, 4, e, v128.or(isEither(e, a, b), isEither(e, c, d)), top4);
    let f = v128.load(at, 5 * ROW);
    f = settle(at, 5, f, v128.or(v128.or(isEither(f, a, b), isEither(f, c, d)), i8x16.eq(f, e)), top5);
    const g = v128.load(at, 6 * ROW);
    settle(at, 6, g, v128.or(v128.or(isEither(g, a, b), isEither(g, c, d)), isEither(g, e, f)), top6);
  }
}

/** Counts the wild cards of each deal, and copies the deal with blanks in their place. */
export function separateWilds(cardCount: i32): void {
  const wildSuits = v128.load(WILD_SUITS);
  const suitBits = pinned(i64x2(0x08_04_02_01, 0));
  const lowSixBits = everyByte(0x3f);
  const lowTwoBits = everyByte(3);
  memory.fill(WILD_COUNTS, 0, ROW);
  for (let row = 0; row < cardCount; row++) {
    const blank = everyByte(blankOf(row));
    const rowStart = <usize>row * ROW;
    for (let at: usize = 0; at < ROW; at += LANES) {
      const cards = v128.load(rowStart + at, CARDS);
      const suitBit = i8x16.swizzle(suitBits, v128.and(cards, lowTwoBits));
      const wild = i8x16.eq(v128.and(i8x16.swizzle(wildSuits, ranksOf(cards, lowSixBits)), suitBit), suitBit);
      v128.store(rowStart + at, i8x16.max_u(cards, v128.and(wild, blank)), NATURALS);
      v128.store(at, i8x16.sub(v128.load(at, WILD_COUNTS), wild), WILD_COUNTS);
    }
  }
}
