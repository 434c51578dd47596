// Weighs the last player's hands against the others' best without visiting them. For each board it sums the range's
// weight up through the scores, in all and for each card. The hands that the other players' cards rule out are then
// the sums for those cards, less the hands made of two of them, which were taken off twice.
import { CARD_COUNT, type Card } from '../../cards/cards.ts';
import { TIER_COUNT } from '../../evaluate/categories.ts';
import { SCORE_TIER_SHIFT } from '../score-tables.ts';
import type { Hand } from '../situation.ts';

const ANY_CARD = CARD_COUNT;
const COLUMNS = CARD_COUNT + 1;
const SCORE_COUNT = TIER_COUNT << SCORE_TIER_SHIFT;

/** For hands of two cards. */
export class LastRange {
  /** The results of `weigh`: the weight of the possible hands that lose, that tie, and in all. */
  readonly weighed = new Float64Array(3);

  readonly #hands: Hand[];
  readonly #allScores: Uint16Array;
  readonly #scores: Uint16Array;
  readonly #handOfPair = new Int16Array(CARD_COUNT * CARD_COUNT).fill(-1);
  /** The place of each score on this board among the distinct ones, from 1. */
  readonly #levels = new Uint16Array(SCORE_COUNT);
  readonly #distinct: Uint16Array;
  #levelCount = 0;
  /** Row `level` holds the weight at or below that level. */
  readonly #sums: Float64Array;
  // The weight of the other players' deals so far: in all and for each card they hold, and for each hand of two such.
  readonly #dealsByCard = new Float64Array(COLUMNS);
  readonly #dealsByHand: Float64Array;

  /** `allScores` has every player's hands, with these last. */
  constructor(hands: Hand[], allScores: Uint16Array) {
    this.#hands = hands;
    this.#allScores = allScores;
    this.#scores = allScores.subarray(-hands.length);
    this.#distinct = new Uint16Array(allScores.length);
    this.#sums = new Float64Array((allScores.length + 1) * COLUMNS);
    this.#dealsByHand = new Float64Array(hands.length);
    hands.forEach(({ cards: [first, second] }, index) => {
      this.#handOfPair[first! * CARD_COUNT + second!] = index;
      this.#handOfPair[second! * CARD_COUNT + first!] = index;
    });
  }

  /** Call once the hands are scored. */
  startBoard(): void {
    this.#rankScores();
    const sums = this.#sums;
    const end = (this.#levelCount + 1) * COLUMNS;
    sums.fill(0, 0, end);
    for (let index = 0; index < this.#hands.length; index++) {
      if (this.#scores[index] === 0) continue;
      const { cards, weight } = this.#hands[index]!;
      const row = this.#levels[this.#scores[index]!]! * COLUMNS;
      sums[row + cards[0]!]! += weight;
      sums[row + cards[1]!]! += weight;
      sums[row + ANY_CARD]! += weight;
    }
    for (let at = COLUMNS; at < end; at++) sums[at]! += sums[at - COLUMNS]!;
  }

  #rankScores(): void {
    const [levels, distinct, scores] = [this.#levels, this.#distinct, this.#allScores];
    for (let level = 0; level < this.#levelCount; level++) levels[distinct[level]!] = 0;
    let count = 0;
    for (let index = 0; index < scores.length; index++) {
      if (levels[scores[index]!] !== 0) continue;
      levels[scores[index]!] = 1;
      distinct[count++] = scores[index]!;
    }
    distinct.subarray(0, count).sort();
    for (let level = 0; level < count; level++) levels[distinct[level]!] = level + 1;
    this.#levelCount = count;
  }

  /** Against one deal of the other players, who hold the cards `held` and whose best score is `best`. */
  weigh(held: Uint8Array, best: number, dealWeight: number): void {
    const sums = this.#sums;
    const row = this.#levels[best]! * COLUMNS;
    const topRow = this.#levelCount * COLUMNS;
    let below = sums[row - COLUMNS + ANY_CARD]!;
    let upTo = sums[row + ANY_CARD]!;
    let all = sums[topRow + ANY_CARD]!;
    this.#dealsByCard[ANY_CARD]! += dealWeight;
    for (let index = 0; index < held.length; index++) {
      const card: Card = held[index]!;
      below -= sums[row - COLUMNS + card]!;
      upTo -= sums[row + card]!;
      all -= sums[topRow + card]!;
      this.#dealsByCard[card]! += dealWeight;
      for (let earlier = 0; earlier < index; earlier++) {
        const hand = this.#handOfPair[card * CARD_COUNT + held[earlier]!]!;
        if (hand < 0) continue;
        const { weight } = this.#hands[hand]!;
        if (this.#scores[hand]! < best) below += weight;
        if (this.#scores[hand]! <= best) upTo += weight;
        all += weight;
        this.#dealsByHand[hand]! += dealWeight;
      }
    }
    this.weighed[0] = below;
    this.weighed[1] = upTo - below;
    this.weighed[2] = all;
  }

  /** Adds to each tier the weight with which this range reached it, by the same reasoning from the other side. */
  finishBoard(tiers: Float64Array): void {
    const deals = this.#dealsByCard;
    for (let index = 0; index < this.#hands.length; index++) {
      if (this.#scores[index] === 0) continue;
      const { cards, weight } = this.#hands[index]!;
      const fitting = deals[ANY_CARD]! - deals[cards[0]!]! - deals[cards[1]!]! + this.#dealsByHand[index]!;
      tiers[this.#scores[index]! >> SCORE_TIER_SHIFT]! += weight * fitting;
    }
    deals.fill(0);
    this.#dealsByHand.fill(0);
  }
}
