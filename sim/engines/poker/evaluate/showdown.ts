import { checkOptions } from '../../../core/input/check-options.ts';
import { at, InputError } from '../../../core/input/errors.ts';
import { type Card, formatCard, isJoker } from '../cards/cards.ts';
import { distinctCards, parseCards, splitTable } from '../cards/parse-cards.ts';
import {
  checkRulesFit,
  describeGivenCards,
  type Game,
  parseGame,
  playingCards,
  takesCards,
  VARIANTS,
  type Variant,
} from '../variants/games.ts';
import { shareOf, splitAmong, winnersOf } from '../variants/pots.ts';
import { checkInDeck, parseRules, type RuleOptions, type Rules } from '../variants/rules.ts';
import { FEWEST_CARDS, MOST_CARDS } from './evaluate.ts';
import type { HandValue } from './hand-value.ts';

export interface Showdown {
  board: string[];
  /** In hi-lo a hand also has its `low`, which is null if it does not qualify, and its `share` of the pot. */
  hands: (HandValue & { cards: string[]; low?: HandValue | null; share?: number })[];
  /** Indexes into `hands`, from 0; more than one when they tie. In hi-lo, the winners of the high. */
  winners: number[];
  /** Only in hi-lo; empty when nobody has a low. */
  lowWinners?: number[];
}

const FLOP_CARDS = 3;

/**
 * Names each hand of a line such as `AhKh vs QsQd on 2c7d9hTsJs`, and finds the winners.
 * `game` is `holdem` by default, in which any five cards play.
 */
export function showdown(line: string, options: Omit<RuleOptions, 'jokers'> & { game?: Game } = {}): Showdown {
  checkOptions('showdown', options, 'wild deck game');
  if (typeof line !== 'string') throw new InputError('a showdown is text such as "AhKh vs QsQd on 2c7d9hTsJs"');
  return judgeLine(line, parseRules(options), parseGame(options.game));
}

export function judgeLine(line: string, rules: Rules, game: Game): Showdown {
  const variant = VARIANTS[game];
  const table = splitTable(line);
  const board = at('board', () => parseBoard(table.board, variant, rules));
  const hands = table.players.map((text, index) => {
    const judge = () => judgeHand(parseCards(text), board, variant, rules);
    return table.players.length > 1 ? at(`hand ${index + 1}`, judge) : judge();
  });
  const winners = winnersOf(hands.map(({ strength }) => strength));
  const judged = { board: board.map(formatCard), hands, winners };
  if (variant.pots.length === 1) return judged;
  const lowWinners = winnersOf(hands.map(({ low }) => low?.strength ?? 0));
  const shared = hands.map((hand, index) => ({ ...hand, share: shareOf(splitAmong(index, winners, lowWinners)) }));
  return { ...judged, hands: shared, lowWinners };
}

export function parseBoard(text: string, { title, boardCards }: Variant, rules: Rules): Card[] {
  const board = parseCards(text);
  if (board.length > boardCards) {
    throw new InputError(boardCards > 0 ? `at most ${boardCards} cards fit, not ${board.length}` : `${title} has none`);
  }
  checkInDeck(board, rules);
  return board;
}

function judgeHand(given: Card[], givenBoard: Card[], variant: Variant, rules: Rules): Showdown['hands'][number] {
  checkInDeck(given, rules);
  const shared = given.find((card) => !isJoker(card) && givenBoard.includes(card));
  if (shared !== undefined) throw new InputError(`duplicate card ${formatCard(shared)}: it is also on the board`);
  const cards = distinctCards([...given, ...givenBoard]);
  const [hole, board] = [cards.slice(0, given.length), cards.slice(given.length)];
  checkRulesFit(variant, { ...rules, jokers: rules.jokers + cards.filter(isJoker).length });
  checkSize(hole, board, variant);
  const [high, low] = variant.pots.map((ranking) => {
    const playing = playingCards(hole, board, variant, ranking, rules);
    return ranking.strength(playing, rules) > 0 ? ranking.value(playing, rules) : null;
  });
  return { cards: hole.map(formatCard), ...high!, ...(low !== undefined && { low }) };
}

function checkSize(hole: Card[], board: Card[], variant: Variant): void {
  const count = hole.length + board.length;
  if (hole.length === 0) throw new InputError('no cards are given');
  if (variant.playsTwo) {
    const sizes = describeGivenCards(variant);
    if (!takesCards(variant, hole.length)) throw new InputError(`an Omaha hand has ${sizes} cards, not ${hole.length}`);
    if (board.length < FLOP_CARDS) throw new InputError('Omaha needs a board of 3 to 5 cards: HAND on BOARD');
  } else if (count < FEWEST_CARDS || count > MOST_CARDS) {
    const looksLikeOmaha = takesCards(VARIANTS.omaha, hole.length) && board.length >= FLOP_CARDS;
    const advice = looksLikeOmaha ? '; for Omaha, set the game to omaha' : '';
    throw new InputError(`a hand needs ${FEWEST_CARDS} to ${MOST_CARDS} cards, not ${count}${advice}`);
  }
}
