// A hand is the better of what its ranks make and what any one suit makes, and each is read directly from sets of
// ranks and the number of wild cards. A strength packs a tier, the ranks that make the hand, and the ranks that break
// ties, so that strengths compare as plain numbers.
import { ACE, RANK_COUNT } from '../cards/cards.ts';
import {
  type Category,
  FIVE_OF_A_KIND,
  FLUSH,
  FOUR_OF_A_KIND,
  FULL_HOUSE,
  HIGH_CARD,
  PAIR,
  ROYAL_FLUSH,
  SHORT_DECK_FLUSH,
  STRAIGHT,
  STRAIGHT_FLUSH,
  THREE_OF_A_KIND,
  TIER_CATEGORIES,
  TWO_PAIR,
} from './categories.ts';
import { ALL_RANKS, highest, sizeOf, straightTop } from './rank-sets.ts';

const TIER_SHIFT = 2 * RANK_COUNT;

export function pack(tier: number, made: number, kickers: number): number {
  return (tier << TIER_SHIFT) | (made << RANK_COUNT) | kickers;
}

export function tierOf(strength: number): number {
  return strength >> TIER_SHIFT;
}

export function madeRanks(strength: number): number {
  return (strength >> RANK_COUNT) & ALL_RANKS;
}

export function kickerRanks(strength: number): number {
  return strength & ALL_RANKS;
}

/** The category of a strength that `evaluate` or `pokerValue` gave. */
export function categoryOf(strength: number): Category {
  const category =
    Number.isInteger(strength) && strength > 0 && TIER_CATEGORIES[Math.floor(strength / 2 ** TIER_SHIFT)];
  if (!category) throw new RangeError(`${strength} is not the strength of a hand`);
  return category;
}

/** The best hand if suits did not count, from the ranks held naturally at least once, twice, thrice and four times. */
export function rankStrength(
  once: number,
  twice: number,
  thrice: number,
  fourTimes: number,
  wilds: number,
  lowestRank: number,
): number {
  // Wild cards do most when they all join one rank, so each moves every set up a step.
  let pairs = twice;
  let trips = thrice;
  let quads = fourTimes;
  let fives = 0;
  for (let wild = 0; wild < wilds; wild++) {
    fives = quads;
    quads = trips;
    trips = pairs;
    pairs = wild === 0 ? once : ALL_RANKS;
  }
  if (fives !== 0) return pack(FIVE_OF_A_KIND, highest(fives, 1), 0);
  if (quads !== 0) return withKickers(FOUR_OF_A_KIND, highest(quads, 1), once, 1);
  const bestTrips = highest(trips, 1);
  if (trips !== 0 && (twice & ~bestTrips) !== 0) return withKickers(FULL_HOUSE, bestTrips, twice, 1);
  const straight = straightTop(once, wilds, lowestRank);
  if (straight !== 0) return pack(STRAIGHT, straight, 0);
  if (trips !== 0) return withKickers(THREE_OF_A_KIND, bestTrips, once, 2);
  if ((twice & (twice - 1)) !== 0) return withKickers(TWO_PAIR, highest(twice, 2), once, 1);
  if (pairs !== 0) return withKickers(PAIR, highest(pairs, 1), once, 3);
  return pack(HIGH_CARD, highest(once, 5), 0);
}

function withKickers(tier: number, made: number, held: number, kickers: number): number {
  return pack(tier, made, highest(held & ~made, kickers));
}

/** The best flush of any kind from the natural ranks of one suit; 0 when there is none. */
export function suitStrength(ranks: number, wilds: number, lowestRank: number): number {
  if (sizeOf(ranks) + wilds < 5) return 0;
  const straight = straightTop(ranks, wilds, lowestRank);
  if (straight !== 0) return pack(straight === 1 << ACE ? ROYAL_FLUSH : STRAIGHT_FLUSH, straight, 0);
  const filled = ranks | highest(ALL_RANKS & ~ranks, wilds);
  return pack(lowestRank === 0 ? FLUSH : SHORT_DECK_FLUSH, highest(filled, 5), 0);
}

/** The strength of five to seven cards, given as the natural ranks of each suit and the number of wild cards. */
export function handStrength(
  clubs: number,
  diamonds: number,
  hearts: number,
  spades: number,
  wilds: number,
  lowestRank: number,
): number {
  const eitherMinor = clubs | diamonds;
  const eitherMajor = hearts | spades;
  const bothMinors = clubs & diamonds;
  const bothMajors = hearts & spades;
  const twice = bothMinors | bothMajors | (eitherMinor & eitherMajor);
  const thrice = (bothMinors & eitherMajor) | (bothMajors & eitherMinor);
  return Math.max(
    rankStrength(eitherMinor | eitherMajor, twice, thrice, bothMinors & bothMajors, wilds, lowestRank),
    suitStrength(clubs, wilds, lowestRank),
    suitStrength(diamonds, wilds, lowestRank),
    suitStrength(hearts, wilds, lowestRank),
    suitStrength(spades, wilds, lowestRank),
  );
}
