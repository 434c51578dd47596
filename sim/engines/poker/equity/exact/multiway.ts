// Exact equity of three or more ranges, by the passes of card-types.ts. Deals whose hands have the same types form a
// class too, and each class of deals meets each class of boards once. Where a flush changes a showdown, its pass takes
// back what the first pass counted, and counts the true result.

import { RANK_COUNT } from '../../cards/cards.ts';
import { choose, sum } from '../../cards/combinations.ts';
import { sizeOf } from '../../evaluate/rank-sets.ts';
import { rankStrength, suitStrength, tierOf } from '../../evaluate/strength.ts';
import { SCORE_TIERS } from '../score-tables.ts';
import { countHandsOf, type Hand, handsOf, type Situation } from '../situation.ts';
import { byPlayer, type Totals, type Work, winnerSets } from '../totals.ts';
import { forEachBoardClass, keyOf, NO_SUIT, passesOf, supplyOf, typesOfKey } from './card-types.ts';

const FLUSH_CARDS = 5;
const MOST_DEALS = 1e10;
const MOST_DEAL_CLASSES = 500_000;
const STEPS_PER_SLICE = 5e7;
const STEPS_PER_SEAT = 3;
// The classes of boards that a class of deals meets: in the first pass, and on average in the others.
const [RANK_BOARDS, FLUSH_BOARDS] = [6175, 20_000];

/** Undefined where the deals are too many to list, or their classes to keep. */
export function multiwayWork(situation: Situation): Work | undefined {
  const deals = productOf(situation.players.map((player) => countHandsOf(player, situation)));
  if (deals > MOST_DEALS) return undefined;
  const ranges = situation.players.map((player) => handsOf(player, situation));
  const passes = passesOf(situation).map((suits) => {
    const classes = productOf(ranges.map((hands) => keysOf(hands, suits).length));
    const listing = suits.length * deals;
    const meeting = classes * ranges.length * STEPS_PER_SEAT * (suits[0] === NO_SUIT ? RANK_BOARDS : FLUSH_BOARDS);
    // Each worker lists the deals for itself, so there is no use in slices that are shorter than that.
    const shares = Math.ceil(meeting / Math.max(STEPS_PER_SLICE, listing));
    return { suits, shares, classes, steps: listing + meeting };
  });
  if (passes.some(({ classes }) => classes > MOST_DEAL_CLASSES)) return undefined;

  function start(): (slice: number) => Totals {
    const slices = passes.flatMap((pass) => Array.from({ length: pass.shares }, (_, share) => ({ ...pass, share })));
    let pass: Pass | undefined;
    return (slice) => {
      const { suits, share, shares } = slices[slice]!;
      if (pass?.suits !== suits) pass = new Pass(situation, ranges, suits);
      return pass.count(share, shares);
    };
  }
  return { slices: sum(passes.map(({ shares }) => shares)), steps: sum(passes.map(({ steps }) => steps)), start };
}

function productOf(counts: number[]): number {
  return counts.reduce((product, count) => product * count, 1);
}

function keysOf(hands: Hand[], suits: number[]): number[] {
  return [...new Set(suits.flatMap((suit) => hands.map((hand) => keyOf(hand, suit))))];
}

/** For each class of deals that can occur, its weight and the index in `keys` of each seat's hand. */
function listDeals(ranges: Hand[][], keys: number[][], suits: number[]): { hands: number[]; weight: number }[] {
  // A class is numbered with a digit for each seat.
  const strides = [...keys, []].map((_, seat) => productOf(keys.slice(0, seat).map(({ length }) => length)));
  const weights = new Float64Array(strides.at(-1)!);
  for (const suit of suits) {
    const digits = ranges.map((hands, seat) => hands.map((hand) => keys[seat]!.indexOf(keyOf(hand, suit))));
    function seatFrom(seat: number, minors: number, majors: number, weight: number, number: number): void {
      const hands = ranges[seat]!;
      for (let index = 0; index < hands.length; index++) {
        const hand = hands[index]!;
        if (((hand.minors & minors) | (hand.majors & majors)) !== 0) continue;
        const next = number + digits[seat]![index]! * strides[seat]!;
        if (seat === ranges.length - 1) weights[next]! += weight * hand.weight;
        else seatFrom(seat + 1, minors | hand.minors, majors | hand.majors, weight * hand.weight, next);
      }
    }
    seatFrom(0, 0, 0, 1, 0);
  }
  const handsIn = (number: number) => keys.map(({ length }, seat) => Math.floor(number / strides[seat]!) % length);
  return [...weights].flatMap((weight, number) => (weight > 0 ? { hands: handsIn(number), weight } : []));
}

class Pass {
  readonly suits: number[];
  readonly #situation: Situation;
  readonly #supply: number[];
  /** Each type of hand of each seat. */
  readonly #hands: { seat: number; ranks: number[]; suitedRanks: number }[];
  // For each class of deals: its weight, an index into the hands for each seat, and for each group of a board the ways
  // to take that from the cards left.
  readonly #weights: Float64Array;
  readonly #held: Uint16Array;
  readonly #ways: Uint8Array[] = [];
  /** By the suited cards on the board, how many of the deals count. Those with the most suited hand come first. */
  readonly #reach: number[];
  // For each hand on the present board: its strength without flushes and with them, and the weight of its showdowns.
  readonly #plain: Int32Array;
  readonly #full: Int32Array;
  readonly #showdowns: Float64Array;

  constructor(situation: Situation, ranges: Hand[][], suits: number[]) {
    const keys = ranges.map((hands) => keysOf(hands, suits));
    const types = keys.flat().map(typesOfKey);
    const firstHands = keys.map((_, seat) => keys.slice(0, seat).flat().length);
    this.suits = suits;
    this.#situation = situation;
    this.#supply = supplyOf(situation, suits[0]!);
    this.#hands = types.map((pair, hand) => ({
      seat: firstHands.findLastIndex((first) => first <= hand),
      ranks: pair.map((type) => type % RANK_COUNT),
      suitedRanks: sum(pair.map((type) => (1 << type) >> RANK_COUNT)),
    }));

    const deals = listDeals(ranges, keys, suits)
      .map(({ hands, weight }) => {
        const held = hands.map((hand, seat) => firstHands[seat]! + hand);
        return { held, weight, suited: Math.max(...held.map((hand) => sizeOf(this.#hands[hand]!.suitedRanks))) };
      })
      .sort((a, b) => b.suited - a.suited);
    this.#weights = Float64Array.from(deals, ({ weight }) => weight);
    this.#held = Uint16Array.from(deals.flatMap(({ held }) => held));
    this.#reach = Array.from({ length: FLUSH_CARDS + 1 }, (_, onBoard) =>
      suits[0] === NO_SUIT ? deals.length : deals.filter(({ suited }) => suited + onBoard >= FLUSH_CARDS).length,
    );
    this.#supply.forEach((cards, type) => {
      const uses = types.map((pair) => pair.filter((other) => other === type).length);
      const left = Uint8Array.from(deals, ({ held }) => held.reduce((rest, hand) => rest - uses[hand]!, cards));
      for (let copies = 0; copies <= cards; copies++) {
        this.#ways[8 * type + copies] = left.map((count) => choose(count, copies));
      }
    });
    this.#plain = new Int32Array(types.length);
    this.#full = new Int32Array(types.length);
    this.#showdowns = new Float64Array(types.length);
  }

  /** The totals on one share of the classes of boards. */
  count(share: number, shares: number): Totals {
    const seats = [...this.#situation.players.keys()];
    const winners = new Float64Array(winnerSets(this.#situation));
    const tiers = new Float64Array(seats.length * SCORE_TIERS);
    const withSuit = this.suits[0] !== NO_SUIT;
    let visited = 0;
    forEachBoardClass(this.#supply, withSuit, (groups, suitedRanks) => {
      const deals = this.#reach[sizeOf(suitedRanks)]!;
      if (visited++ % shares !== share || deals === 0) return;
      this.#score(groups, suitedRanks);
      this.#meet(groups, deals, withSuit, winners);
      this.#takeTiers(withSuit, tiers);
    });
    return byPlayer(winners, tiers, seats);
  }

  #score(groups: number[], boardSuited: number): void {
    const { lowestRank } = this.#situation.rules;
    // The ranks that the board has at least once, twice, three and four times.
    let [once, twice, thrice, four] = [0, 0, 0, 0];
    for (const group of groups) {
      const rank = 1 << ((group >> 3) % RANK_COUNT);
      for (let copy = 0; copy < (group & 7); copy++) {
        four |= thrice & rank;
        thrice |= twice & rank;
        twice |= once & rank;
        once |= rank;
      }
    }
    for (let hand = 0; hand < this.#hands.length; hand++) {
      const { ranks, suitedRanks } = this.#hands[hand]!;
      const either = (1 << ranks[0]!) | (1 << ranks[1]!);
      const both = (1 << ranks[0]!) & (1 << ranks[1]!);
      this.#plain[hand] = rankStrength(
        once | either,
        twice | (once & either) | both,
        thrice | (twice & either) | (once & both),
        four | (thrice & either) | (twice & both),
        0,
        lowestRank,
      );
      this.#full[hand] = Math.max(this.#plain[hand]!, suitStrength(boardSuited | suitedRanks, 0, lowestRank));
    }
  }

  #meet(groups: number[], deals: number, withSuit: boolean, winners: Float64Array): void {
    const [a, b, c, d, e] = groups.map((group) => this.#ways[group]!);
    const [held, weights, showdowns] = [this.#held, this.#weights, this.#showdowns];
    const seats = this.#situation.players.length;
    for (let deal = 0, from = 0; deal < deals; deal++, from += seats) {
      const boards = a![deal]! * b![deal]! * c![deal]! * d![deal]! * e![deal]!;
      if (boards === 0) continue;
      const weight = boards * weights[deal]!;
      for (let at = from; at < from + seats; at++) showdowns[held[at]!]! += weight;
      const winning = winnersOf(this.#full, held, from, seats);
      const counted = withSuit ? winnersOf(this.#plain, held, from, seats) : 0;
      if (winning === counted) continue;
      winners[winning]! += weight;
      if (withSuit) winners[counted]! -= weight;
    }
  }

  #takeTiers(withSuit: boolean, tiers: Float64Array): void {
    for (let hand = 0; hand < this.#hands.length; hand++) {
      if (withSuit && this.#full[hand] === this.#plain[hand]) continue;
      const first = this.#hands[hand]!.seat * SCORE_TIERS;
      tiers[first + tierOf(this.#full[hand]!)]! += this.#showdowns[hand]!;
      if (withSuit) tiers[first + tierOf(this.#plain[hand]!)]! -= this.#showdowns[hand]!;
    }
    this.#showdowns.fill(0);
  }
}

/** A bit for each seat that has the greatest strength. */
function winnersOf(strengths: Int32Array, held: Uint16Array, from: number, seats: number): number {
  let best = 0;
  let winners = 0;
  for (let seat = 0; seat < seats; seat++) {
    const strength = strengths[held[from + seat]!]!;
    if (strength > best) winners = 0;
    if (strength >= best) {
      winners |= 1 << seat;
      best = strength;
    }
  }
  return winners;
}
