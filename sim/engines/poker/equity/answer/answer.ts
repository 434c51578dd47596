import { type Card, formatCards } from '../../cards/cards.ts';
import { sum } from '../../cards/combinations.ts';
import type { Category } from '../../evaluate/categories.ts';
import type { Game } from '../../variants/games.ts';
import { potEvents } from '../../variants/pots.ts';
import type { Deck } from '../../variants/rules.ts';
import { PART_FIELDS, partsOf } from '../breakdown.ts';
import { classOf, GRID } from '../ranges/grid.ts';
import type { Breakdown, Player, Situation } from '../situation.ts';
import { type PlayerTotals, SPLIT_SHARES, SPLITS, type Totals, tiersOf, wholeWeight } from '../totals.ts';
import type { EquityPlan } from '../work.ts';
import type * as Intervals from './intervals.ts';
import type { Equity } from './intervals.ts';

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
const ROUNDING_ERROR = 1e-13;

function shareOfWhole(weight: number, whole: number): number {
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

export interface EquityPart extends Equity {
  /** A hand (`Ah Kh`), a cell of the grid (`AKs`), or the next card of the board. */
  cards: string;
  /** How likely it is, given the other players' ranges. */
  probability: number;
}

export interface Parts {
  /** With `by`: each hand or next card that can come. A sample leaves out those that it never dealt. */
  hands?: EquityPart[] | undefined;
  /** With `by: 'hand'` in hold'em: the same for each cell of the 13 × 13 grid, row by row. */
  grid?: EquityPart[] | undefined;
}

type Estimator = (pots: number, showdowns: number) => Equity;

/** `estimate` is absent when the totals are exact. */
function describeParts(totals: Float64Array, player: Player, situation: Situation, estimate?: Estimator): Parts {
  const parts = partsOf(player, situation)
    .map((cards, part) => ({ cards: cards.toSorted((a, b) => b - a), at: PART_FIELDS * part }))
    .sort((a, b) => b.cards[0]! - a.cards[0]! || (b.cards[1] ?? 0) - (a.cards[1] ?? 0));
  if (parts.length === 0) return {};
  const whole = sum(parts.map(({ at }) => totals[at]!));
  const lightest = (player.hands ?? []).reduce((least, { weight }) => Math.min(least, weight), 1);

  /** Parts of one name are added up: the hands of a class, or those that differ only in which joker they hold. */
  function named(nameOf: (cards: Card[]) => string): EquityPart[] {
    const sums = new Map<string, { weight: number; pots: number }>();
    for (const { cards, at } of parts) {
      const { weight = 0, pots = 0 } = sums.get(nameOf(cards)) ?? {};
      sums.set(nameOf(cards), { weight: weight + totals[at]!, pots: pots + totals[at + 1]! });
    }
    return [...sums].flatMap(([cards, { weight, pots }]) => {
      if (weight / whole < ROUNDING_ERROR * lightest) return [];
      const equity = shareOfWhole(pots, weight);
      return {
        cards,
        ...(estimate?.(pots, weight) ?? { equity, low: equity, high: equity }),
        probability: weight / whole,
      };
    });
  }

  const hands = named(formatCards);
  if (situation.by === 'card' || situation.holeCards !== 2) return { hands };
  const classes = named(classOf);
  return { hands, grid: GRID.flat().flatMap((cell) => classes.find(({ cards }) => cards === cell) ?? []) };
}

export interface PlayerEquity extends Equity, Shares, Parts {
  range: string;
  /** How many hands the range names, and how many of them the known cards leave possible. */
  combos: number;
  liveCombos: number;
}

export interface EquityResult {
  params: { board: string; dead: string; game: Game; deck: Deck; wild: string; jokers: number };
  method: 'exact' | 'sampled';
  by?: Breakdown | undefined;
  /** Sampled only, like the seed and the confidence. */
  trials?: number | undefined;
  seed?: string | undefined;
  confidence?: number | undefined;
  players: PlayerEquity[];
}

/** A sample needs the `intervals`. They are handed in because they are slow to load, which an exact answer is spared. */
export function describeAnswer(
  { situation, sampling }: EquityPlan,
  totals: Totals,
  intervals?: typeof Intervals,
): EquityResult {
  const { board, dead, game, rules, by } = situation;
  const estimate =
    sampling && ((pots: number, count: number) => intervals!.partEquity(pots, count, sampling.confidence));
  const players = situation.players.map((player, index): PlayerEquity => {
    const own = totals[index]!;
    const { equity, ...shares } = sharesOf(own, situation);
    return {
      range: player.range,
      combos: player.combos,
      liveCombos: player.liveCombos,
      ...(sampling ? intervals!.sampledEquity(own.splits, sampling.confidence) : { equity, low: equity, high: equity }),
      ...shares,
      ...describeParts(own.parts, player, situation, estimate),
    };
  });
  const { deck, wild, jokers } = rules;
  return {
    params: { board: formatCards(board), dead: formatCards(dead), game, deck, wild, jokers },
    method: sampling ? 'sampled' : 'exact',
    ...(by && { by }),
    ...(sampling && { ...sampling, trials: wholeWeight(totals) }),
    players,
  };
}
