// The inner loop of equity/matchups.ts, which explains the method. For one class of boards it scores every type of
// hand, and for each hand that improves it adds to that hand's rows, eight opponents at a time.
import { flushScore, keyOfLowest, rankScore, TIER_SHIFT } from './score';
import { TIER_COUNT } from './tiers';

const RANK_COUNT: u32 = 13;
/** A hand has a row for each tier, then these. */
export const GAIN_ROW: usize = TIER_COUNT;
export const BLOCK_ROW: usize = TIER_COUNT + 1;
const SPARE_ROW: usize = TIER_COUNT + 2;
export const ROWS_PER_HAND: usize = TIER_COUNT + 3;

let handCount: usize = 0;
let rowBytes: usize = 0;
let handTypes: usize = 0;
let opponents: usize = 0;
let ways: usize = 0;
let rankScores: usize = 0;
let fullScores: usize = 0;
let totals: usize = 0;
let withSuit = false;

/**
 * Rows hold 16 bits for each hand. `types` has two bytes for each hand: the types of its cards. `opponentSpans`
 * has two 16-bit offsets for each hand: the part of a row that holds the hands it can meet. `waysRows` has a row
 * for each type, number of copies on the board (0-4) and number held by the other player (0-2).
 */
export function setMatchups(
  hands: usize,
  bytesInRow: usize,
  types: usize,
  opponentSpans: usize,
  waysRows: usize,
  twoScratchRows: usize,
  totalRows: usize,
  hasSuit: bool,
): void {
  handCount = hands;
  rowBytes = bytesInRow;
  handTypes = types;
  opponents = opponentSpans;
  ways = waysRows;
  rankScores = twoScratchRows;
  fullScores = twoScratchRows + bytesInRow;
  totals = totalRows;
  withSuit = hasSuit;
}

// A group is some copies of one type of card, as `8 * type + copies`.

// @inline
function waysRow(group: u32, firstType: u32, secondType: u32): usize {
  const type = group >> 3;
  return ways + (3 * (5 * type + (group & 7)) + <u32>(firstType === type) + <u32>(secondType === type)) * rowBytes;
}

// @inline
function keyOfType(type: u32): u64 {
  return keyOfLowest((<u64>1) << (type < RANK_COUNT ? type : type - RANK_COUNT));
}

// @inline
function suitedRank(type: u32): u32 {
  return (1 << type) >> RANK_COUNT;
}

/** Scores each hand without and with the flush suit; both are 0 for a hand that the board rules out. */
function scoreTypes(a: u32, b: u32, c: u32, d: u32, e: u32, boardKey: u64, boardSuited: u32): void {
  const noType = u32.MAX_VALUE;
  const waysA = waysRow(a, noType, noType);
  const waysB = waysRow(b, noType, noType);
  const waysC = waysRow(c, noType, noType);
  const waysD = waysRow(d, noType, noType);
  const waysE = waysRow(e, noType, noType);
  for (let at: usize = 0; at < 2 * handCount; at += 2) {
    const firstWays = <u32>load<u16>(waysA + at) * load<u16>(waysB + at) * load<u16>(waysC + at);
    let plain: u32 = 0;
    let full: u32 = 0;
    if (firstWays * load<u16>(waysD + at) * load<u16>(waysE + at)) {
      const first = <u32>load<u8>(handTypes + at);
      const second = <u32>load<u8>(handTypes + at, 1);
      plain = rankScore(boardKey + keyOfType(first) + keyOfType(second));
      full = max(plain, flushScore(boardSuited | suitedRank(first) | suitedRank(second), 0));
    }
    store<u16>(rankScores + at, plain);
    store<u16>(fullScores + at, full);
  }
}

// @inline
function addTo(address: usize, amounts: v128): void {
  v128.store(address, i16x8.add(v128.load(address), amounts));
}

/** Adds the boards on which `hand` rises from the score `from` to the score `to`. */
function addRise(hand: usize, from: u32, to: u32, a: u32, b: u32, c: u32, d: u32, e: u32): void {
  const first = <u32>load<u8>(handTypes + 2 * hand);
  const second = <u32>load<u8>(handTypes + 2 * hand, 1);
  const waysA = waysRow(a, first, second);
  const waysB = waysRow(b, first, second);
  const waysC = waysRow(c, first, second);
  const waysD = waysRow(d, first, second);
  const waysE = waysRow(e, first, second);
  const width = rowBytes;
  const rows = totals + hand * ROWS_PER_HAND * width;
  const toRow = rows + (to >> TIER_SHIFT) * width;
  const fromRow = rows + (from ? from >> TIER_SHIFT : SPARE_ROW) * width;
  const gainRow = rows + GAIN_ROW * width;
  const blockRow = rows + BLOCK_ROW * width;
  const plain = rankScores;
  const full = fullScores;
  // `from <= x < to` is one unsigned comparison of `x - from`, and flipping the top bit makes that a signed one.
  const span = i16x8.splat(<i16>((to - from) ^ 0x8000));
  const gainFrom = i16x8.splat(<i16>(from ^ 0x8000));
  const blockFrom = i16x8.splat(<i16>((from + 1) ^ 0x8000));
  const end = <usize>load<u16>(opponents + 4 * hand, 2);
  for (let at = <usize>load<u16>(opponents + 4 * hand); at < end; at += 16) {
    const firstWays = i16x8.mul(i16x8.mul(v128.load(waysA + at), v128.load(waysB + at)), v128.load(waysC + at));
    const boards = i16x8.mul(firstWays, i16x8.mul(v128.load(waysD + at), v128.load(waysE + at)));
    addTo(toRow + at, boards);
    v128.store(fromRow + at, i16x8.sub(v128.load(fromRow + at), boards));
    addTo(gainRow + at, v128.and(boards, i16x8.gt_s(span, i16x8.sub(v128.load(full + at), gainFrom))));
    addTo(blockRow + at, v128.and(boards, i16x8.gt_s(span, i16x8.sub(v128.load(plain + at), blockFrom))));
  }
}

// @inline
function keyOfGroup(group: u32): u64 {
  return keyOfType(group >> 3) * (group & 7);
}

/** Adds the class of boards made of these five groups, of which some may be empty. */
export function addBoardClass(a: u32, b: u32, c: u32, d: u32, e: u32, suitedRanks: u32): void {
  scoreTypes(a, b, c, d, e, keyOfGroup(a) + keyOfGroup(b) + keyOfGroup(c) + keyOfGroup(d) + keyOfGroup(e), suitedRanks);
  for (let hand: usize = 0; hand < handCount; hand++) {
    const from: u32 = withSuit ? load<u16>(rankScores + 2 * hand) : 0;
    const to: u32 = load<u16>(fullScores + 2 * hand);
    if (to > from) addRise(hand, from, to, a, b, c, d, e);
  }
}
