// Exact equity under any rules: for each board, score every hand once, then go through the ways to seat the players.

import { type Card, isJoker, rankOf, suitOf } from '../../cards/cards.ts';
import { sum } from '../../cards/combinations.ts';
import { credit, PART_FIELDS, partsOf } from '../breakdown.ts';
import { cardSet } from '../card-set.ts';
import { SCORE_TIER_SHIFT, SCORE_TIERS } from '../score-tables.ts';
import { ShowdownKernel } from '../showdown-kernel.ts';
import { handsOf, type Situation } from '../situation.ts';
import { byPlayer, SPLIT_SHARES, splitOf, type Totals, winnerSets } from '../totals.ts';
import { boardStarts, forEachBoard } from './boards.ts';
import type { EnumerationPlan } from './enumeration-plan.ts';
import { LastRange } from './last-range.ts';

/** Keeps a breakdown during an enumeration. */
class ExactParts {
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

export function enumerator(situation: Situation, plan: EnumerationPlan): (slice: number) => Totals {
  const ranges = plan.seated.map((player) => handsOf(situation.players[player]!, situation));
  const hands = ranges.flat();
  const firstHands = [...ranges, []].map((_, seat) => sum(ranges.slice(0, seat).map((range) => range.length)));
  const seats = ranges.length;
  const lastSeat = seats - 1;
  const pots = situation.variant.pots.length;
  const starts = boardStarts(situation);

  const kernel = new ShowdownKernel(situation);
  const records = kernel.putRecords(hands);
  const scoresAddress = kernel.allocate(2 * pots * hands.length);
  const scores = kernel.halfWords(scoresAddress, hands.length);
  const lowScores = pots > 1 ? kernel.halfWords(scoresAddress + 2 * hands.length, hands.length) : undefined;
  const lastRange = plan.sumsLastRange ? new LastRange(ranges[lastSeat]!, scores) : undefined;
  const parts = situation.by && new ExactParts(situation, plan);

  const winners = new Float64Array(winnerSets(situation));
  const seatTiers = pots * SCORE_TIERS;
  const tiers = new Float64Array(seats * seatTiers);
  const lastTiers = tiers.subarray(lastSeat * seatTiers);
  const held = new Uint8Array(2 * lastSeat);
  // Before each seat: the best low so far, and who has it.
  const bestLows = new Uint16Array(seats + 1);
  const lowLeaders = new Int32Array(seats + 1);
  let handShare = 0;

  /** Seats this player and the later ones in every way, and returns the weight of all those deals. */
  function seatFrom(
    seat: number,
    minors: number,
    majors: number,
    weight: number,
    best: number,
    leaders: number,
  ): number {
    if (seat === lastSeat && lastRange) return weighLastSeat(lastRange, weight, best, leaders);
    const shared = seat === lastSeat - 1;
    const step = shared ? plan.handShares : 1;
    let total = 0;
    for (let index = firstHands[seat]! + (shared ? handShare : 0); index < firstHands[seat + 1]!; index += step) {
      const hand = hands[index]!;
      const score = scores[index]!;
      if (score === 0 || ((hand.minors & minors) | (hand.majors & majors)) !== 0) continue;
      const ahead = leadersAfter(seat, score, best, leaders);
      if (lowScores) seatLow(seat, lowScores[index]!);
      if (parts) parts.held[seat] = index - firstHands[seat]!;
      let deals = weight * hand.weight;
      if (seat === lastSeat) {
        addDeals(lowScores ? ahead | (lowLeaders[seats]! << seats) : ahead, deals);
      } else {
        held[2 * seat] = hand.cards[0]!;
        held[2 * seat + 1] = hand.cards[1]!;
        deals = seatFrom(seat + 1, minors | hand.minors, majors | hand.majors, deals, Math.max(best, score), ahead);
      }
      tiers[seat * seatTiers + (score >> SCORE_TIER_SHIFT)]! += deals;
      if (lowScores) tiers[seat * seatTiers + SCORE_TIERS + (lowScores[index]! >> SCORE_TIER_SHIFT)]! += deals;
      total += deals;
    }
    return total;
  }

  function seatLow(seat: number, low: number): void {
    lowLeaders[seat + 1] = low === 0 ? lowLeaders[seat]! : leadersAfter(seat, low, bestLows[seat]!, lowLeaders[seat]!);
    bestLows[seat + 1] = Math.max(bestLows[seat]!, low);
  }

  function addDeals(winning: number, weight: number): void {
    winners[winning]! += weight;
    if (parts) parts.addDeals(winning, weight);
  }

  function weighLastSeat(range: LastRange, weight: number, best: number, leaders: number): number {
    range.weigh(held, best, weight);
    const losing = range.weighed[0]!;
    const tying = range.weighed[1]!;
    const all = range.weighed[2]!;
    addDeals(leaders, weight * losing);
    addDeals(leaders | (1 << lastSeat), weight * tying);
    addDeals(1 << lastSeat, weight * (all - losing - tying));
    return weight * all;
  }

  function playBoard(minors: number, majors: number, copies: number): void {
    kernel.wasm.scoreHands(minors, majors, records, hands.length, scoresAddress);
    lastRange?.startBoard();
    seatFrom(0, 0, 0, copies, 0, 0);
    lastRange?.finishBoard(lastTiers);
    if (parts) parts.finishBoard(minors, majors);
  }

  return (slice) => {
    winners.fill(0);
    tiers.fill(0);
    handShare = slice % plan.handShares;
    for (let start = Math.floor(slice / plan.handShares); start < starts.length; start += plan.boardShares) {
      forEachBoard(situation, plan.suitClasses, starts[start]!, playBoard);
    }
    return byPlayer(winners, tiers, plan.seated, parts?.take());
  };
}

function leadersAfter(seat: number, score: number, best: number, leaders: number): number {
  return (score > best ? 0 : leaders) | (score < best ? 0 : 1 << seat);
}
