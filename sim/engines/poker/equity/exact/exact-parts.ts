import { type Card, isJoker, rankOf, suitOf } from '../../cards/cards.ts';
import { sum } from '../../cards/combinations.ts';
import { credit, PART_FIELDS, partsOf } from '../breakdown.ts';
import { cardSet } from '../card-set.ts';
import type { Situation } from '../situation.ts';
import { SPLIT_SHARES, splitOf } from '../totals.ts';
import type { EnumerationPlan } from './enumeration-plan.ts';

/** Keeps a breakdown during an enumeration. */
export class ExactParts {
  /** The index of the hand that each seat now holds, within its range. */
  readonly held: Int32Array;
  readonly #live: ReturnType<typeof cardSet>[];
  readonly #byCard: boolean;
  /** For each seat: the totals of its parts, and for each part the first that is like it but for alike suits. */
  readonly #parts: Float64Array[];
  readonly #twins: number[][];
  /** By card, each seat's totals on the present board, as one part. */
  readonly #onBoard: Float64Array[];

  constructor(situation: Situation, { seated, suitClasses }: EnumerationPlan) {
    const cards = seated.map((player) => partsOf(situation.players[player]!, situation));
    this.held = new Int32Array(seated.length);
    this.#live = situation.live.map((card) => cardSet([card]));
    this.#byCard = situation.by === 'card';
    this.#parts = cards.map(({ length }) => new Float64Array(PART_FIELDS * length));
    this.#twins = cards.map((parts) => firstTwins(parts, suitClasses));
    this.#onBoard = seated.map(() => new Float64Array(PART_FIELDS));
  }

  addDeals(winners: number, weight: number): void {
    const seats = this.held.length;
    for (let seat = 0; seat < seats; seat++) {
      const pots = weight * SPLIT_SHARES[splitOf(winners, seat, seats)]!;
      if (this.#byCard) credit(this.#onBoard[seat]!, 0, weight, pots);
      else if (this.#parts[seat]!.length > 0) credit(this.#parts[seat]!, this.held[seat]!, weight, pots);
    }
  }

  /** Any of the cards that came could have been the first of them. */
  finishBoard(minors: number, majors: number): void {
    if (!this.#byCard) return;
    this.#live.forEach((card, part) => {
      if (((card.minors & minors) | (card.majors & majors)) === 0) return;
      for (const [seat, own] of this.#onBoard.entries()) credit(this.#parts[seat]!, part, own[0]!, own[1]!);
    });
    for (const own of this.#onBoard) own.fill(0);
  }

  /**
   * Hands over each seat's totals, and starts afresh. One board stood for all that differ from it by alike suits, so
   * what it gave to a part is shared among the parts that differ likewise.
   */
  take(): Float64Array[] {
    return this.#parts.map((parts, seat) => {
      const twins = this.#twins[seat]!;
      const [pooled, shared] = [new Float64Array(parts.length), new Float64Array(parts.length)];
      const sizes = new Int32Array(twins.length);
      twins.forEach((first, part) => {
        credit(pooled, first, parts[PART_FIELDS * part]!, parts[PART_FIELDS * part + 1]!);
        sizes[first]!++;
      });
      twins.forEach((first, part) => {
        credit(
          shared,
          part,
          pooled[PART_FIELDS * first]! / sizes[first]!,
          pooled[PART_FIELDS * first + 1]! / sizes[first]!,
        );
      });
      parts.fill(0);
      return shared;
    });
  }
}

function firstTwins(parts: Card[][], suitClasses: number[][]): number[] {
  const firsts = new Map<string, number>();
  return parts.map((cards, part) => {
    const ranksIn = (suit: number) =>
      sum(cards.map((card) => (!isJoker(card) && suitOf(card) === suit ? 1 << rankOf(card) : 0)));
    const key = [cards.filter(isJoker), ...suitClasses.map((suits) => suits.map(ranksIn).sort())].join(' ');
    if (!firsts.has(key)) firsts.set(key, part);
    return firsts.get(key)!;
  });
}
