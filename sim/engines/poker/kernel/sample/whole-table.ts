// Draws the ranges' hands from a whole table: choices for all the ranges, in which every hand fits, so that nothing is
// thrown back. The table is packed tightly, since waiting for it is most of the work.
//
// It keeps one choice for all the sets of taken cards that differ only by a turn of the suits. So each showdown carries
// the turn that leads from the table's suits to its own, and a hand has a record for every turn.
//
// A choice is two words: the address of its alias entries, and their count. An entry is a threshold and two outcomes,
// or one outcome in a seat whose hands never differ in weight. From its lowest bits up, an outcome holds the further
// turn that the next choice is kept in, the hand, and the next seat's choice.

import { fillRandom, isFair, rotateLeft } from '../random-words';
import { RECORD } from '../score';
import { BATCH_SHOWDOWNS, COLUMN, DRAWS, OUTCOMES, PATHS, SEATS, TABLE_SEATS, WORDS } from './sample-memory';

/** Room for the 24 orders of the suits. */
export const TURN_SLOTS: usize = 32;
const CHOICE: usize = 8;
const COUNT: usize = 4;
const OUTCOME: usize = 4;
const WEIGHTED_ENTRY: usize = 4 + 2 * OUTCOME;
/** A showdown has two random words for each seat, and a path of two words: its choice and its turn. */
const PAIR: usize = 8;
const PAIRS: usize = BATCH_SHOWDOWNS * PAIR;
const TURN: usize = 4;
// The four words of a seat.
const SEAT: usize = 16;
const CHOICES: usize = TABLE_SEATS;
const RECORDS: usize = TABLE_SEATS + 4;
const CHOICE_SHIFT: usize = TABLE_SEATS + 8;
const IS_WEIGHTED: usize = TABLE_SEATS + 12;

/** A byte for each turn and further turn: what the two come to. Turn 0 changes nothing. */
let turns: usize = 0;
export let tableSeats: usize = 0;

export function setWholeTable(seats: usize, turnTable: usize): void {
  tableSeats = seats;
  turns = turnTable;
}

/** `choiceShift` is the bit of an outcome at which its next choice starts. */
export function setTableSeat(seat: usize, choices: usize, records: usize, choiceShift: u32, isWeighted: bool): void {
  store<usize>(seat * SEAT, choices, CHOICES);
  store<usize>(seat * SEAT, records, RECORDS);
  store<u32>(seat * SEAT, choiceShift, CHOICE_SHIFT);
  store<bool>(seat * SEAT, isWeighted, IS_WEIGHTED);
}

/** False if some word is unfair. Drawing it again here would crowd the registers of the loop. */
// @inline
function pickOutcomesOf(choices: usize, isWeighted: bool): bool {
  for (let at: usize = 0; at < PAIRS; at += PAIR) {
    const choice = choices + load<usize>(at, PATHS) * CHOICE;
    const count = load<u32>(choice, COUNT);
    const scaled = <u64>load<u32>(at, WORDS) * count;
    if (<u32>scaled < count && !isFair(scaled, count)) return false;
    let entry = load<usize>(choice) + <usize>(scaled >> 32) * (isWeighted ? WEIGHTED_ENTRY : OUTCOME);
    if (isWeighted) entry += 4 + OUTCOME * <usize>(load<u32>(at, WORDS + 4) >= load<u32>(entry));
    store<u32>(at, load<u32>(entry), OUTCOMES);
  }
  return true;
}

function pickOutcomes(choices: usize, isWeighted: bool): bool {
  return isWeighted ? pickOutcomesOf(choices, true) : pickOutcomesOf(choices, false);
}

function redrawUnfairWords(choices: usize): void {
  for (let at: usize = 0; at < PAIRS; at += PAIR) {
    const count = load<u32>(choices + load<usize>(at, PATHS) * CHOICE, COUNT);
    while (!isFair(<u64>load<u32>(at, WORDS) * count, count)) {
      fillRandom(DRAWS, DRAWS + 16);
      store<u32>(at, load<u32>(DRAWS), WORDS);
    }
  }
}

// @inline
function follow(at: usize, column: usize, records: usize, handBits: usize, choiceShift: u32, turnTable: usize): void {
  const outcome = load<usize>(at, OUTCOMES);
  const turn = load<usize>(at, PATHS + TURN);
  v128.store(column + 2 * at, v128.load(records + ((outcome & handBits) + turn) * RECORD));
  store<usize>(at, outcome >> choiceShift, PATHS);
  store<usize>(at, <usize>load<u8>(turnTable + turn * TURN_SLOTS + (outcome % TURN_SLOTS)), PATHS + TURN);
}

/**
 * Writes a seat's hands and moves the paths on. Meanwhile it does the work of `fillRandom` for the next seat, whose
 * steps wait on each other and so fit in the gaps.
 */
function followOutcomes(seat: usize): void {
  const column = SEATS + seat * COLUMN;
  const records = load<usize>(seat * SEAT, RECORDS);
  const choiceShift = load<u32>(seat * SEAT, CHOICE_SHIFT);
  const handBits: usize = (1 << choiceShift) - TURN_SLOTS;
  const turnTable = turns;
  if (seat + 1 === tableSeats) {
    for (let at: usize = 0; at < PAIRS; at += PAIR) follow(at, column, records, handBits, choiceShift, turnTable);
    return;
  }
  let first = v128.load(0);
  let second = v128.load(16);
  let third = v128.load(32);
  let fourth = v128.load(48);
  for (let at: usize = 0; at < PAIRS; at += 2 * PAIR) {
    v128.store(at, i32x4.add(rotateLeft(i32x4.add(first, fourth), 7), first), WORDS);
    const shifted = i32x4.shl(second, 9);
    third = v128.xor(third, first);
    fourth = v128.xor(fourth, second);
    second = v128.xor(second, third);
    first = v128.xor(first, fourth);
    third = v128.xor(third, shifted);
    fourth = rotateLeft(fourth, 11);
    follow(at, column, records, handBits, choiceShift, turnTable);
    follow(at + PAIR, column, records, handBits, choiceShift, turnTable);
  }
  v128.store(0, first);
  v128.store(16, second);
  v128.store(32, third);
  v128.store(48, fourth);
}

/** Seat by seat, so that the look-ups of a whole batch wait for memory together. */
export function drawWholeTable(): void {
  memory.fill(PATHS, 0, PAIRS);
  fillRandom(WORDS, WORDS + PAIRS);
  for (let seat: usize = 0; seat < tableSeats; seat++) {
    const choices = load<usize>(seat * SEAT, CHOICES);
    const isWeighted = load<bool>(seat * SEAT, IS_WEIGHTED);
    if (!pickOutcomes(choices, isWeighted)) {
      redrawUnfairWords(choices);
      pickOutcomes(choices, isWeighted);
    }
    followOutcomes(seat);
  }
}
