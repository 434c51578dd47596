// Deals and classifies poker hands with no tables of hands and almost no branches. A vector holds one byte of sixteen
// independent deals, and a batch of deals goes through short passes that each keep their values in registers: draw,
// replace repeats, separate wild cards, classify, count. Cards are numbered from the lowest card of the deck.
import { classifyNaturalDeals, classifyWildDeals } from './classify';
import {
  BATCH_DEALS,
  BIASED,
  blankOf,
  CARDS,
  DRAW_PLAN,
  everyByte,
  LANES,
  NATURALS,
  ROW,
  TIER_TOTALS,
  TIERS,
} from './deal-memory';
import { drawTwoRows, replaceRepeats, separateWilds } from './draw-cards';
import { TIER_COUNT } from './tiers';

export { BATCH_DEALS, CARDS, DRAW_PLAN, HIGH_PLACES, LOW_PLACES, TIER_TOTALS, TIERS, WILD_SUITS } from './deal-memory';

const MOST_CARDS = 7;

let cardCount = 0;
let firstRange = 0;
let flushTier = 0;
let withWilds = false;

export function configure(cards: i32, deckSize: i32, tierOfFlush: i32, hasWilds: bool): void {
  cardCount = cards;
  firstRange = deckSize - cards + 1;
  flushTier = tierOfFlush;
  withWilds = hasWilds;
  for (let row = cards; row < MOST_CARDS; row++) {
    memory.fill(CARDS + row * ROW, <u8>blankOf(row), ROW);
    memory.fill(NATURALS + row * ROW, <u8>blankOf(row), ROW);
  }
}

// @inline
function rangeOf(row: i32): i32 {
  return row < cardCount ? firstRange + row : 1;
}

/** Fills the rows of cards and of tiers with the next batch. */
export function dealBatch(): void {
  memory.fill(BIASED, 0, ROW);
  for (let drawn = 0; drawn < cardCount; drawn += 2) {
    const first = <i32>load<u8>(DRAW_PLAN + drawn);
    const second = <i32>load<u8>(DRAW_PLAN + drawn + 1);
    drawTwoRows(first, rangeOf(first), second, rangeOf(second));
  }
  replaceRepeats(firstRange);
  if (withWilds) {
    separateWilds(cardCount);
    classifyWildDeals(cardCount, flushTier);
  } else {
    classifyNaturalDeals(cardCount, flushTier);
  }
}

// @inline
function addToTotal(tier: i32, deals: i32): i32 {
  store<i32>(4 * tier, load<i32>(4 * tier, TIER_TOTALS) + deals, TIER_TOTALS);
  return deals;
}

// @inline
function sumOfBytes(bytes: v128): i32 {
  const words = i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(bytes));
  const halves = i64x2.extract_lane(words, 0) + i64x2.extract_lane(words, 1);
  return <i32>(halves + (halves >> 32));
}

/** Counts four tiers in each pass over the row, which is as many as the registers hold with ease. */
function countBatch(): i32 {
  let counted = 0;
  for (let tier = 0; tier < TIER_COUNT; tier += 4) {
    const firstTier = everyByte(tier);
    const secondTier = everyByte(tier + 1);
    const thirdTier = everyByte(tier + 2);
    const fourthTier = everyByte(tier + 3);
    let first = everyByte(0);
    let second = first;
    let third = first;
    let fourth = first;
    for (let at: usize = 0; at < ROW; at += LANES) {
      const tiers = v128.load(at, TIERS);
      first = i8x16.sub(first, i8x16.eq(tiers, firstTier));
      second = i8x16.sub(second, i8x16.eq(tiers, secondTier));
      third = i8x16.sub(third, i8x16.eq(tiers, thirdTier));
      fourth = i8x16.sub(fourth, i8x16.eq(tiers, fourthTier));
    }
    counted += addToTotal(tier, sumOfBytes(first)) + addToTotal(tier + 1, sumOfBytes(second));
    counted += addToTotal(tier + 2, sumOfBytes(third)) + addToTotal(tier + 3, sumOfBytes(fourth));
  }
  return counted;
}

function countStartOfBatch(most: i32): i32 {
  let counted = 0;
  for (let at: usize = 0; at < ROW && counted < most; at++) {
    const tier = <i32>load<u8>(at, TIERS);
    if (tier < TIER_COUNT) counted += addToTotal(tier, 1);
  }
  return counted;
}

/** Sets the totals to those of the next `deals` deals that are not dropped. */
export function countDeals(deals: i32): void {
  memory.fill(TIER_TOTALS, 0, 4 * TIER_COUNT);
  for (let missing = deals; missing > 0; ) {
    dealBatch();
    missing -= missing >= <i32>BATCH_DEALS ? countBatch() : countStartOfBatch(missing);
  }
}
