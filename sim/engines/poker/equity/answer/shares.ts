import { sum } from '../../cards/combinations.ts';
import type { Category } from '../../evaluate/categories.ts';
import { potEvents } from '../../variants/pots.ts';
import type { Situation } from '../situation.ts';
import { type PlayerTotals, SPLIT_SHARES, SPLITS, tiersOf } from '../totals.ts';

/** In razz the categories are those of lows, such as `sevenLow`. */
export type CategoryShares = Record<Category, number> & Record<string, number>;

export interface Shares {
  /** The share of the pot, with ties split. */
  equity: number;
  /** How often the player takes the whole pot, and how often a part. */
  win: number;
  tie: number;
  /** How often the player ends in each category. */
  categories: CategoryShares;
  /** Only in hi-lo: how often the player takes all, wins or shares each half, and gets a quarter; and the lows. */
  scoop?: number | undefined;
  winsHigh?: number | undefined;
  winsLow?: number | undefined;
  quartered?: number | undefined;
  lowCategories?: Record<string, number> | undefined;
}

// Fractional weights leave this much behind where sums should cancel.
export const ROUNDING_ERROR = 1e-13;

export function shareOfWhole(weight: number, whole: number): number {
  return weight / whole < ROUNDING_ERROR ? 0 : Math.min(weight / whole, 1);
}

export function sharesOf(totals: PlayerTotals, { variant, rules }: Situation): Shares {
  const { splits } = totals;
  const share = (weights: Float64Array) => shareOfWhole(sum(weights), sum(splits));
  const events = potEvents(variant).map(([name, { holds }]) => [
    name,
    share(splits.filter((_, split) => holds(SPLITS[split]!))),
  ]);
  const [categories, lowCategories] = variant.pots.map((ranking, pot) => {
    const shareIn = (name: string) => share(tiersOf(totals, pot).filter((_, tier) => ranking.tiers[tier] === name));
    return Object.fromEntries(ranking.categories(rules.deck).map((name) => [name, shareIn(name)]));
  });
  const equity = share(splits.map((weight, split) => weight * SPLIT_SHARES[split]!));
  return { equity, ...Object.fromEntries(events), categories, ...(lowCategories && { lowCategories }) };
}
