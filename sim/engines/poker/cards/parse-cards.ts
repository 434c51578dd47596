import { InputError, quote } from '../../../core/input/errors.ts';
import {
  type Card,
  cardOf,
  FIRST_JOKER,
  formatCard,
  isJoker,
  MOST_JOKERS,
  RANK_LETTERS,
  rankOf,
  SUIT_LETTERS,
} from './cards.ts';

const VERSUS = /(?<![a-z])(?:vs\b\.?|versus\b)/i;
const ON = /\bon\b/i;

/** Cuts `A vs B on BOARD` into the text of each player and of the board. */
export function splitTable(text: string): { players: string[]; board: string } {
  const [seats = '', board, ...extra] = text.split(ON);
  if (extra.length > 0 || VERSUS.test(board ?? '')) {
    throw new InputError('the board comes once, after the last player: A vs B on BOARD');
  }
  if (board?.trim() === '') throw new InputError('no board follows "on"');
  return { players: seats.split(VERSUS).map((player) => player.trim()), board: board?.trim() ?? '' };
}

const COUNT_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/**
 * Spells out how often each rank occurs, in order of first appearance. It reads bare ranks, which keep their first
 * spelling, or whole cards.
 * @example computeRanks('q 3 4 3 4') // 'one q two 3 two 4'
 */
export function computeRanks(ranks: CardsText): string {
  const seen = new Map<number, { spelling: string; count: number }>();
  for (const [rank, spelling] of splitWords(ranks).flatMap(ranksIn)) {
    const entry = seen.get(rank) ?? { spelling, count: 0 };
    entry.count++;
    seen.set(rank, entry);
  }
  return [...seen.values()].map(({ spelling, count }) => `${COUNT_WORDS[count] ?? count} ${spelling}`).join(' ');
}

function ranksIn(word: string): [rank: number, spelling: string][] {
  const rank = readRank(word);
  if (rank !== undefined) return [[rank, word]];
  const cards = readCards(word);
  if (!cards) throw new InputError(`unknown rank ${quote(word)}: write 2-9, T or 10, J, Q, K or A`);
  return cards.map((card) => {
    const letter = isJoker(card) ? 'joker' : RANK_LETTERS[rankOf(card)]!.toLowerCase();
    return [rankOf(card), letter === 't' ? '10' : letter];
  });
}

/** Text such as `h4 d10`, `AsKs` or `[Q♦, X]`, or a list of such texts. */
export type CardsText = string | readonly string[];

const SEPARATORS = /[\s,;|'"`‘’“”()[\]{}\u200b]+/;
const RANK = '10|[2-9tjqka]';
const SUIT = '[cdhs♣♦♥♠♧♢♡♤]';
const SUIT_SIGNS = `${SUIT_LETTERS}♣♦♥♠♧♢♡♤`;
const EMOJI_STYLE = /[\ufe0e\ufe0f]/g;
const WHOLE_RANK = new RegExp(`^(?:${RANK})$`, 'i');
// No letter is both a rank and a suit, so the first character of a card tells which way round it is written.
const NEXT_CARD = new RegExp(`joker|x|(${RANK})(${SUIT})|(${SUIT})(${RANK})`, 'giy');

/** The words of a text, without the commas, quotes and brackets around them. */
export function splitWords(text: CardsText): string[] {
  const pieces: readonly unknown[] = Array.isArray(text) ? text : [text];
  if (!pieces.every((piece) => typeof piece === 'string' || Number.isInteger(piece))) {
    throw new InputError('cards must be text such as "Ah Kd", or a list of such texts');
  }
  return pieces.join(' ').replace(EMOJI_STYLE, '').split(SEPARATORS).filter(Boolean);
}

/** The rank that a word such as `q` or `10` names. */
export function readRank(word: string): number | undefined {
  if (!WHOLE_RANK.test(word)) return undefined;
  return RANK_LETTERS.indexOf(word === '10' ? 'T' : word.toUpperCase());
}

/** The cards that a word such as `AsKs` consists of. Every joker comes back as the first joker. */
export function readCards(word: string): Card[] | undefined {
  const cards: Card[] = [];
  let length = 0;
  for (const [text, rankFirst, suitSecond, suitFirst, rankSecond] of word.matchAll(NEXT_CARD)) {
    const [rank, suit] = [rankFirst ?? rankSecond, suitFirst ?? suitSecond];
    cards.push(rank && suit ? cardOf(readRank(rank)!, SUIT_SIGNS.indexOf(suit.toLowerCase()) % 4) : FIRST_JOKER);
    length += text.length;
  }
  return length === word.length ? cards : undefined;
}

/**
 * Reads cards written rank first or suit first, in any case, joined or apart.
 * @throws InputError for a word that is no card, a card that comes twice, or more than four jokers.
 */
export function parseCards(text: CardsText): Card[] {
  return distinctCards(splitWords(text).flatMap((word) => readCards(word) ?? refuseCard(word)));
}

function refuseCard(word: string): never {
  throw new InputError(`unknown card ${quote(word)}: write a rank (2-9, T or 10, J, Q, K, A) and a suit (c, d, h, s)`);
}

/** The same cards with each joker given a number of its own; any other card may come only once. */
export function distinctCards(cards: readonly Card[]): Card[] {
  let jokers = 0;
  return cards.map((card, index) => {
    if (!isJoker(card)) {
      if (cards.indexOf(card) < index) throw new InputError(`duplicate card ${formatCard(card)}`);
      return card;
    }
    if (jokers === MOST_JOKERS) throw new InputError(`a deck holds at most ${MOST_JOKERS} jokers`);
    return FIRST_JOKER + jokers++;
  });
}
