// A set of ranks is a 13-bit number with the two as its lowest bit. Of two sets of one size, the greater number holds
// the better cards.
import { ACE, RANK_COUNT } from '../cards/cards.ts';

export const ALL_RANKS: number = (1 << RANK_COUNT) - 1;

export function sizeOf(ranks: number): number {
  const pairs = ranks - ((ranks >> 1) & 0x5555);
  const nibbles = (pairs & 0x3333) + ((pairs >> 2) & 0x3333);
  const bytes = (nibbles + (nibbles >> 4)) & 0x0f0f;
  return (bytes + (bytes >> 8)) & 0x1f;
}

export function highestRank(ranks: number): number {
  return 31 - Math.clz32(ranks);
}

/** The set of the `count` highest ranks. */
export function highest(ranks: number, count: number): number {
  let rest = ranks;
  for (let taken = 0; taken < count && rest !== 0; taken++) rest ^= 1 << highestRank(rest);
  return ranks ^ rest;
}

/** The ranks from the highest down. */
export function listRanks(ranks: number): number[] {
  const listed: number[] = [];
  for (let rank = ACE; rank >= 0; rank--) if ((ranks >> rank) & 1) listed.push(rank);
  return listed;
}

/** The top rank of the best straight when `wilds` cards may fill gaps, as a set of one; empty when there is none. */
export function straightTop(ranks: number, wilds: number, lowestRank: number): number {
  // Everything moves up a place, so that the ace can also sit just below the lowest rank of the deck.
  const places = (ranks << 1) | ((ranks >> ACE) << lowestRank);
  if (wilds === 0) {
    const starts = places & (places >> 1) & (places >> 2) & (places >> 3) & (places >> 4);
    return starts === 0 ? 0 : 8 << highestRank(starts);
  }
  for (let start = ACE - 3; start >= lowestRank; start--) {
    if (sizeOf((places >> start) & 0b11111) + wilds >= 5) return 8 << start;
  }
  return 0;
}
