import { InputError } from '../../../core/input/errors.ts';
import type { Random } from '../../../core/random/random.ts';
import { CARD_COUNT, type Card, formatCard } from '../cards/cards.ts';
import { sum } from '../cards/combinations.ts';
import { type Classify, countClasses } from '../count-classes.ts';
import { evaluate, FEWEST_CARDS } from '../evaluate/evaluate.ts';
import { deckCards, isWild, type Rules } from '../variants/rules.ts';
import { HAND_SIZE } from './draw/deals.ts';
import { DrawSolver, HOLDS } from './draw/draw-solver.ts';
import { type PayRow, rowFinder } from './pay-rows.ts';
import { type CheckedTable, checkTable, type PaytableOptions } from './table-options.ts';

export interface PaytableOdds {
  /** The mean and the variance of what a bet of 1 brings back. */
  return: number;
  variance: number;
  /** The sum of all `combinations`. */
  total: number;
  rows: (PayRow & { combinations: number; probability: number })[];
}

export interface Hold {
  /** The cards that are kept, in the order of the hand. */
  cards: Card[];
  return: number;
  variance: number;
  /** Of each row. */
  probabilities: number[];
}

/** A checked paytable. The tables behind a draw are built when they are first needed. */
export class Paytable {
  readonly name: string | undefined;
  readonly rules: Rules;
  /** Cards in a hand. */
  readonly cards: number;
  readonly draw: boolean;
  /** As they were given, and last `nothing`. */
  readonly rows: readonly PayRow[];
  readonly deck: readonly Card[];
  readonly #findRow: Classify;
  /** Each card's place in the solver's deck. */
  readonly #placeOf = new Uint8Array(CARD_COUNT);
  readonly #places = new Uint8Array(HAND_SIZE);
  #builtSolver: DrawSolver | undefined;

  constructor({ name, rules, cards, draw, rows }: CheckedTable) {
    this.name = name;
    this.rules = rules;
    this.cards = cards;
    this.draw = draw;
    this.rows = rows;
    this.deck = deckCards(rules);
    this.#findRow = rowFinder(rows);
  }

  /** The row that pays a finished hand. */
  rowOf(hand: readonly Card[]): PayRow {
    const { rules } = this;
    const strength = this.#checkedStrength(hand);
    if (!hand.some((card) => isWild(card, rules))) return this.rows[this.#findRow(strength, strength, 0)]!;
    const naturals = hand.filter((card) => !isWild(card, rules));
    const naturalStrength = naturals.length < FEWEST_CARDS ? 0 : evaluate(naturals, rules);
    return this.rows[this.#findRow(strength, naturalStrength, hand.length - naturals.length)]!;
  }

  /** The cards to keep. */
  bestHold(hand: readonly Card[]): Card[] {
    return this.#kept(hand, this.#dealt(hand).bestHold());
  }

  /** All 32, the best first. */
  holds(hand: readonly Card[]): Hold[] {
    const solver = this.#dealt(hand);
    const ranked = [...Array(HOLDS).keys()].sort((first, second) => solver.compare(first, second));
    return ranked.map((hold) => {
      const probabilities = solver.chances(hold);
      return { cards: this.#kept(hand, hold), ...this.#moments(probabilities), probabilities };
    });
  }

  /** Deals a hand from a fresh deck, draws if the table has a draw, and gives the row that pays. */
  play(random: Random, chooseHold?: (hand: Card[]) => readonly Card[]): PayRow {
    const dealt: Card[] = [];
    // Every replacement is dealt, used or not, so that two strategies or tables see the same cards from one stream.
    while (dealt.length < (this.draw ? 2 * HAND_SIZE : this.cards)) {
      const card = this.deck[random.int(0, this.deck.length - 1)]!;
      if (!dealt.includes(card)) dealt.push(card);
    }
    if (!this.draw) return this.rowOf(dealt);
    const hand = dealt.slice(0, HAND_SIZE);
    const kept = chooseHold ? chooseHold(hand.slice()) : this.bestHold(hand);
    if (chooseHold && !(Array.isArray(kept) && kept.every((card) => hand.includes(card)))) {
      throw new InputError('a hold must be a list of cards from the hand');
    }
    return this.rowOf(hand.map((card, index) => (kept.includes(card) ? card : dealt[HAND_SIZE + index]!)));
  }

  /** Exact, and with a draw, under the best play. */
  odds(): PaytableOdds {
    const counts = this.draw
      ? this.#solver().countRows()
      : [...countClasses(this.cards, this.rules, this.rows.length, this.#findRow)];
    const total = sum(counts);
    const rows = this.rows.map((row, index) => ({
      ...row,
      combinations: counts[index]!,
      probability: counts[index]! / total,
    }));
    return { ...this.#moments(rows.map(({ probability }) => probability)), total, rows };
  }

  #moments(probabilities: number[]): { return: number; variance: number } {
    const mean = sum(this.rows.map(({ pays }, row) => pays * probabilities[row]!));
    const variance = sum(this.rows.map(({ pays }, row) => (pays - mean) * (pays - mean) * probabilities[row]!));
    return { return: mean, variance };
  }

  #checkedStrength(hand: readonly Card[]): number {
    if (hand.length !== this.cards) throw new InputError(`a hand has ${this.cards} cards, not ${hand.length}`);
    const [first, last] = [this.deck[0]!, this.deck[this.deck.length - 1]!];
    const absent = hand.find((card) => card < first || card > last);
    if (absent !== undefined) throw new InputError(`${formatCard(absent)} is not in the paytable's deck`);
    return evaluate(hand, this.rules);
  }

  #solver(): DrawSolver {
    if (!this.#builtSolver) {
      this.#builtSolver = new DrawSolver(this.rules, this.rows);
      for (const [place, card] of this.#builtSolver.deck.entries()) this.#placeOf[card] = place;
    }
    return this.#builtSolver;
  }

  #dealt(hand: readonly Card[]): DrawSolver {
    if (!this.draw) throw new InputError('this paytable has no draw, so there is nothing to hold');
    this.#checkedStrength(hand);
    const solver = this.#solver();
    for (let index = 0; index < HAND_SIZE; index++) this.#places[index] = this.#placeOf[hand[index]!]!;
    solver.deal(this.#places);
    return solver;
  }

  #kept(hand: readonly Card[], hold: number): Card[] {
    const { places, deck } = this.#solver();
    const kept: Card[] = [];
    for (const card of hand) {
      let bit = 0;
      while (deck[places[bit]!] !== card) bit++;
      if ((hold >> bit) & 1) kept.push(card);
    }
    return kept;
  }
}

/** @throws InputError for an unknown key or hand, or a value out of range. */
export function definePaytable(options: PaytableOptions): Paytable {
  return new Paytable(checkTable(options));
}

/** Reads the YAML or JSON of a paytable file. An error starts with `path` and the line. */
export async function parsePaytable(text: string, path = 'paytable'): Promise<Paytable> {
  if (typeof text !== 'string') throw new InputError('parsePaytable takes the text of a file');
  // The YAML library is slow to load, and other users of `shufflekit/poker` do without it.
  return new Paytable((await import('./paytable-text.ts')).checkTableText(text, path));
}
