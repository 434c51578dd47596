import * as fc from 'fast-check';
import { createRandom } from '../../sim/core/random/random.ts';
import { choose, sum } from '../../sim/engines/poker/cards/combinations.ts';
import { sharesOf } from '../../sim/engines/poker/equity/answer/answer.ts';
import { exactWork } from '../../sim/engines/poker/equity/exact/exact.ts';
import { Sampler } from '../../sim/engines/poker/equity/sampled/sampler.ts';
import {
  countHandsOf,
  parseSituation,
  type Situation,
  type SituationOptions,
} from '../../sim/engines/poker/equity/situation.ts';
import { type Totals, totalsOf } from '../../sim/engines/poker/equity/totals.ts';
import { GAMES, HIGH, VARIANTS } from '../../sim/engines/poker/variants/games.ts';
import { defineProps } from '../define-props.ts';
import { anyCards, anyDeal, anyRange } from './arbitraries/poker.ts';
import { ensureClose, ensureLikely, isRefused } from './ensure.ts';
import { referenceEquity } from './references/poker-equity.ts';

const SAMPLED_SHOWDOWNS = 20_000;
const MOST_PLAIN_SHOWDOWNS = 4000;
const MOST_EXACT_SHOWDOWNS = 2e6;

const anyRangeQuestion = fc
  .tuple(
    fc.array(anyRange(), { minLength: 2, maxLength: 3 }),
    anyCards({ minLength: 3, maxLength: 5 }),
    fc.constantFrom('', '2'),
  )
  .map(([ranges, board, wild]): SituationOptions => ({ players: ranges.join(' vs '), board: board.join(' '), wild }));

const anyHandQuestion = fc
  .tuple(anyDeal(21, 21), fc.constantFrom(2, 3), fc.nat(1), fc.constantFrom(...GAMES), fc.nat(2))
  .map(([{ cards, ...rules }, players, toCome, game, extraCards]): SituationOptions => {
    const { givenCards, finalCards, boardCards, pots } = VARIANTS[game];
    // Jokers in a hand stand for any of the deck's, which would make it a range.
    const naturals = cards.filter((card) => card !== 'X');
    const board = naturals.splice(0, Math.max(boardCards - toCome, 0)).join(' ');
    const size = finalCards ? finalCards - toCome : Math.min(givenCards.fewest + extraCards, givenCards.most);
    const hands = Array.from({ length: size > 2 ? 2 : players }, () => naturals.splice(0, size).join(''));
    return { players: hands.join(' vs '), board, game, ...(pots.every((pot) => pot === HIGH) && rules) };
  });

// Too many deals to play out plainly, which is just where the exact methods take their short cuts.
const anyWideQuestion = fc
  .tuple(
    anyRange(),
    fc.oneof(anyRange(), fc.constant('random')),
    anyCards({ maxLength: 5 }),
    fc.constantFrom(4, 3, 0),
    fc.nat(1),
  )
  .map(([first, second, cards, boardCards, deadCards]): SituationOptions => {
    const [board, dead] = [cards.splice(0, boardCards), cards.splice(0, boardCards > 0 ? deadCards : 0)];
    return { players: `${first} vs ${second}`, board: board.join(' '), dead: dead.join(' ') };
  })
  .filter(canBeDealt);

/** Questions that take at most this many showdowns to play out. */
function anyQuestion(mostShowdowns: number): fc.Arbitrary<SituationOptions> {
  return fc
    .oneof(anyHandQuestion, anyRangeQuestion)
    .filter(canBeDealt)
    .filter((question) => {
      const situation = parseSituation(question);
      const { players, live, board, variant } = situation;
      const boards = choose(live.length, variant.boardCards - board.length);
      return players.reduce((ways, player) => ways * countHandsOf(player, situation), boards) <= mostShowdowns;
    });
}

function canBeDealt(question: SituationOptions): boolean {
  return !isRefused(() => parseSituation(question));
}

function equitiesOf(totals: Totals, situation: Situation): number[] {
  return totals.map((own) => sharesOf(own, situation).equity);
}

function exactEquities(situation: Situation): number[] {
  return equitiesOf(totalsOf(exactWork(situation)), situation);
}

export const equityProperties = defineProps({
  'poker equity: equities add up to 1': fc.property(anyQuestion(MOST_EXACT_SHOWDOWNS), (question) => {
    ensureClose('the sum', sum(exactEquities(parseSituation(question))), 1);
  }),

  'poker equity: the exact answer equals playing out every deal': fc.property(
    anyQuestion(MOST_PLAIN_SHOWDOWNS),
    (question) => {
      const situation = parseSituation(question);
      const expected = referenceEquity(situation);
      exactEquities(situation).forEach((equity, player) => {
        ensureClose(`player ${player + 1}`, equity, expected[player]!.equity);
      });
    },
  ),

  'poker equity: sampling agrees with the exact answer': fc.property(
    fc.oneof({ weight: 2, arbitrary: anyQuestion(MOST_EXACT_SHOWDOWNS) }, { weight: 1, arbitrary: anyWideQuestion }),
    fc.nat().map(String),
    (question, seed) => {
      const situation = parseSituation(question);
      const sampled = equitiesOf(new Sampler(situation).play(createRandom(seed), SAMPLED_SHOWDOWNS), situation);
      exactEquities(situation).forEach((equity, player) => {
        ensureLikely(`pots of player ${player + 1}`, sampled[player]! * SAMPLED_SHOWDOWNS, SAMPLED_SHOWDOWNS, equity);
      });
    },
  ),
});
