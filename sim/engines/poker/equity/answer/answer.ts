import { formatCards } from '../../cards/cards.ts';
import type { Game } from '../../variants/games.ts';
import type { Deck } from '../../variants/rules.ts';
import type { Breakdown } from '../situation.ts';
import { type Totals, wholeWeight } from '../totals.ts';
import type { EquityPlan } from '../work.ts';
import type * as Intervals from './intervals.ts';
import type { Equity } from './intervals.ts';
import { describeParts, type Parts, type Shares, sharesOf } from './shares.ts';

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
