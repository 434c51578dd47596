// The value of a hold, without making any draw. The hands that a hold can become contain the held cards and none of
// the discards. By inclusion and exclusion they are those that contain the hold, less those that also contain one
// discard, plus those that contain two, and so on; and a SubsetTable has each of these totals ready.

import { type Card, RANK_COUNT, rankOf, suitOf } from '../../cards/cards.ts';
import { choose } from '../../cards/combinations.ts';
import type { Classify } from '../../count-classes.ts';
import { evaluate } from '../../evaluate/evaluate.ts';
import { sizeOf } from '../../evaluate/rank-sets.ts';
import { isWild, type Rules } from '../../variants/rules.ts';
import { byPay, type PayRow, rowFinder } from '../pay-rows.ts';
import { forEachDistinctDeal, HAND_SIZE, orderedDeck, sortInto } from './deals.ts';
import { SubsetTable } from './subset-table.ts';

const UNKNOWN = -1;
const WILD_RANK = RANK_COUNT;
const ANY_SUIT = 0b1111;

/**
 * Gives the row of the five cards at these rising places of `deck`. A row depends only on their ranks, with one more
 * rank for a wild card, and on whether one suit fits them all; so each such hand is evaluated once.
 */
function handRowFinder(deck: readonly Card[], rules: Rules, findRow: Classify): (places: Uint8Array) => number {
  const ranks = deck.map((card) => (isWild(card, rules) ? WILD_RANK : rankOf(card)));
  const suits = Uint8Array.from(deck, (card) => (isWild(card, rules) ? ANY_SUIT : 1 << suitOf(card)));
  // The ranks never fall, so with their positions added they rise, and number like any set.
  const terms = new Int32Array(HAND_SIZE * deck.length).map((_, index) => {
    const position = Math.floor(index / deck.length);
    return choose(ranks[index % deck.length]! + position, position + 1);
  });
  const known = new Int8Array(2 * choose(WILD_RANK + HAND_SIZE, HAND_SIZE)).fill(UNKNOWN);
  const deckSize = deck.length;

  function evaluateRow(places: Uint8Array): number {
    const hand = Array.from(places, (place) => deck[place]!);
    const [strength, wilds] = [evaluate(hand, rules), hand.filter((card) => isWild(card, rules)).length];
    return findRow(strength, wilds === 0 ? strength : 0, wilds);
  }

  return (places) => {
    let holding = 0;
    let sharedSuits = ANY_SUIT;
    for (let position = 0; position < HAND_SIZE; position++) {
      holding += terms[position * deckSize + places[position]!]!;
      sharedSuits &= suits[places[position]!]!;
    }
    const key = 2 * holding + (sharedSuits === 0 ? 0 : 1);
    if (known[key] === UNKNOWN) known[key] = evaluateRow(places);
    return known[key]!;
  };
}

/** A hold has one bit for each card that is kept. */
export const HOLDS = 1 << HAND_SIZE;
const KEEP_ALL = HOLDS - 1;
const SIZES = Uint8Array.from({ length: HOLDS }, (_, hold) => sizeOf(hold));
/** Whether the hands that contain these discards are included or excluded. */
const SIGNS = Int8Array.from(SIZES, (size) => (size % 2 === 0 ? 1 : -1));
/** Values within this share of each other differ only by rounding. */
const ROUNDING = 1e-12;

/** Weighs the holds of one deal at a time: call `deal`, and then ask. */
export class DrawSolver {
  readonly deck: readonly Card[];
  /** The deal, as rising indexes into `deck`. The bits of a hold go with these. */
  readonly places = new Uint8Array(HAND_SIZE);
  /** The expected pay of each hold. */
  readonly values = new Float64Array(HOLDS);
  readonly #rules: Rules;
  readonly #pays: number[];
  readonly #rowsByPay: number[];
  readonly #rowOf: (places: Uint8Array) => number;
  readonly #table: SubsetTable;
  /** How many draws each hold has. */
  readonly #draws: Float64Array;
  /** The number in the table of each hold's cards. */
  readonly #sets = new Int32Array(HOLDS);
  #dealtRow = 0;

  constructor(rules: Rules, rows: readonly PayRow[]) {
    this.deck = orderedDeck(rules);
    this.#rules = rules;
    this.#pays = rows.map(({ pays }) => pays);
    this.#rowsByPay = byPay(rows);
    this.#rowOf = handRowFinder(this.deck, rules, rowFinder(rows));
    this.#table = new SubsetTable(this.deck.length, this.#pays, this.#rowOf);
    this.#draws = Float64Array.from(SIZES, (size) => choose(this.deck.length - HAND_SIZE, HAND_SIZE - size));
  }

  /** Takes indexes into `deck`, in any order. */
  deal(dealt: Uint8Array): void {
    const { steps, paid } = this.#table;
    const { values, deck, places } = this;
    sortInto(places, dealt);
    const sets = this.#sets;
    values[0] = paid[0]!;
    for (let hold = 1; hold < KEEP_ALL; hold++) {
      const top = 31 - Math.clz32(hold);
      sets[hold] = sets[hold ^ (1 << top)]! + steps[(SIZES[hold]! - 1) * deck.length + places[top]!]!;
      values[hold] = paid[sets[hold]!]!;
    }
    this.#dealtRow = this.#rowOf(places);
    values[KEEP_ALL] = this.#pays[this.#dealtRow]!;
    // Card by card, the holds that discard it lose the hands that contain it. Two cards a pass halve the loads.
    for (let hold = 0; hold < HOLDS; hold += 4) exclude(values, hold, 1, 2);
    for (let low = 0; low < 4; low++) {
      exclude(values, low, 4, 8);
      exclude(values, low + 16, 4, 8);
    }
    for (let hold = 0; hold < 16; hold++) values[hold]! -= values[hold + 16]!;
    for (let hold = 0; hold < KEEP_ALL; hold++) values[hold]! /= this.#draws[hold]!;
  }

  /** The share of a hold's draws that end in each row. */
  chances(hold: number): number[] {
    return this.#pays.map((_, row) => this.#countDraws(hold, row) / this.#draws[hold]!);
  }

  /** Below 0 when `first` is the better hold. Of equals, that is the one with more cards, then with the better top rows. */
  compare(first: number, second: number): number {
    const lead = this.values[second]! - this.values[first]!;
    if (Math.abs(lead) > ROUNDING * this.values[first]!) return lead;
    if (SIZES[first] !== SIZES[second]) return SIZES[second]! - SIZES[first]!;
    for (const row of this.#rowsByPay) {
      const edge = this.#countDraws(second, row) - this.#countDraws(first, row);
      if (edge !== 0) return edge;
    }
    return 0;
  }

  bestHold(): number {
    const { values } = this;
    let best = 0;
    let most = values[0]!;
    let second = 0;
    for (let hold = 1; hold < HOLDS; hold++) {
      const value = values[hold]!;
      if (value <= second) continue;
      if (value > most) best = hold;
      second = Math.min(value, most);
      most = Math.max(most, value);
    }
    const least = most * (1 - ROUNDING);
    if (second < least) return best;
    for (let hold = KEEP_ALL; hold >= 0; hold--) {
      if (values[hold]! >= least && hold !== best && this.compare(hold, best) < 0) best = hold;
    }
    return best;
  }

  /** Over every deal, played at its best: whole numbers in proportion to the chance of each row. */
  countRows(): number[] {
    const drawsPerDeal = this.#draws.reduce(leastCommonMultiple);
    const { counts, paid } = this.#table;
    const totals = new Float64Array(this.#pays.length);
    // How often the hands that contain each set are included, less how often they are excluded.
    const uses = new Float64Array(paid.length);
    forEachDistinctDeal(this.#rules, (places, likeDeals) => {
      this.deal(places);
      const hold = this.bestHold();
      const weight = likeDeals * (drawsPerDeal / this.#draws[hold]!);
      totals[this.#dealtRow]! += SIGNS[KEEP_ALL ^ hold]! * weight;
      for (let within = hold; within < KEEP_ALL; within = (within + 1) | hold) {
        uses[this.#sets[within]!]! += SIGNS[within ^ hold]! * weight;
      }
    });
    for (let set = 0; set < uses.length; set++) {
      if (uses[set] === 0) continue;
      for (let row = 0; row < totals.length; row++) totals[row]! += uses[set]! * counts[set * totals.length + row]!;
    }
    return [...totals];
  }

  /** How many of a hold's draws end in this row. */
  #countDraws(hold: number, row: number): number {
    const { counts } = this.#table;
    const rows = this.#pays.length;
    let draws = row === this.#dealtRow ? SIGNS[KEEP_ALL ^ hold]! : 0;
    for (let within = hold; within < KEEP_ALL; within = (within + 1) | hold) {
      draws += SIGNS[within ^ hold]! * counts[this.#sets[within]! * rows + row]!;
    }
    return draws;
  }
}

/** Among four holds that differ only in two cards, takes out the hands that contain a discard. */
function exclude(values: Float64Array, neither: number, first: number, second: number): void {
  const both = values[neither + first + second]!;
  const withFirst = values[neither + first]!;
  const onlySecond = values[neither + second]! - both;
  values[neither + first] = withFirst - both;
  values[neither + second] = onlySecond;
  values[neither]! -= withFirst + onlySecond;
}

function leastCommonMultiple(a: number, b: number): number {
  let [divisor, rest] = [a, b];
  while (rest !== 0) [divisor, rest] = [rest, divisor % rest];
  return (a / divisor) * b;
}
