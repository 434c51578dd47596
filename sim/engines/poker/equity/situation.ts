import { at, InputError, quote } from '../../../core/input/errors.ts';
import type { OptionsOf } from '../../../core/input/options.ts';
import { type Card, formatCard, isJoker, MOST_JOKERS } from '../cards/cards.ts';
import { choose, combinations, sum } from '../cards/combinations.ts';
import { distinctCards, parseCards, splitTable } from '../cards/parse-cards.ts';
import { parseBoard } from '../evaluate/showdown.ts';
import type { SITUATION_OPTIONS } from '../options.ts';
import { checkRulesFit, type Game, parseGame, VARIANTS, type Variant } from '../variants/games.ts';
import { checkInDeck, deckCards, parseRules, type Rules } from '../variants/rules.ts';
import { type CardSet, cardSet, overlap } from './card-set.ts';
import { type Combo, checkRangesFit, checkSameSize, isRandom, jokersIn, rangeCombos } from './ranges/range.ts';

export type SituationOptions = OptionsOf<typeof SITUATION_OPTIONS>;

export type Hand = Combo & CardSet;

export interface Player {
  range: string;
  /** How many hands the range names, and how many of them the known cards leave possible. */
  combos: number;
  liveCombos: number;
  /** The possible hands; absent for `random`, which in Omaha would be a long list. */
  hands: Hand[] | undefined;
  /** The cards that the player gets beyond those: all of them for `random`, and in stud those still to come. */
  missingCards: number;
}

export const BREAKDOWNS = ['hand', 'card'] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

/** A checked question about equity. */
export interface Situation {
  rules: Rules;
  game: Game;
  variant: Variant;
  /** How many cards each player ends with. */
  holeCards: number;
  board: Card[];
  dead: Card[];
  /** The cards that are not on the board, not dead, and in no hand that is known for certain. */
  live: Card[];
  players: Player[];
  by?: Breakdown;
}

export const MOST_PLAYERS = 10;

export function parseSituation(options: SituationOptions): Situation {
  const game = parseGame(options.game);
  const variant = VARIANTS[game];
  const table = splitTable(options.players);
  if (table.players.length < 2 || table.players.length > MOST_PLAYERS) {
    const count = table.players.length;
    throw new InputError(`equity needs 2 to ${MOST_PLAYERS} players, as in "AhKh vs QQ+", not ${count}`);
  }
  if (table.board && options.board) throw new InputError('the board is given twice');
  const givenRules = parseRules(options);
  const board = at('board', () => parseBoard(table.board || options.board || '', variant, givenRules));
  const gone = at('dead cards', () => distinctCards([...board, ...parseCards(options.dead ?? '')]));
  at('dead cards', () => checkInDeck(gone, givenRules));

  const forPlayers = <T>(read: (range: string, index: number) => T) =>
    table.players.map((range, index) => at(`player ${index + 1}`, () => read(range, index)));
  const rules = withJokers(
    givenRules,
    gone.filter(isJoker).length,
    forPlayers((range) => jokersIn(range, variant)),
  );
  checkRulesFit(variant, rules);
  const named = forPlayers((range) => (isRandom(range) ? undefined : rangeCombos(range, rules, variant).map(toHand)));
  const holeCards = variant.finalCards ?? sharedSize(named) ?? variant.givenCards.fewest;
  const known = named.map((hands) => (hands?.length === 1 ? hands[0]!.cards : []));
  const deck = deckCards(rules);
  const live = deck.filter((card) => !gone.includes(card) && !known.flat().includes(card));

  const players = forPlayers((range, index): Player => {
    const hands = named[index] && possibleHands(named[index], [...gone, ...known.toSpliced(index, 1).flat()], range);
    return {
      range,
      combos: named[index]?.length ?? choose(deck.length, holeCards),
      liveCombos: hands?.length ?? choose(live.length, holeCards),
      hands,
      missingCards: holeCards - (hands?.[0]?.cards.length ?? 0),
    };
  });
  const needed = players.length * holeCards + variant.boardCards - board.length;
  if (needed > deck.length - gone.length) {
    throw new InputError(
      `too few cards: the hands${variant.boardCards > 0 ? ' and the board' : ''} need ${needed}, and ${deck.length - gone.length} are left`,
    );
  }
  checkRangesFit(players.flatMap(({ hands }) => (hands ? [hands] : [])));
  return { rules, game, variant, holeCards, board, dead: gone.slice(board.length), live, players };
}

/** Every hand that a player can end with. */
export function handsOf(
  { hands = [toHand({ cards: [], weight: 1 })], missingCards }: Player,
  { live }: Situation,
): Hand[] {
  if (missingCards === 0) return hands;
  return hands.flatMap(({ cards, weight }) => {
    const free = live.filter((card) => !cards.includes(card));
    return combinations(free, missingCards).map((more) => toHand({ cards: [...cards, ...more], weight }));
  });
}

/** The length of `handsOf`, without making the list. */
export function countHandsOf({ hands, missingCards }: Player, { live }: Situation): number {
  const held = hands?.[0]?.cards.filter((card) => live.includes(card)).length ?? 0;
  return (hands?.length ?? 1) * choose(live.length - held, missingCards);
}

/** Where the game leaves the size of a hand open, the hands that are named settle it for everyone. */
function sharedSize(ranges: (Hand[] | undefined)[]): number | undefined {
  const samples = ranges.flatMap((hands) => hands?.[0] ?? []);
  checkSameSize(samples, "the players' hands");
  return samples[0]?.cards.length;
}

function toHand({ cards, weight }: Combo): Hand {
  const { minors, majors } = cardSet(cards);
  return { cards, weight, minors, majors };
}

/** Unless told otherwise, the deck has as many jokers as the question shows. */
function withJokers(rules: Rules, shown: number, inRanges: number[]): Rules {
  if (rules.jokers === 0) return { ...rules, jokers: Math.min(shown + sum(inRanges), MOST_JOKERS) };
  if (shown > rules.jokers)
    throw new InputError(`${shown} jokers are on the board or dead, but the deck has ${rules.jokers}`);
  return rules;
}

function possibleHands(hands: Hand[], taken: Card[], range: string): Hand[] {
  const takenSet = cardSet(taken);
  const possible = hands.filter((hand) => !overlap(hand, takenSet));
  if (possible.length > 0) return possible;
  const clashing = taken.filter((card) => hands.some((hand) => hand.cards.includes(card))).map(formatCard);
  const problem = hands.length === 1 ? 'duplicate card' : `no hand of ${quote(range)} can be dealt without`;
  throw new InputError(`${problem} ${clashing.join(' ')}: already on the board, dead or in another hand`);
}
