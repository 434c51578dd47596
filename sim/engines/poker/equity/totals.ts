import { sum } from '../cards/combinations.ts';
import { sizeOf } from '../evaluate/rank-sets.ts';
import { type Split, shareOf } from '../variants/pots.ts';
import { SCORE_TIERS } from './score-tables.ts';
import { MOST_PLAYERS, type Situation } from './situation.ts';

/** The weight of the showdowns that ended in each way for one player. */
export interface PlayerTotals {
  /** For each of `SPLITS`. */
  splits: Float64Array;
  /** For each pot, then each tier. */
  tiers: Float64Array;
  /** For each part of a breakdown, the weight of its showdowns and of the pots that it won. Empty without one. */
  parts: Float64Array;
}

export type Totals = PlayerTotals[];

const WAYS = MOST_PLAYERS + 1;

/** Every way that a showdown can end for a player. */
export const SPLITS: readonly Split[] = Array.from({ length: WAYS * (WAYS + 1) }, (_, index) => ({
  high: index % WAYS,
  low: index < WAYS ? undefined : Math.floor(index / WAYS) - 1,
}));
export const SPLIT_SHARES: Float64Array = Float64Array.from(SPLITS, shareOf);

/** How many sets of winners there are. A set has a bit for each seat that wins the first pot, then the second. */
export function winnerSets({ players, variant }: Situation): number {
  return 1 << (players.length * variant.pots.length);
}

/** An index into `SPLITS`. */
export function splitOf(winners: number, seat: number, seats: number): number {
  const low = winners >> seats;
  const high = winners ^ (low << seats);
  return ((high >> seat) & 1) * sizeOf(high) + (low === 0 ? 0 : WAYS * (1 + ((low >> seat) & 1) * sizeOf(low)));
}

/**
 * Totals by player, from weights for each set of winners and for each seat, pot and tier. `seated[seat]` is the player
 * in that seat.
 */
export function byPlayer(
  winners: Float64Array | Uint32Array,
  tiers: Float64Array | Uint32Array,
  seated: readonly number[],
  parts: Float64Array[] = [],
): Totals {
  const seats = seated.length;
  const tierCount = tiers.length / seats;
  const bySeat = seated.map((_, seat) => ({
    splits: new Float64Array(winners.length > 1 << seats ? SPLITS.length : WAYS),
    tiers: new Float64Array(tiers.subarray(seat * tierCount, (seat + 1) * tierCount)),
    parts: parts[seat] ?? new Float64Array(),
  }));
  for (let set = 0; set < winners.length; set++) {
    if (winners[set] === 0) continue;
    for (let seat = 0; seat < seats; seat++) bySeat[seat]!.splits[splitOf(set, seat, seats)]! += winners[set]!;
  }
  return seated.map((_, player) => bySeat[seated.indexOf(player)]!);
}

/** Adds into `totals`, or starts them. */
export function addTotals(totals: Totals | undefined, more: Totals): Totals {
  totals?.forEach((own, player) => {
    for (const field of ['splits', 'tiers', 'parts'] as const) {
      const weights = more[player]![field];
      for (let index = 0; index < weights.length; index++) own[field][index]! += weights[index]!;
    }
  });
  return totals ?? more;
}

/** Work as pure slices. Their totals, added in order, are the answer. */
export interface Work {
  slices: number;
  /** An estimate, in steps of about one comparison of two hands. */
  steps: number;
  /** Builds the tables, and returns the function that computes a slice. */
  start(): (slice: number) => Totals;
}

/** All the slices, on this thread. */
export function totalsOf(work: Work): Totals {
  const compute = work.start();
  let totals: Totals | undefined;
  for (let slice = 0; slice < work.slices; slice++) totals = addTotals(totals, compute(slice));
  return totals!;
}

export function tiersOf({ tiers }: PlayerTotals, pot: number): Float64Array {
  return tiers.subarray(pot * SCORE_TIERS, (pot + 1) * SCORE_TIERS);
}

export function wholeWeight([first]: Totals): number {
  return sum(first!.splits);
}
