// Exact equity of two hold'em ranges before the flop, without wild cards, at a cost that does not depend on how the
// ranges use suits or weights.
//
// The first pass pretends that there are no flushes. Then only ranks matter: there are 91 types of hand and 6,175
// classes of board, and the number of boards in a class that two hands leave possible is a product of binomials.
// Five cards can give only one suit a flush, so the other passes correct this one suit at a time, telling cards apart
// only by rank and by whether they have that suit. Where a flush lifts a hand's score, the hand gains the opponents
// whose final scores it passes, and blocks the wins that the first pass gave to those whose rank scores it reaches.

import { type Card, RANK_COUNT, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { choose, sum } from '../../cards/combinations.ts';
import { TIER_COUNT } from '../../evaluate/categories.ts';
import { BOARD_CARDS, VARIANTS } from '../../variants/games.ts';
import { deckCards, hasWilds } from '../../variants/rules.ts';
import { credit, PART_FIELDS } from '../breakdown.ts';
import { overlap } from '../card-set.ts';
import { SCORE_TIERS } from '../score-tables.ts';
import { ShowdownKernel } from '../showdown-kernel.ts';
import { type Hand, handsOf, type Situation } from '../situation.ts';
import { byPlayer, type Totals, winnerSets } from '../totals.ts';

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

const TYPE_COUNT: number = 2 * RANK_COUNT;

/** A card's rank, and whether it has the flush suit. */
function typeOf(card: Card, flushSuit: number): number {
  return rankOf(card) + (suitOf(card) === flushSuit ? RANK_COUNT : 0);
}

function keyOf({ cards }: Hand, flushSuit: number): number {
  const types = cards.map((card) => typeOf(card, flushSuit));
  return TYPE_COUNT * Math.max(...types) + Math.min(...types);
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
    hands: keys.map((key) => [Math.floor(key / TYPE_COUNT), key % TYPE_COUNT]),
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

const NO_SUIT = -1;
const FLUSH_BOARD_CARDS = 3;
const LANES = 8;
const MOST_IN_LANE = 0x7fff;
const [FIRST_WINS, SECOND_WINS, TIE] = [0b01, 0b10, 0b11];

export function fitsMatchups({ variant, rules, board, players, by }: Situation): boolean {
  return variant === VARIANTS.holdem && players.length === 2 && board.length === 0 && !hasWilds(rules) && by !== 'card';
}

/** The suits of each pass. Those with the same dead cards share one. */
export function matchupPasses({ dead }: Situation): number[][] {
  const deadRanks = SUITS.map((suit) => sum(dead.map((card) => (suitOf(card) === suit ? 1 << rankOf(card) : 0))));
  return [[NO_SUIT], ...[...new Set(deadRanks)].map((ranks) => SUITS.filter((suit) => deadRanks[suit] === ranks))];
}

export function matchupCounter(situation: Situation): (pass: number) => Totals {
  const kernel = new ShowdownKernel(situation);
  const [first, second] = situation.players.map((player) => handsOf(player, situation));
  const deck = deckCards(situation.rules).filter((card) => !situation.dead.includes(card));
  return (pass) => {
    const suits = matchupPasses(situation)[pass]!;
    const supply = Array<number>(TYPE_COUNT).fill(0);
    for (const card of deck) supply[typeOf(card, suits[0]!)]!++;
    const [matchups, withSuit] = [weighMatchups(first!, second!, suits), suits[0] !== NO_SUIT];
    const winners = new Float64Array(winnerSets(situation));
    const tiers = new Float64Array(2 * SCORE_TIERS);
    const leads = situation.by && new MatchupLeads(matchups);
    countPass({ winners, tiers, leads }, kernel, matchups, supply, withSuit);
    const boards = withSuit ? 0 : choose(deck.length - 2 * situation.holeCards, BOARD_CARDS);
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

  const groups = Array<number>(BOARD_CARDS).fill(0);
  let pendingBoards = 0;
  function emptyRows(): void {
    weighRows(totals, rows, width, matchups, wasm, withSuit);
    rows.fill(0);
    pendingBoards = 0;
  }
  // Types go from the highest down, so the cards of the flush suit come first.
  function extendBoard(below: number, groupCount: number, cards: number, boards: number, suitedRanks: number): void {
    if (cards === BOARD_CARDS) {
      if (pendingBoards + boards > MOST_IN_LANE) emptyRows();
      pendingBoards += boards;
      wasm.addBoardClass(groups[0]!, groups[1]!, groups[2]!, groups[3]!, groups[4]!, suitedRanks);
      return;
    }
    for (let type = below - 1; type >= (withSuit && cards < FLUSH_BOARD_CARDS ? RANK_COUNT : 0); type--) {
      for (let copies = 1; copies <= Math.min(supply[type]!, BOARD_CARDS - cards); copies++) {
        groups[groupCount] = 8 * type + copies;
        const suited = suitedRanks | ((1 << type) >> RANK_COUNT);
        extendBoard(type, groupCount + 1, cards + copies, boards * choose(supply[type]!, copies), suited);
      }
    }
    groups[groupCount] = 0;
  }
  extendBoard(TYPE_COUNT, 0, 0, 1, 0);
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
