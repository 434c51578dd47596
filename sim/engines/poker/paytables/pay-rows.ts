import { RANK_LETTERS } from '../cards/cards.ts';
import type { Classify } from '../count-classes.ts';
import { type Category, TIER_CATEGORIES } from '../evaluate/categories.ts';
import { highest } from '../evaluate/rank-sets.ts';
import { kickerRanks, madeRanks, tierOf } from '../evaluate/strength.ts';

/** A checked row. A hand matches when it meets every condition that is given. */
export interface PayRow {
  name: string;
  /** What comes back for a bet of 1, the bet included. */
  pays: number;
  hand?: Category | undefined;
  /** Letters. The rank that names the hand: of the largest or highest set, or else the top card. */
  ranks?: string[] | undefined;
  /** Letters. The best rank beside the set; in a full house, that of the pair. */
  kicker?: string[] | undefined;
  /** Whether the hand is made with no wild card. */
  natural?: boolean | undefined;
  /** Exactly this many wild cards are held. */
  wilds?: number | undefined;
}

/** The index of each row, the best-paying first, and in the table's order among equals. */
export function byPay(rows: readonly PayRow[]): number[] {
  return [...rows.keys()].sort((a, b) => rows[b]!.pays - rows[a]!.pays);
}

/** Gives the index of the best-paying row that a hand matches. The last row has no conditions. */
export function rowFinder(rows: readonly PayRow[]): Classify {
  const order = byPay(rows);
  const matchers = order.map((index) => matcherOf(rows[index]!));
  return (strength, naturalStrength, wilds) => {
    let place = 0;
    while (!matchers[place]!(strength, naturalStrength, wilds)) place++;
    return order[place]!;
  };
}

function matcherOf({ hand, ranks, kicker, natural, wilds }: PayRow) {
  const tiers = setOf(TIER_CATEGORIES, hand && (hand === 'straightFlush' ? [hand, 'royalFlush'] : [hand]));
  const [named, kickers] = [setOf([...RANK_LETTERS], ranks), setOf([...RANK_LETTERS], kicker)];
  const fits = (strength: number): boolean =>
    strength !== 0 &&
    ((tiers >> tierOf(strength)) & 1) === 1 &&
    (highest(madeRanks(strength), 1) & ~named) === 0 &&
    (highest(kickerRanks(strength), 1) & ~kickers) === 0;
  return (strength: number, naturalStrength: number, held: number): boolean => {
    if (wilds !== undefined && held !== wilds) return false;
    if (natural === undefined) return fits(strength);
    return natural ? fits(naturalStrength) : fits(strength) && !fits(naturalStrength);
  };
}

/** One bit for each of `all` that is chosen. With no choice made, all are. */
function setOf(all: readonly string[], chosen: readonly string[] | undefined): number {
  return all.reduce((set, item, index) => (!chosen || chosen.includes(item) ? set | (1 << index) : set), 0);
}
