import { defineModel } from '../../../core/model/model.ts';
import { spelledOut } from '../../../core/model/presentation.ts';
import { z } from '../../../core/zod.ts';
import { splitTable } from '../cards/split-table.ts';
import { BLOCK_SHOWDOWNS, GROUPS_ONLY_VERSION, SAMPLER_VERSION, Sampler } from '../equity/sampled/sampler.ts';
import { parseSituation } from '../equity/situation.ts';
import { GAMES, VARIANTS } from '../variants/games.ts';
import { potEvents } from '../variants/pots.ts';
import { HANDS, judgeShowdowns, nameOf, tallyShowdowns } from './equity-outcomes.ts';
import { listText, ruleParameters } from './parameters.ts';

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
