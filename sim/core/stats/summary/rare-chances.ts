// What the rare chances of a model would do, from trials that were played again with one of them forced.
import { WATCHED_EVERY } from '../../random/random.ts';

/** Chances are sorted into so many classes by their probability. */
export const RARITIES = 6;

/** An outcome's name, its value as the trial went, and its value with the chance forced. */
export type Change = [string, number | null, number | null];

export interface Probe {
  probability: number;
  /** How many of the trial's chances this one stands for. */
  weight: number;
  changes: Change[];
}

/** A trial that offered chances of one rarity. */
export interface Witness {
  trial: number;
  probes: Probe[];
}

/** The first `room` witnesses of each rarity. Being the first, they are the same for any split into chunks. */
export interface RareChances {
  room: number;
  byRarity: Witness[][];
}

export interface RareEffect {
  probability: number;
  /** How often a trial meets it. */
  rate: number;
  before: number | null;
  after: number | null;
}

export function mergeRareChances(total: RareChances | undefined, later: RareChances): RareChances {
  if (!total) return later;
  const { room } = total;
  return {
    room,
    byRarity: total.byRarity.map((first, rarity) => [...first, ...later.byRarity[rarity]!].slice(0, room)),
  };
}

/** For each outcome that any rare chance changes. */
export function rareEffectsOf(chances: RareChances | undefined, trials: number): Map<string, RareEffect[]> {
  const effects = new Map<string, RareEffect[]>();
  for (const witnesses of chances?.byRarity ?? []) {
    // Among how many watched trials they were found. A full list is judged by its gaps, wherever the watch began.
    const { length } = witnesses;
    const span =
      length < chances!.room ? trials : ((witnesses.at(-1)!.trial - witnesses[0]!.trial) * length) / (length - 1);
    const watched = Math.ceil(span / WATCHED_EVERY);
    for (const { probability, weight, changes } of witnesses.flatMap(({ probes }) => probes)) {
      for (const [name, before, after] of changes) {
        if (!effects.has(name)) effects.set(name, []);
        effects.get(name)!.push({ probability, rate: (probability * weight) / watched, before, after });
      }
    }
  }
  return effects;
}
