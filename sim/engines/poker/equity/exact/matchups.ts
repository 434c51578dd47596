// Exact equity of two ranges by the passes of card-types.ts, at a cost that does not depend on how the ranges use
// suits or weights. Where a flush lifts a hand's score, the hand gains the opponents whose final scores it passes, and
// blocks the wins that the first pass gave to those whose rank scores it reaches.

import { choose, sum } from '../../cards/combinations.ts';
import { TIER_COUNT } from '../../evaluate/categories.ts';
import { BOARD_CARDS } from '../../variants/games.ts';
import { credit, PART_FIELDS } from '../breakdown.ts';
import { overlap } from '../card-set.ts';
import { SCORE_TIERS } from '../score-tables.ts';
import { ShowdownKernel } from '../showdown-kernel.ts';
import { type Hand, handsOf, type Situation } from '../situation.ts';
import { byPlayer, type Totals, winnerSets } from '../totals.ts';
import { forEachBoardClass, keyOf, NO_SUIT, passesOf, supplyOf, TYPE_COUNT, typesOfKey } from './card-types.ts';

/** Breaks one pass of matchups.ts down by hand. The pots of a hand are half of its boards and half of its lead. */
class MatchupLeads {
  readonly #matchups: Matchups;
  /** For each type of hand, then each other: the boards on which the first gains a win or blocks one of the second. */
  readonly #swings: Float64Array;

  constructor(matchups: Matchups) {
    this.#matchups = matchups;
    this.#swings = new Float64Array(matchups.hands.length ** 2);
  }

  addRow(hand: number, boards: Int16Array): void {
    const { hands, opponents } = this.#matchups;
    const { from, to } = opponents[hand]!;
    for (let other = from; other < to; other++) this.#swings[hand * hands.length + other]! += boards[other]!;
  }

  /** The parts of both players. `boards` is how many each deal has, or 0 in a pass that only corrects the first. */
  parts(first: Hand[], second: Hand[], suits: number[], boards: number): Float64Array[] {
    const { hands, placeOf } = this.#matchups;
    const [ofFirst, ofSecond] = [first, second].map(({ length }) => new Float64Array(PART_FIELDS * length));
    for (const suit of suits) {
      const columns = second.map((hand) => placeOf(hand, suit));
      first.forEach((hand, index) => {
        const row = placeOf(hand, suit);
        second.forEach((other, otherIndex) => {
          if (overlap(hand, other)) return;
          const [column, weight] = [columns[otherIndex]!, hand.weight * other.weight];
          const lead = this.#swings[row * hands.length + column]! - this.#swings[column * hands.length + row]!;
          credit(ofFirst!, index, weight * boards, (weight * (boards + lead)) / 2);
          credit(ofSecond!, otherIndex, weight * boards, (weight * (boards - lead)) / 2);
        });
      });
    }
    return [ofFirst!, ofSecond!];
  }
}

/** Two ranges as one pass of matchups.ts sees them. */
interface Matchups {
  /** Pairs of card types: those that only the first player holds, then those of both, then those of the second. */
  hands: number[][];
  /** For each hand, the span of the hands that it can meet. */
  opponents: { from: number; to: number }[];
  /** For each hand of the first player, then each of the second: the weight of the deals in which they meet. */
  weights: Float64Array;
  /** The index of a hand's type, with this suit as the flush suit. */
  placeOf(hand: Hand, suit: number): number;
}

/** Adds up the matchups with each of `suits` as the flush suit. */
function weighMatchups(first: Hand[], second: Hand[], suits: number[]): Matchups {
  const keysOf = (hands: Hand[]) => new Set(suits.flatMap((suit) => hands.map((hand) => keyOf(hand, suit))));
  const [ofFirst, ofSecond] = [keysOf(first), keysOf(second)];
  const sideOf = (key: number) => Number(ofSecond.has(key)) - Number(ofFirst.has(key));
  const keys = [...new Set([...ofFirst, ...ofSecond])].sort((a, b) => sideOf(a) - sideOf(b));

  const placeOf = (hand: Hand, suit: number) => keys.indexOf(keyOf(hand, suit));
  const weights = new Float64Array(keys.length ** 2);
  for (const suit of suits) {
    const columns = second.map((hand) => placeOf(hand, suit));
    for (const hand of first) addRow(weights.subarray(placeOf(hand, suit) * keys.length), hand, second, columns);
  }
  return {
    hands: keys.map(typesOfKey),
    opponents: keys.map((key) => ({
      from: ofSecond.has(key) ? 0 : keys.length - ofSecond.size,
      to: ofFirst.has(key) ? keys.length : ofFirst.size,
    })),
    weights,
    placeOf,
  };
}

function addRow(row: Float64Array, hand: Hand, others: Hand[], columns: number[]): void {
  for (let index = 0; index < others.length; index++) {
    if (!overlap(hand, others[index]!)) row[columns[index]!]! += hand.weight * others[index]!.weight;
  }
}

/** What a pass adds up: weights for each set of winners, for each player and tier, and by hand if that is asked for. */
interface Counts {
  winners: Float64Array;
  tiers: Float64Array;
  leads: MatchupLeads | undefined;
}

const LANES = 8;
const MOST_IN_LANE = 0x7fff;
const [FIRST_WINS, SECOND_WINS, TIE] = [0b01, 0b10, 0b11];

export function matchupCounter(situation: Situation): (pass: number) => Totals {
  const kernel = new ShowdownKernel(situation);
  const [first, second] = situation.players.map((player) => handsOf(player, situation));
  return (pass) => {
    const suits = passesOf(situation)[pass]!;
    const supply = supplyOf(situation, suits[0]!);
    const [matchups, withSuit] = [weighMatchups(first!, second!, suits), suits[0] !== NO_SUIT];
    const winners = new Float64Array(winnerSets(situation));
    const tiers = new Float64Array(2 * SCORE_TIERS);
    const leads = situation.by && new MatchupLeads(matchups);
    countPass({ winners, tiers, leads }, kernel, matchups, supply, withSuit);
    const boards = withSuit ? 0 : choose(sum(supply) - 2 * situation.holeCards, BOARD_CARDS);
    return byPlayer(winners, tiers, [0, 1], leads?.parts(first!, second!, suits, boards));
  };
}

function countPass(
  totals: Counts,
  kernel: ShowdownKernel,
  matchups: Matchups,
  supply: number[],
  withSuit: boolean,
): void {
  const { wasm } = kernel;
  const { hands } = matchups;
  const width = Math.ceil(hands.length / LANES) * LANES;
  const types = kernel.allocate(2 * hands.length);
  new Uint8Array(wasm.memory.buffer, types).set(hands.flat());
  const spans = kernel.allocate(4 * hands.length);
  const laneSpans = matchups.opponents.flatMap(({ from, to }) => [2 * (from - (from % LANES)), 2 * to]);
  kernel.halfWords(spans, laneSpans.length).set(laneSpans);
  const ways = putWays(kernel, hands, supply, width);
  const scratch = kernel.allocate(2 * 2 * width);
  const rowsAddress = kernel.allocate(2 * hands.length * wasm.ROWS_PER_HAND * width);
  const rows = new Int16Array(wasm.memory.buffer, rowsAddress, hands.length * wasm.ROWS_PER_HAND * width);
  wasm.setMatchups(hands.length, 2 * width, types, spans, ways, scratch, rowsAddress, withSuit);

  let pendingBoards = 0;
  function emptyRows(): void {
    weighRows(totals, rows, width, matchups, wasm, withSuit);
    rows.fill(0);
    pendingBoards = 0;
  }
  forEachBoardClass(supply, withSuit, (groups, suitedRanks, boards) => {
    if (pendingBoards + boards > MOST_IN_LANE) emptyRows();
    pendingBoards += boards;
    wasm.addBoardClass(groups[0]!, groups[1]!, groups[2]!, groups[3]!, groups[4]!, suitedRanks);
  });
  emptyRows();

  const showdowns = withSuit ? 0 : sum(totals.tiers.subarray(0, TIER_COUNT));
  totals.winners[TIE] = showdowns - totals.winners[FIRST_WINS]! - totals.winners[SECOND_WINS]!;
}

/** The ways to put some copies of a type on the board, given how many one player holds, for each hand of the other. */
function putWays(kernel: ShowdownKernel, hands: number[][], supply: number[], width: number): number {
  const cases = [0, 1, 2, 3, 4].flatMap((copies) => [0, 1, 2].map((held) => ({ copies, held })));
  const address = kernel.allocate(2 * TYPE_COUNT * cases.length * width);
  const rows = kernel.halfWords(address, TYPE_COUNT * cases.length * width);
  supply.forEach((available, type) => {
    const uses = hands.map((hand) => hand.filter((other) => other === type).length);
    cases.forEach(({ copies, held }, index) => {
      const row = uses.map((used) => choose(Math.max(available - held - used, 0), copies));
      rows.set(row, (type * cases.length + index) * width);
    });
  });
  return address;
}

/** Adds the kernel's counts of boards to the totals, each times the weight of its matchup, from both players' sides. */
function weighRows(
  { winners, tiers, leads }: Counts,
  rows: Int16Array,
  width: number,
  { hands, opponents, weights }: Matchups,
  { ROWS_PER_HAND, GAIN_ROW, BLOCK_ROW }: ShowdownKernel['wasm'],
  withSuit: boolean,
): void {
  const count = hands.length;
  for (let hand = 0; hand < count; hand++) {
    const { from, to } = opponents[hand]!;
    for (let row = 0; row <= (withSuit ? BLOCK_ROW : GAIN_ROW); row++) {
      const start = (hand * ROWS_PER_HAND + row) * width;
      let asFirst = 0;
      let asSecond = 0;
      for (let other = from; other < to; other++) {
        asFirst += weights[hand * count + other]! * rows[start + other]!;
        asSecond += weights[other * count + hand]! * rows[start + other]!;
      }
      if (row < TIER_COUNT) {
        tiers[row]! += asFirst;
        tiers[SCORE_TIERS + row]! += asSecond;
      } else {
        winners[FIRST_WINS]! += row === GAIN_ROW ? asFirst : -asSecond;
        winners[SECOND_WINS]! += row === GAIN_ROW ? asSecond : -asFirst;
        leads?.addRow(hand, rows.subarray(start));
      }
    }
  }
}
