// Samples showdowns. Hands from ranges come first. All other cards then come from those that are left, because the
// number of ways to finish the deal does not depend on which those are.
//
// A batch of showdowns goes through one short loop for each piece that is drawn and for each seat that is scored.

import { joinMask, keyOf, RECORD, SUIT_BIAS } from '../score';
import { drawRanges } from './draw-ranges';
import { addRows, drawFreeCards, gather, indexDeck, takeHands } from './free-cards';
import { judgeBatch } from './judge';
import {
  BOARDS,
  COLUMN,
  CURSOR,
  MISSING_CARDS,
  SEAT_STARTS,
  SEATS,
  TAKEN_CARDS,
  TIER_COUNTS,
  WORDS_END,
} from './sample-memory';
import { drawWholeTable, tableSeats } from './whole-table';

let seatCount: usize = 0;
let winnerCounts: usize = 0;
let knownBoard: u64 = 0;
let knownBoardKey: u64 = 0;
let missingOnBoard: usize = 0;
let liveCount: usize = 0;

/** `counts` has 32 bits for each set of winners. */
export function setTable(seats: usize, counts: usize): void {
  seatCount = seats;
  winnerCounts = counts;
}

export function setSeat(seat: usize, takenCards: u8, missingCards: u8): void {
  store<u8>(seat, takenCards, TAKEN_CARDS);
  store<u8>(seat, missingCards, MISSING_CARDS);
}

/** `DECK` must hold the record of each of the `liveCards` that may still be dealt. */
export function setDeck(boardMinors: u32, boardMajors: u32, missingCards: usize, liveCards: usize): void {
  knownBoard = joinMask(boardMinors, boardMajors);
  knownBoardKey = keyOf(knownBoard) + SUIT_BIAS;
  missingOnBoard = missingCards;
  liveCount = liveCards;
  indexDeck(liveCards);
}

/** Call after seeding: forgets the counts of tiers and any random bits left over. */
export function restart(): void {
  memory.fill(TIER_COUNTS, 0, CURSOR - TIER_COUNTS);
  store<usize>(CURSOR, WORDS_END);
}

function dealBatch(): void {
  let row: usize = 0;
  let freeRows = missingOnBoard;
  if (tableSeats) drawWholeTable();
  else drawRanges();
  for (let seat: usize = 0; seat < seatCount; seat++) {
    if (load<u8>(seat, TAKEN_CARDS)) takeHands(SEATS + seat * COLUMN, row, load<u8>(seat, TAKEN_CARDS));
    row += load<u8>(seat, TAKEN_CARDS);
    freeRows += load<u8>(seat, MISSING_CARDS);
  }
  drawFreeCards(row, row + freeRows, liveCount);
  for (let seat: usize = 0; seat < seatCount; seat++) {
    const missing = <usize>load<u8>(seat, MISSING_CARDS);
    if (load<u8>(seat, TAKEN_CARDS)) addRows(SEATS + seat * COLUMN, row, missing);
    else if (missing) gather(SEATS + seat * COLUMN, v128.load(seat * RECORD, SEAT_STARTS), row, missing);
    row += missing;
  }
  gather(BOARDS, i64x2.replace_lane(i64x2.splat(knownBoard), 1, knownBoardKey), row, missingOnBoard);
}

/** Deals a whole batch, which stays in the columns, and adds its first `count` showdowns to the counts. */
export function playBatch(count: usize): void {
  dealBatch();
  judgeBatch(seatCount, count, winnerCounts);
}
