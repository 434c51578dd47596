// Finds the tier of sixteen deals at a time, one in each byte. A comparison gives -1 where it holds, so sums of
// comparisons are negative counts. Each step is compiled twice, with and without the work for wild cards.

import {
  BIASED,
  CARDS,
  everyByte,
  HIGH_PLACES,
  LANES,
  LOW_PLACES,
  NATURALS,
  pinned,
  ROW,
  ranksOf,
  STRAIGHTS,
  TIERS,
  WILD_COUNTS,
} from './deal-memory';
import { STRAIGHT, STRAIGHT_FLUSH } from './tiers';

// A straight is five places in a row. Place 0 is the low ace and each rank has the place above its number, so sixteen
// deals' places take two vectors of bytes, low and high, or two vectors of eight 16-bit lanes.

/** The place of the ten. */
const ROYAL_START = 9;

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
function lowPlaces(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128): v128 {
  return lookUpSeven(v128.load(LOW_PLACES), a, b, c, d, e, f, g);
}

// @inline
function highPlaces(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128): v128 {
  return lookUpSeven(v128.load(HIGH_PLACES), a, b, c, d, e, f, g);
}

/** The first eight deals as 16-bit lanes. */
// @inline
function leftHalf(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// @inline
function rightHalf(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** A bit at each place where five held places start. */
// @inline
function naturalStarts(places: v128): v128 {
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
function wildStarts(places: v128, wilds: v128, one: v128): v128 {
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

// The tier for 1 to 5 cards of one rank, each without and with a second pair; read from the right.
const GROUP_TIERS_TO_FOUR: u64 = 0x08_08_06_03_02_01_00_00;
const GROUP_TIERS_FOR_FIVE: u64 = 0x0b_0b;

// @inline
function matches(value: v128, first: v128, second: v128): v128 {
  return i8x16.add(i8x16.eq(value, first), i8x16.eq(value, second));
}

// @inline
function sumOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.add(i8x16.add(a, b), i8x16.add(c, d));
}

// @inline
function leastOfThree(a: v128, b: v128, c: v128): v128 {
  return i8x16.min_s(i8x16.min_s(a, b), c);
}

// @inline
function straightStarts(places: v128, wilds: v128, one: v128, withWilds: bool): v128 {
  return withWilds ? wildStarts(places, wilds, one) : naturalStarts(places);
}

/** Pairs and the like, from how many earlier cards share each card's rank; and straights. */
// @inline
function classifyRanks(withWilds: bool): void {
  const groupTiers = pinned(i64x2(GROUP_TIERS_TO_FOUR, GROUP_TIERS_FOR_FIVE));
  const lowSixBits = everyByte(0x3f);
  const one = everyByte(1);
  const four = everyByte(4);
  for (let at: usize = 0; at < ROW; at += LANES) {
    const hand = at + (withWilds ? NATURALS : CARDS);
    const a = ranksOf(v128.load(hand), lowSixBits);
    const b = ranksOf(v128.load(hand, ROW), lowSixBits);
    const c = ranksOf(v128.load(hand, 2 * ROW), lowSixBits);
    const d = ranksOf(v128.load(hand, 3 * ROW), lowSixBits);
    const e = ranksOf(v128.load(hand, 4 * ROW), lowSixBits);
    const f = ranksOf(v128.load(hand, 5 * ROW), lowSixBits);
    const g = ranksOf(v128.load(hand, 6 * ROW), lowSixBits);
    const wilds = v128.load(at, WILD_COUNTS);

    const likeB = i8x16.eq(b, a);
    const likeC = matches(c, a, b);
    const likeD = i8x16.add(matches(d, a, b), i8x16.eq(d, c));
    const likeE = i8x16.add(matches(e, a, b), matches(e, c, d));
    const likeF = i8x16.add(i8x16.add(matches(f, a, b), matches(f, c, d)), i8x16.eq(f, e));
    const likeG = i8x16.add(i8x16.add(matches(g, a, b), matches(g, c, d)), matches(g, e, f));
    const repeats = i8x16.abs(i8x16.min_s(leastOfThree(likeB, likeC, likeD), leastOfThree(likeE, likeF, likeG)));
    const pairs = i8x16.abs(i8x16.add(sumOfFour(likeB, likeC, likeD, likeE), i8x16.add(likeF, likeG)));
    // A rank with no, one or two repeats accounts for 0, 1 or 3 equal pairs; any more belong to a second rank.
    const secondPair = i8x16.gt_s(pairs, i8x16.sub_sat_u(i8x16.add(repeats, repeats), one));
    const joined = withWilds ? i8x16.min_u(i8x16.add(repeats, wilds), four) : repeats;
    v128.store(at, i8x16.swizzle(groupTiers, i8x16.sub(i8x16.add(joined, joined), secondPair)), TIERS);

    const low = lowPlaces(a, b, c, d, e, f, g);
    const high = highPlaces(a, b, c, d, e, f, g);
    const left = straightStarts(leftHalf(low, high), leftHalf(wilds, wilds), one, withWilds);
    const right = straightStarts(rightHalf(low, high), rightHalf(wilds, wilds), one, withWilds);
    v128.store(at, i8x16.narrow_i16x8_s(left, right), STRAIGHTS);
  }
}

/** The rank of each card that has this suit, and no rank for the others. */
// @inline
function suitedRanks(cards: v128, suit: v128, suitBits: v128, lowSixBits: v128): v128 {
  return v128.or(ranksOf(cards, lowSixBits), i8x16.ne(v128.and(cards, suitBits), suit));
}

/** Flushes. The only suit that can make one is the one whose two bits most of the natural cards have. */
// @inline
function classifySuits(cardCount: i32, flushTier: i32, withWilds: bool): void {
  // The top bit keeps a blank from matching any suit.
  const suitBits = everyByte(0x83);
  const lowSixBits = everyByte(0x3f);
  const zero = everyByte(0);
  const one = everyByte(1);
  const two = everyByte(2);
  const three = everyByte(3);
  const four = everyByte(4);
  const held = everyByte(cardCount);
  const straightTiers = everyByte(STRAIGHT);
  const flushTiers = everyByte(flushTier);
  const straightFlushTiers = everyByte(STRAIGHT_FLUSH);
  for (let at: usize = 0; at < ROW; at += LANES) {
    const hand = at + (withWilds ? NATURALS : CARDS);
    const a = v128.and(v128.load(hand), suitBits);
    const b = v128.and(v128.load(hand, ROW), suitBits);
    const c = v128.and(v128.load(hand, 2 * ROW), suitBits);
    const d = v128.and(v128.load(hand, 3 * ROW), suitBits);
    const e = v128.and(v128.load(hand, 4 * ROW), suitBits);
    const f = v128.and(v128.load(hand, 5 * ROW), suitBits);
    const g = v128.and(v128.load(hand, 6 * ROW), suitBits);
    const wilds = withWilds ? v128.load(at, WILD_COUNTS) : zero;
    const naturals = withWilds ? i8x16.sub(held, wilds) : held;

    const total = v128.and(sumOfFour(sumOfFour(a, b, c, d), e, f, g), lowSixBits);
    const firstOdd = sumOfFour(v128.and(a, one), v128.and(b, one), v128.and(c, one), v128.and(d, one));
    const odd = sumOfFour(firstOdd, v128.and(e, one), v128.and(f, one), v128.and(g, one));
    const lowBit = v128.and(i8x16.gt_s(i8x16.add(odd, odd), naturals), one);
    let suit = v128.or(lowBit, v128.and(i8x16.gt_s(i8x16.sub(total, odd), naturals), two));
    const suited = sumOfFour(matches(suit, a, b), matches(suit, c, d), matches(suit, e, f), i8x16.eq(suit, g));
    const flush = i8x16.gt_s(i8x16.sub(wilds, suited), four);
    const straight = i8x16.gt_s(v128.load(at, STRAIGHTS), zero);
    let tiers = i8x16.max_u(v128.and(straight, straightTiers), v128.and(flush, flushTiers));

    // Beside three wild cards, two natural cards make a flush without being a majority, so every suit is tried.
    const everySuit = withWilds && v128.any_true(i8x16.eq(wilds, three));
    if (everySuit || v128.any_true(v128.and(straight, flush))) {
      for (let suitsLeft = everySuit ? 4 : 1; suitsLeft > 0; suitsLeft--) {
        const found = straightFlushes(hand, suit, wilds, suitBits, lowSixBits, straightFlushTiers, one, withWilds);
        tiers = i8x16.max_u(tiers, found);
        suit = v128.and(i8x16.add(suit, one), three);
      }
    }
    const dropped = i8x16.gt_s(v128.load(at, BIASED), zero);
    v128.store(at, v128.or(i8x16.max_u(tiers, v128.load(at, TIERS)), dropped), TIERS);
  }
}

/** The tier of a straight flush or a royal flush in this suit, or 0. */
// @inline
function straightFlushes(
  hand: usize,
  suit: v128,
  wilds: v128,
  suitBits: v128,
  lowSixBits: v128,
  straightFlushTiers: v128,
  one: v128,
  withWilds: bool,
): v128 {
  const a = suitedRanks(v128.load(hand), suit, suitBits, lowSixBits);
  const b = suitedRanks(v128.load(hand, ROW), suit, suitBits, lowSixBits);
  const c = suitedRanks(v128.load(hand, 2 * ROW), suit, suitBits, lowSixBits);
  const d = suitedRanks(v128.load(hand, 3 * ROW), suit, suitBits, lowSixBits);
  const e = suitedRanks(v128.load(hand, 4 * ROW), suit, suitBits, lowSixBits);
  const f = suitedRanks(v128.load(hand, 5 * ROW), suit, suitBits, lowSixBits);
  const g = suitedRanks(v128.load(hand, 6 * ROW), suit, suitBits, lowSixBits);
  const low = lowPlaces(a, b, c, d, e, f, g);
  const high = highPlaces(a, b, c, d, e, f, g);
  const left = straightStarts(leftHalf(low, high), leftHalf(wilds, wilds), one, withWilds);
  const right = straightStarts(rightHalf(low, high), rightHalf(wilds, wilds), one, withWilds);
  const found = i8x16.gt_s(i8x16.narrow_i16x8_s(left, right), i8x16.splat(0));
  const royalStarts = i8x16.narrow_i16x8_s(i16x8.shr_u(left, ROYAL_START), i16x8.shr_u(right, ROYAL_START));
  return i8x16.add(v128.and(found, straightFlushTiers), i8x16.min_u(royalStarts, one));
}

export function classifyNaturalDeals(cardCount: i32, flushTier: i32): void {
  classifyRanks(false);
  classifySuits(cardCount, flushTier, false);
}

export function classifyWildDeals(cardCount: i32, flushTier: i32): void {
  classifyRanks(true);
  classifySuits(cardCount, flushTier, true);
}
