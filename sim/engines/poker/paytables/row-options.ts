import { parseAmount, parseNumber } from '../../../core/input/amount.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import { formatCount, formatFixed, spellOut } from '../../../core/text/numbers.ts';
import { RANK_LETTERS } from '../cards/cards.ts';
import { readRank, splitWords } from '../cards/parse-cards.ts';
import { CATEGORIES, type Category } from '../evaluate/categories.ts';
import { MOST_CARDS } from '../evaluate/evaluate.ts';
import { readFields, readName, readYesOrNo } from './fields.ts';
import type { PayRow } from './pay-rows.ts';

/** Ranks and spans of ranks, such as `'J, Q'`, `'5-K'` or `[2, 3, 4]`. */
type RanksText = string | number | readonly (string | number)[];

export interface RowOptions extends Omit<PayRow, 'name' | 'ranks' | 'kicker'> {
  /** Default: the conditions, in words. */
  name?: string | undefined;
  ranks?: RanksText | undefined;
  kicker?: RanksText | undefined;
}

const KEYS = ['name', 'hand', 'ranks', 'kicker', 'natural', 'wilds', 'pays'] as const;
const WITH_KICKERS: Category[] = ['fourOfAKind', 'fullHouse', 'threeOfAKind', 'twoPair', 'pair'];
const MOST_PAY = 1e9;

export function checkRow(given: unknown, place: string): PayRow {
  const read = readFields(given, KEYS, place, 'a row is a map of keys, such as "{ hand: flush, pays: 6 }"');
  const conditions = {
    hand: read('hand', readHand),
    ranks: read('ranks', readRanks),
    kicker: read('kicker', readRanks),
    natural: read('natural', (value) => readYesOrNo('natural', value)),
    wilds: read('wilds', (value) => parseAmount('wilds', String(value), 0, MOST_CARDS)),
  };
  const { hand, ranks, kicker, natural, wilds } = conditions;
  const pays = read('pays', readPay);
  if (pays === undefined) throw new OptionError(place, 'a row needs "pays"');
  if (!hand && (ranks || kicker || natural !== undefined || wilds === undefined)) {
    throw new OptionError(place, 'a row needs "hand", unless "wilds" is its only condition');
  }
  if (kicker && !WITH_KICKERS.includes(hand!)) throw new OptionError(`${place}.kicker`, `${hand} has no kicker`);
  return { name: read('name', readName) ?? describe(conditions), pays, ...conditions };
}

function readHand(value: unknown): Category {
  const letters = String(value).replace(/[-_ ]/g, '').toLowerCase();
  const hand = CATEGORIES.find((category) => category.toLowerCase() === letters);
  if (!hand) throw unknownName('hand', String(value), CATEGORIES);
  return hand;
}

function readRanks(value: unknown): string[] {
  const spans = splitWords([value].flat().map(String)).map((word) => {
    const ends = word.split('-').map(readRank);
    if (ends.length > 2 || ends.includes(undefined)) {
      throw new InputError(`unknown rank ${quote(word)}: write 2-9, T or 10, J, Q, K, A, or a span such as 5-K`);
    }
    const [from, to = from] = ends as [number, number?];
    // A-4 may mean four ranks or eleven.
    if (to < from) throw new InputError(`a span rises from the two to the ace, which ${quote(word)} does not`);
    return RANK_LETTERS.slice(from, to + 1);
  });
  if (spans.length === 0) throw new InputError('no rank is named');
  return [...RANK_LETTERS].filter((letter) => spans.some((span) => span.includes(letter)));
}

function readPay(value: unknown): number {
  const pays = Array.isArray(value) ? undefined : parseNumber(String(value));
  if (pays !== undefined && pays >= 0 && pays <= MOST_PAY) return pays;
  throw new InputError(`pays must be a number from 0 to ${formatFixed(MOST_PAY)}, not ${quote(String(value))}`);
}

/** Such as `four of a kind (A) with 2-4`. */
function describe({ hand, ranks, kicker, natural, wilds }: Omit<PayRow, 'name' | 'pays'>): string {
  const words = [
    natural !== undefined && (natural ? 'natural' : 'wild'),
    hand && spellOut(hand),
    ranks && `(${listRanks(ranks)})`,
    kicker && `with ${listRanks(kicker)}`,
    wilds !== undefined && `${hand ? 'holding ' : ''}${formatCount(wilds, 'wild card')}`,
  ];
  return words.filter(Boolean).join(' ');
}

function listRanks(letters: string[]): string {
  const isSpan = letters.length > 2 && RANK_LETTERS.includes(letters.join(''));
  return isSpan ? `${letters[0]}-${letters.at(-1)}` : letters.join(', ');
}
