// The outcomes of the equity model: as the kernel counts them, and as the evaluator judges each showdown.

import type { FlatOutcome, Outcome, Tally } from '../../../core/model/model.ts';
import type { Random } from '../../../core/random/random.ts';
import { formatCards } from '../cards/cards.ts';
import type { Sampler } from '../equity/sampled/sampler.ts';
import type { Situation } from '../equity/situation.ts';
import { SPLIT_SHARES, SPLITS, tiersOf } from '../equity/totals.ts';
import { tierOf } from '../evaluate/strength.ts';
import { playingCards } from '../variants/games.ts';
import { potEvents, shareOf, splitAmong, winnersOf } from '../variants/pots.ts';

/** The outcome that names a player's hand, for each pot. */
export const HANDS = [
  { name: 'category', label: 'hand' },
  { name: 'lowCategory', label: 'low' },
];

export const nameOf = (player: number, outcome: string): string => `player${player + 1}.${outcome}`;

// Made once, since joining and hashing the names for each block would slow a full table.
const knownNames = new WeakMap<Situation, ReturnType<typeof listNames>>();

function listNames({ players, variant }: Situation) {
  return players.map((_, player) => ({
    equity: nameOf(player, 'equity'),
    events: potEvents(variant).map(([name, { holds }]) => ({ name: nameOf(player, name), holds })),
    hands: variant.pots.map(({ tiers }, pot) => ({ name: nameOf(player, HANDS[pot]!.name), tiers })),
    cards: nameOf(player, 'cards'),
  }));
}

function namesOf(situation: Situation) {
  return knownNames.get(situation) ?? knownNames.set(situation, listNames(situation)).get(situation)!;
}

export function tallyShowdowns(sampler: Sampler, random: Random, count: number, tally: Tally): void {
  const add: Tally = (name, value, times) => times > 0 && tally(name, value, times);
  sampler.play(random, count).forEach((totals, player) => {
    const { equity, events, hands } = namesOf(sampler.situation)[player]!;
    for (const [split, times] of totals.splits.entries()) add(equity, SPLIT_SHARES[split]!, times);
    for (const { name, holds } of events) {
      const times = totals.splits.reduce((total, more, split) => (holds(SPLITS[split]!) ? total + more : total), 0);
      add(name, false, count - times);
      add(name, true, times);
    }
    for (const [pot, { name, tiers }] of hands.entries()) {
      for (const [tier, times] of tiersOf(totals, pot).entries()) add(name, tiers[tier]!, times);
    }
  });
}

export function* judgeShowdowns(sampler: Sampler, random: Random, count: number): Generator<Outcome> {
  const { rules, variant } = sampler.situation;
  for (const { board, hands: holes } of sampler.deals(random, count)) {
    const strengths = variant.pots.map((ranking) =>
      holes.map((hole) => ranking.strength(playingCards(hole, board, variant, ranking, rules), rules)),
    );
    const [highWinners, lowWinners] = strengths.map(winnersOf);
    const outcome: FlatOutcome = {};
    for (const [player, { equity, events, hands, cards }] of namesOf(sampler.situation).entries()) {
      const split = splitAmong(player, highWinners!, lowWinners);
      outcome[equity] = shareOf(split);
      for (const { name, holds } of events) outcome[name] = holds(split);
      for (const [pot, { name, tiers }] of hands.entries()) outcome[name] = tiers[tierOf(strengths[pot]![player]!)];
      outcome[cards] = formatCards(holes[player]!);
    }
    if (variant.boardCards > 0) outcome.board = formatCards(board);
    yield outcome;
  }
}
