// Exact equity of two hold'em ranges before the flop, without wild cards, at a cost that does not depend on how the
// ranges use suits or weights.
//
// The first pass pretends that there are no flushes. Then only ranks matter: there are 91 types of hand and 6,175
// classes of board, and the number of boards in a class that two hands leave possible is a product of binomials.
// Five cards can give only one suit a flush, so the other passes correct this one suit at a time, telling cards apart
// only by rank and by whether they have that suit. Where a flush lifts a hand's score, the hand gains the opponents
// whose final scores it passes, and blocks the wins that the first pass gave to those whose rank scores it reaches.
import { RANK_COUNT, rankOf, SUITS, suitOf } from '../../cards/cards.ts';
import { choose, sum } from '../../cards/combinations.ts';
import { TIER_COUNT } from '../../evaluate/categories.ts';
import { BOARD_CARDS, VARIANTS } from '../../variants/games.ts';
import { deckCards, hasWilds } from '../../variants/rules.ts';
import { SCORE_TIERS } from '../score-tables.ts';
import { ShowdownKernel } from '../showdown-kernel.ts';
import { handsOf, type Situation } from '../situation.ts';
import { byPlayer, type Totals, winnerSets } from '../totals.ts';
import { type Matchups, TYPE_COUNT, typeOf, weighMatchups } from './hand-types.ts';
import { MatchupLeads } from './matchup-leads.ts';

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
