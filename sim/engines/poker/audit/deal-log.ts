// Reads a log with one deal on each line. Its cards have names, as everywhere else, or numbers from 0 or from 1.
import { at, InputError, quote } from '../../../core/input/errors.ts';
import { formatCount, formatFixed } from '../../../core/text/numbers.ts';
import { formatCard } from '../cards/cards.ts';
import { parseCards, splitWords } from '../cards/parse-cards.ts';
import { holdsCards } from '../evaluate/showdown-file.ts';
import { deckCards } from '../variants/rules.ts';
import { type DealShape, MOST_DEALS, Tally } from './tally.ts';

/** Without `cards`, every deal must be as long as the first. */
export type WantedShape = Omit<DealShape, 'cards'> & { cards: number | undefined };

interface DealLog {
  tally: Tally;
  /** Of the deck's cards, as the log writes them. */
  names: string[];
  titleLines: number[];
}

const MOST_TITLE_LINES = 5;
const WHOLE_NUMBER = /^\d+$/;
const NEXT_LINE = /[^\n]*\n|[^\n]+/g;
/** Lines of joined cards are words that never come again. */
const MOST_REMEMBERED_WORDS = 10_000;

export function readDealLog(text: string, wanted: WantedShape): DealLog {
  if (countLines(text) > MOST_DEALS) throw new InputError(`a log holds at most ${formatFixed(MOST_DEALS)} lines`);
  const titleLines: number[] = [];
  let reader: DealReader | undefined;
  for (const { line, words } of linesOf(text)) {
    if (!reader && titleLines.length < MOST_TITLE_LINES && !words.some(holdsCards) && !isNumbered(words)) {
      titleLines.push(line);
      continue;
    }
    at(`line ${line}`, () => {
      reader ??= new DealReader(text, words, wanted);
      reader.read(words);
    });
  }
  if (!reader) throw new InputError('it holds no deals; write one on each line, such as "Ah 7c Td 2s 9h"');
  return { tally: reader.tally, names: reader.names, titleLines };
}

/** The names of the cards of a deck that is numbered from `first`. */
export function numberedNames(deckSize: number, first: number): string[] {
  return Array.from({ length: deckSize }, (_, index) => `card ${first + index}`);
}

function countLines(text: string): number {
  let lines = 0;
  for (let end = 0; end >= 0 && end + 1 < text.length; end = text.indexOf('\n', end + 1)) lines++;
  return lines;
}

function* linesOf(text: string): Generator<{ line: number; words: string[] }> {
  let line = 0;
  for (const [whole] of text.matchAll(NEXT_LINE)) {
    line++;
    const words = splitWords(whole.split('#', 1)[0]!);
    if (words.length > 0) yield { line, words };
  }
}

function isNumbered(words: string[]): boolean {
  return 2 * words.filter((word) => WHOLE_NUMBER.test(word)).length > words.length;
}

/** Whichever of 0 and the deck's size comes first tells where the numbers start. */
function firstNumber(text: string, deckSize: number): number {
  for (const { words } of linesOf(text)) {
    const end = isNumbered(words) ? words.map(Number).find((card) => card === 0 || card === deckSize) : undefined;
    if (end !== undefined) return end === 0 ? 0 : 1;
  }
  return 1;
}

class DealReader {
  readonly tally: Tally;
  readonly names: string[];
  readonly #deck: number[];
  readonly #firstNumber: number | undefined;
  readonly #known = new Map<string, number[]>();
  readonly #isCut: boolean;
  readonly #deal: Uint8Array;
  readonly #seen: Uint8Array;

  constructor(text: string, firstWords: string[], wanted: WantedShape) {
    const deck = deckCards(wanted.rules);
    this.#deck = deck;
    this.#firstNumber = isNumbered(firstWords) ? firstNumber(text, deck.length) : undefined;
    this.names = this.#firstNumber === undefined ? deck.map(formatCard) : numberedNames(deck.length, this.#firstNumber);
    const cards = wanted.cards ?? Math.min(firstWords.flatMap((word) => this.#cardsIn(word)).length, deck.length);
    this.tally = new Tally({ ...wanted, cards });
    this.#isCut = wanted.cards !== undefined;
    this.#deal = new Uint8Array(cards);
    this.#seen = new Uint8Array(deck.length);
  }

  read(words: string[]): void {
    const [deal, seen] = [this.#deal, this.#seen.fill(0)];
    let length = 0;
    for (const word of words) {
      for (const card of this.#known.get(word) ?? this.#cardsIn(word)) {
        if (seen[card]) throw new InputError(`${this.names[card]} is repeated`);
        seen[card] = 1;
        if (length < deal.length) deal[length] = card;
        length++;
      }
    }
    const has = (): string => `this deal has ${formatCount(length, 'card')}`;
    if (this.#isCut && length < deal.length) throw new InputError(`${has()}, and ${deal.length} are to be tested`);
    if (!this.#isCut && length !== deal.length) {
      throw new InputError(`${has()}, but the first has ${deal.length}; --cards N tests the first N of each`);
    }
    this.tally.add(deal);
  }

  /** As indexes into the deck. */
  #cardsIn(word: string): number[] {
    const cards = this.#firstNumber === undefined ? this.#named(word) : [this.#numbered(word, this.#firstNumber)];
    if (this.#known.size < MOST_REMEMBERED_WORDS) this.#known.set(word, cards);
    return cards;
  }

  #named(word: string): number[] {
    return parseCards(word).map((card) => {
      if (card >= this.#deck[0]! && card <= this.#deck.at(-1)!) return card - this.#deck[0]!;
      throw new InputError(`${formatCard(card)} is not in the deck; see --deck and --jokers`);
    });
  }

  #numbered(word: string, first: number): number {
    const last = first + this.#deck.length - 1;
    if (WHOLE_NUMBER.test(word) && Number(word) >= first && Number(word) <= last) return Number(word) - first;
    throw new InputError(`unknown card ${quote(word)}: this log numbers its cards from ${first} to ${last}`);
  }
}
