import { z } from 'zod';
import { defineModel, type FlatOutcome, type Outcome, type Tally } from '../../../core/model/model.ts';
import { spelledOut } from '../../../core/model/presentation.ts';
import type { Random } from '../../../core/random/random.ts';
import { formatCards } from '../cards/cards.ts';
import { splitTable } from '../cards/parse-cards.ts';
import { BLOCK_SHOWDOWNS, GROUPS_ONLY_VERSION, SAMPLER_VERSION, Sampler } from '../equity/sampled/sampler.ts';
import { parseSituation, type Situation } from '../equity/situation.ts';
import { SPLIT_SHARES, SPLITS, tiersOf } from '../equity/totals.ts';
import { tierOf } from '../evaluate/strength.ts';
import { GAMES, playingCards, VARIANTS } from '../variants/games.ts';
import { potEvents, shareOf, splitAmong, winnersOf } from '../variants/pots.ts';
import { listText, ruleParameters } from './parameters.ts';

// The outcomes of the equity model: as the kernel counts them, and as the evaluator judges each showdown.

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

function tallyShowdowns(sampler: Sampler, random: Random, count: number, tally: Tally): void {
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

function* judgeShowdowns(sampler: Sampler, random: Random, count: number): Generator<Outcome> {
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

/** One record of the entries of every player, whose names are completed. */
function forPlayers<Value>(
  players: string,
  entries: (player: number) => (readonly [string, Value])[],
): Record<string, Value> {
  const named = splitTable(players).players.flatMap((_, player) =>
    entries(player).map(([name, value]) => [nameOf(player, name), value]),
  );
  return Object.fromEntries(named);
}

/** Deals each player a hand from their range, completes the board, and shares out the pot. */
export const equity = defineModel({
  name: 'equity',
  description: "Each player's share of the pot, for poker hands and ranges",
  version: SAMPLER_VERSION,
  earlierVersions: [GROUPS_ONLY_VERSION],
  defaultTrials: 1_000_000,
  params: z.object({
    players: listText(' vs ').default('AhKh vs random').describe('2 to 10 hands or ranges, with vs between them'),
    board: listText(' ').default('').describe('Up to five cards that are already on the board'),
    dead: listText(' ').default('').describe('Cards that cannot be dealt'),
    game: z.enum(GAMES).default('holdem').describe('The variant of poker'),
    ...ruleParameters,
  }),
  prepare: (params, _files, earlierVersion) => new Sampler(parseSituation(params), earlierVersion),
  outcomes: ({ players, game, deck }) =>
    forPlayers(players, (player) => [
      ['equity', { label: `Player ${player + 1}'s share of the pot` }],
      ...potEvents(VARIANTS[game]).map(
        ([name, { label }]) => [name, { label: `Player ${player + 1} ${label}` }] as const,
      ),
      ...VARIANTS[game].pots.map((ranking, pot) => {
        const { name, label } = HANDS[pot]!;
        return [
          name,
          { label: `Player ${player + 1}'s ${label}`, values: spelledOut(ranking.categories(deck)) },
        ] as const;
      }),
    ]),
  categories: ({ players, game, deck }) =>
    forPlayers(players, () => VARIANTS[game].pots.map((ranking, pot) => [HANDS[pot]!.name, ranking.categories(deck)])),
  bounds: ({ players }) => forPlayers<[number, number]>(players, () => [['equity', [0, 1]]]),
  batch: {
    blockTrials: BLOCK_SHOWDOWNS,
    tally: tallyShowdowns,
    outcomes: judgeShowdowns,
  },
});
