import { InputError } from '../../../core/input/errors.ts';
import type { Card } from '../cards/cards.ts';
import { TIER_COUNT } from '../evaluate/categories.ts';
import { evaluate, FEWEST_CARDS, MOST_CARDS } from '../evaluate/evaluate.ts';
import { tierOf } from '../evaluate/strength.ts';
import { deckCards, type Rules } from '../variants/rules.ts';

export interface DealShape {
  rules: Rules;
  /** Cards in each deal. */
  cards: number;
  /** Whether a deal's cards come in the order of dealing. */
  ordered: boolean;
}

export const MOST_DEALS = 10_000_000;
/** Nine cards in order fit a number exactly. */
export const MOST_KEY_CARDS = 9;

/** Where cards fell, and which followed which. */
export class Placings {
  deals = 0;
  /** By position, then card. */
  readonly positions: Int32Array;
  /** By card, then the card after it. */
  readonly neighbours: Int32Array;
  readonly #deckSize: number;

  constructor(deckSize: number, cards: number) {
    this.#deckSize = deckSize;
    this.positions = new Int32Array(cards * deckSize);
    this.neighbours = new Int32Array(deckSize * deckSize);
  }

  add(deal: Uint8Array): void {
    const [{ positions, neighbours }, deckSize] = [this, this.#deckSize];
    this.deals++;
    positions[deal[0]!]!++;
    for (let position = 1; position < deal.length; position++) {
      positions[position * deckSize + deal[position]!]!++;
      neighbours[deal[position - 1]! * deckSize + deal[position]!]!++;
    }
  }
}

/** All that the tests need of a series of deals, each seen once. A card is its index in the deck. */
export class Tally {
  readonly shape: DealShape;
  readonly deck: readonly Card[];
  readonly placings: Placings;
  /**
   * The same deals, with each card renamed after its position in the deal before. Those of a fair dealer stay fair
   * under any renaming, while one that shuffles the last deck too little shows here and nowhere else.
   */
  readonly moves: Placings;
  /** By lower card, then higher card: the deals that held both. Not kept for whole decks. */
  readonly together: Int32Array;
  /** How many of the first cards are judged as a poker hand; 0 for none. */
  readonly handCards: number;
  readonly tiers = new Int32Array(TIER_COUNT);
  readonly #keys: number[] = [];
  readonly #lastPositions: Uint8Array;
  readonly #renamed: Uint8Array;
  readonly #hand: Uint8Array;

  constructor(shape: DealShape) {
    const { rules, cards, ordered } = shape;
    this.shape = shape;
    this.deck = deckCards(rules);
    const deckSize = this.deck.length;
    if (!ordered && cards === deckSize) throw new InputError('a whole deck without its order leaves nothing to test');
    this.placings = new Placings(deckSize, cards);
    this.moves = new Placings(deckSize, cards);
    this.together = new Int32Array(deckSize * deckSize);
    this.handCards = cards < FEWEST_CARDS || (cards > MOST_CARDS && !ordered) ? 0 : Math.min(cards, MOST_CARDS);
    this.#lastPositions = new Uint8Array(deckSize);
    this.#renamed = new Uint8Array(cards);
    this.#hand = new Uint8Array(this.handCards);
  }

  /** Takes `shape.cards` distinct cards. */
  add(deal: Uint8Array): void {
    this.#addMoves(deal);
    this.placings.add(deal);
    if (deal.length < this.deck.length) this.#addPairs(deal);
    for (let card = 0; card < this.handCards; card++) this.#hand[card] = this.deck[deal[card]!]!;
    if (this.handCards > 0) this.tiers[tierOf(evaluate(this.#hand, this.shape.rules))]!++;
    this.#keys.push(this.#keyOf(deal));
  }

  /** How many deals start as an earlier one does, or without an order, hold the same cards. */
  countRepeats(): number {
    const keys = Float64Array.from(this.#keys).sort();
    return keys.reduce((repeats, key, index) => repeats + Number(key === keys[index - 1]), 0);
  }

  #addMoves(deal: Uint8Array): void {
    const [last, renamed] = [this.#lastPositions, this.#renamed];
    for (let position = 0; position < deal.length; position++) renamed[position] = last[deal[position]!]!;
    if (this.placings.deals > 0) this.moves.add(renamed);
    // The cards that stayed in the deck take the later positions, in the deck's order.
    last.fill(last.length);
    for (let position = 0; position < deal.length; position++) last[deal[position]!] = position;
    for (let card = 0, next = deal.length; next < last.length; card++)
      if (last[card] === last.length) last[card] = next++;
  }

  #addPairs(deal: Uint8Array): void {
    for (let later = 1; later < deal.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) {
        const lower = Math.min(deal[earlier]!, deal[later]!);
        this.together[lower * this.deck.length + Math.max(deal[earlier]!, deal[later]!)]!++;
      }
    }
  }

  #keyOf(deal: Uint8Array): number {
    if (!this.shape.ordered) return deal.reduce((key, card) => key + 2 ** card, 0);
    let key = 0;
    for (let position = 0; position < Math.min(deal.length, MOST_KEY_CARDS); position++) {
      key = key * this.deck.length + deal[position]!;
    }
    return key;
  }
}
