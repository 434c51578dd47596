import { parseAmount } from '../../../core/input/amount.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import type { OptionsOf } from '../../../core/input/options.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import {
  type Card,
  cardOf,
  FIRST_JOKER,
  formatCard,
  isJoker,
  MOST_JOKERS,
  RANK_COUNT,
  RANK_LETTERS,
  rankOf,
  SUITS,
  suitOf,
} from '../cards/cards.ts';
import { readCards, readRank, splitWords } from '../cards/parse-cards.ts';
import type { RULE_OPTIONS } from '../options.ts';

export const DECKS = ['standard', 'short'] as const;
export type Deck = (typeof DECKS)[number];

export type { WildText } from '../options.ts';

export type RuleOptions = OptionsOf<typeof RULE_OPTIONS>;

/** Checked rules, as `parseRules` returns them. */
export interface Rules {
  readonly deck: Deck;
  /** The wild ranks and cards in their usual spelling, without jokers; empty when there are none. */
  readonly wild: string;
  readonly jokers: number;
  /** 0 for a two, or 4 for the six of a short deck. */
  readonly lowestRank: number;
  /** For each rank, one bit for each suit that is wild. The last entry is for the jokers. */
  readonly wildSuits: readonly number[];
}

const SIX = 4;
const ALL_SUITS = 0b1111;

/** Checks a choice of deck and wild cards once, for use with many hands. */
export function parseRules(options: RuleOptions = {}): Rules {
  const deck = parseChoice('deck', options.deck, DECKS);
  const lowestRank = deck === 'short' ? SIX : 0;
  const named = splitWords([options.wild ?? []].flat() as string[]).flatMap(readWild);
  const wildSuits = [...Array<number>(RANK_COUNT).fill(0), ALL_SUITS];
  for (const card of named) wildSuits[rankOf(card)]! |= 1 << suitOf(card);
  const absent = wildSuits.findIndex((suits, rank) => suits !== 0 && rank < lowestRank);
  if (absent >= 0) throw new InputError(`a ${RANK_LETTERS[absent]} cannot be wild: the short deck starts at the sixes`);
  const given = parseAmount('jokers', options.jokers ?? 0, 0, MOST_JOKERS);
  const jokers = parseAmount('jokers', Math.max(given, named.filter(isJoker).length), 0, MOST_JOKERS);
  return { deck, wild: formatWild(wildSuits), jokers, lowestRank, wildSuits };
}

export function isWild(card: Card, rules: Rules): boolean {
  return ((rules.wildSuits[rankOf(card)]! >> suitOf(card)) & 1) === 1;
}

export function hasWilds(rules: Rules): boolean {
  return rules.wild !== '' || rules.jokers > 0;
}

/** Every card of the deck, in order, with the jokers last. */
export function deckCards(rules: Rules): Card[] {
  const first = cardOf(rules.lowestRank, 0);
  return Array.from({ length: FIRST_JOKER + rules.jokers - first }, (_, index) => first + index);
}

export function checkInDeck(cards: readonly Card[], rules: Rules): void {
  const absent = cards.find((card) => rankOf(card) < rules.lowestRank);
  if (absent !== undefined) throw new InputError(`${formatCard(absent)} is not in the short deck (sixes to aces)`);
}

/** The first choice is the default. Case and punctuation do not matter: `Hold'em Hi/Lo`. */
export function parseChoice<Choice extends string>(
  what: string,
  given: string | undefined,
  choices: readonly Choice[],
): Choice {
  const letters = (name: unknown) =>
    String(name)
      .replace(/['’ /-]/g, '')
      .toLowerCase();
  const choice = choices.find((choice) => letters(choice) === letters(given ?? choices[0]));
  if (!choice) throw unknownName(what, String(given), choices);
  return choice;
}

function readWild(word: string): Card[] {
  if (word.toLowerCase() === 'none') return [];
  const rank = readRank(word);
  const cards = rank === undefined ? readCards(word) : SUITS.map((suit) => cardOf(rank, suit));
  if (!cards) throw new InputError(`unknown wild card ${quote(word)}: name ranks (2,3), cards (Jh,Js) or a joker (X)`);
  return cards;
}

function formatWild(wildSuits: readonly number[]): string {
  const words = [...RANK_LETTERS].flatMap((letter, rank) => {
    const suits = SUITS.filter((suit) => (wildSuits[rank]! >> suit) & 1);
    return suits.length === SUITS.length ? [letter] : suits.map((suit) => formatCard(cardOf(rank, suit)));
  });
  return words.join(',');
}
