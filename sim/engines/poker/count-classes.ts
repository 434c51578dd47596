// Counts hands without visiting them. For each number of wild cards, the natural cards are counted by their ranks
// alone; then the few that hold a flush are moved to the class that the flush gives them.
import { RANK_COUNT, rankOf, SUITS, suitOf } from './cards/cards.ts';
import { choose, sum } from './cards/combinations.ts';
import { FEWEST_CARDS } from './evaluate/evaluate.ts';
import { ALL_RANKS, sizeOf } from './evaluate/rank-sets.ts';
import { handStrength, rankStrength, suitStrength } from './evaluate/strength.ts';
import { deckCards, isWild, type Rules } from './variants/rules.ts';

/** The class of a hand, from 0. `naturalStrength` is that of its natural cards alone, or 0 if they are under five. */
export type Classify = (strength: number, naturalStrength: number, wilds: number) => number;

/** The natural cards of hands with one number of wild cards. */
interface Naturals {
  /** The ranks that each suit has to offer. */
  suits: number[];
  size: number;
  wilds: number;
  lowestRank: number;
  classify: Classify;
  counts: Float64Array;
}

/** Exactly how many hands of this many cards fall in each class. */
export function countClasses(cards: number, rules: Rules, classes: number, classify: Classify): Float64Array {
  const suits = naturalRanks(rules);
  const wildCount = deckCards(rules).length - sum(suits.map(sizeOf));
  const totals = new Float64Array(classes);
  for (let wilds = 0; wilds <= Math.min(cards, wildCount); wilds++) {
    const counts = new Float64Array(classes);
    const naturals = { suits, size: cards - wilds, wilds, lowestRank: rules.lowestRank, classify, counts };
    // Three wild cards can make a flush in two suits at once, but leave so few natural cards that all can be visited.
    if (wilds >= 3) countOneByOne(naturals, 0, naturals.size, [0, 0, 0, 0]);
    else countByRanks(naturals);
    for (let index = 0; index < classes; index++) totals[index]! += choose(wildCount, wilds) * counts[index]!;
  }
  return totals;
}

/** For each suit, the set of ranks that are in the deck and not wild. */
export function naturalRanks(rules: Rules): number[] {
  const suits = SUITS.map(() => 0);
  for (const card of deckCards(rules)) if (!isWild(card, rules)) suits[suitOf(card)]! |= 1 << rankOf(card);
  return suits;
}

function countOneByOne(naturals: Naturals, from: number, missing: number, held: number[]): void {
  if (missing === 0) {
    const { wilds, lowestRank, classify, counts } = naturals;
    counts[classify(handStrength(held[0]!, held[1]!, held[2]!, held[3]!, wilds, lowestRank), 0, wilds)]!++;
    return;
  }
  for (let card = from; rankOf(card) < RANK_COUNT; card++) {
    const bit = naturals.suits[suitOf(card)]! & (1 << rankOf(card));
    if (bit === 0) continue;
    held[suitOf(card)]! ^= bit;
    countOneByOne(naturals, card + 1, missing - 1, held);
    held[suitOf(card)]! ^= bit;
  }
}

function countByRanks(naturals: Naturals): void {
  const { suits, size, wilds, lowestRank, classify, counts } = naturals;
  forEachRankHolding(naturals, supplyOf(suits), 0, (strength, natural, ways) => {
    counts[classify(strength, natural, wilds)]! += ways;
  });
  for (const offered of new Set(suits)) {
    const likeSuits = suits.filter((ranks) => ranks === offered).length;
    const supply = supplyOf(suits.toSpliced(suits.indexOf(offered), 1));
    for (let suited = 0; suited <= ALL_RANKS; suited++) {
      if ((suited & ~offered) !== 0 || sizeOf(suited) > size) continue;
      const flush = suitStrength(suited, wilds, lowestRank);
      if (flush === 0) continue;
      const naturalFlush = suitStrength(suited, 0, lowestRank);
      forEachRankHolding(naturals, supply, suited, (strength, natural, ways) => {
        counts[classify(strength, natural, wilds)]! -= likeSuits * ways;
        counts[classify(Math.max(strength, flush), Math.max(natural, naturalFlush), wilds)]! += likeSuits * ways;
      });
    }
  }
}

/** How many cards of each rank these suits offer. */
function supplyOf(suits: number[]): number[] {
  return Array.from({ length: RANK_COUNT }, (_, rank) => sum(suits.map((ranks) => (ranks >> rank) & 1)));
}

/** Visits each choice of ranks that fills the hand `held`, with the strengths of those ranks and their number of ways. */
function forEachRankHolding(
  { size, wilds, lowestRank }: Naturals,
  supply: number[],
  held: number,
  visit: (strength: number, naturalStrength: number, ways: number) => void,
): void {
  function fill(
    from: number,
    missing: number,
    ways: number,
    once: number,
    twice: number,
    thrice: number,
    four: number,
  ) {
    if (missing === 0) {
      const natural = size < FEWEST_CARDS ? 0 : rankStrength(once, twice, thrice, four, 0, lowestRank);
      return visit(wilds === 0 ? natural : rankStrength(once, twice, thrice, four, wilds, lowestRank), natural, ways);
    }
    for (let rank = from; rank < RANK_COUNT; rank++) {
      const bit = 1 << rank;
      let ones = once;
      let twos = twice;
      let threes = thrice;
      for (let copies = 1; copies <= Math.min(missing, supply[rank]!); copies++) {
        const fours = four | (threes & bit);
        threes |= twos & bit;
        twos |= ones & bit;
        ones |= bit;
        fill(rank + 1, missing - copies, ways * choose(supply[rank]!, copies), ones, twos, threes, fours);
      }
    }
  }
  fill(0, size - sizeOf(held), 1, held, 0, 0, 0);
}
