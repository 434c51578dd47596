// Exact equity under any rules: for each board, score every hand once, then go through the ways to seat the players.

import { sum } from '../../cards/combinations.ts';
import { SCORE_TIER_SHIFT, SCORE_TIERS } from '../score-tables.ts';
import { ShowdownKernel } from '../showdown-kernel.ts';
import { handsOf, type Situation } from '../situation.ts';
import { byPlayer, type Totals, winnerSets } from '../totals.ts';
import { boardStarts, forEachBoard } from './boards.ts';
import type { EnumerationPlan } from './enumeration-plan.ts';
import { ExactParts } from './exact-parts.ts';
import { LastRange } from './last-range.ts';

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
