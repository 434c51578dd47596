// A paytable as it is written, in a file or in code, and its checking. Each error names the key that is at fault.

import { parseAmount, parseNumber } from '../../../core/input/amount.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import { blaming, OptionError } from '../../../core/input/option-error.ts';
import { unknownName } from '../../../core/input/unknown-name.ts';
import { formatCount, formatFixed, spellOut } from '../../../core/text/numbers.ts';
import { RANK_LETTERS } from '../cards/cards.ts';
import { readRank, splitWords } from '../cards/parse-cards.ts';
import { parseHandSize } from '../count-hands.ts';
import { CATEGORIES, type Category } from '../evaluate/categories.ts';
import { FEWEST_CARDS, MOST_CARDS } from '../evaluate/evaluate.ts';
import { parseRules, type RuleOptions, type Rules } from '../variants/rules.ts';
import type { PayRow } from './pay-rows.ts';

/** Ranks and spans of ranks, such as `'J, Q'`, `'5-K'` or `[2, 3, 4]`. */
type RanksText = string | number | readonly (string | number)[];

export interface RowOptions extends Omit<PayRow, 'name' | 'ranks' | 'kicker'> {
  /** Default: the conditions, in words. */
  name?: string | undefined;
  ranks?: RanksText | undefined;
  kicker?: RanksText | undefined;
}

const ROW_KEYS = ['name', 'hand', 'ranks', 'kicker', 'natural', 'wilds', 'pays'] as const;
const WITH_KICKERS: Category[] = ['fourOfAKind', 'fullHouse', 'threeOfAKind', 'twoPair', 'pair'];
const MOST_PAY = 1e9;

function checkRow(given: unknown, place: string): PayRow {
  const read = readFields(given, ROW_KEYS, place, 'a row is a map of keys, such as "{ hand: flush, pays: 6 }"');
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

export interface PaytableOptions extends RuleOptions {
  name?: string | undefined;
  /** Cards in a hand: 5 (the default), or without a draw up to 7. */
  cards?: number | string | undefined;
  /** One draw under the best play (the default); false pays the hand as it is dealt. */
  draw?: boolean | undefined;
  /** A hand takes the best-paying row that it matches, or else 0. */
  pays: readonly RowOptions[];
}

export interface CheckedTable {
  name: string | undefined;
  rules: Rules;
  cards: number;
  draw: boolean;
  /** The rows as they were given, and last one for the hands that match none. */
  rows: PayRow[];
}

const KEYS = ['name', 'description', 'wild', 'jokers', 'deck', 'cards', 'draw', 'pays'] as const;
const MOST_ROWS = 100;

export function checkTable(options: unknown): CheckedTable {
  const read = readFields(options, KEYS, '', 'a paytable is a map of keys, with its rows under "pays"');
  const ruleOptions: Record<string, unknown> = {};
  // One at a time, so that an error has the line of its key.
  for (const key of ['deck', 'jokers', 'wild'] as const) {
    read(key, (value) => parseRules(Object.assign(ruleOptions, { [key]: value })));
  }
  const draw = read('draw', (value) => readYesOrNo('draw', value)) ?? true;
  const cards = read('cards', (value) => checkCards(String(value), draw)) ?? FEWEST_CARDS;
  const given = read('pays', (value) => value);
  const rows = blaming('pays', () => checkList(given)).map((row, index) => checkRow(row, `pays.${index}`));
  const name = read('name', readName);
  return { name, rules: parseRules(ruleOptions), cards, draw, rows: [...rows, { name: 'nothing', pays: 0 }] };
}

function checkCards(given: string, draw: boolean): number {
  const cards = parseHandSize(given);
  if (draw && cards !== FEWEST_CARDS) {
    throw new InputError(`a draw is played with ${FEWEST_CARDS} cards; add "draw: false" to pay ${cards} as dealt`);
  }
  return cards;
}

function checkList(rows: unknown): unknown[] {
  if (!Array.isArray(rows) || rows.length === 0) {
    throw new InputError('"pays" must be a list of rows, such as "- { hand: flush, pays: 6 }"');
  }
  if (rows.length > MOST_ROWS) throw new InputError(`a paytable has at most ${MOST_ROWS} rows, not ${rows.length}`);
  return rows;
}

/** Gives what `parse` makes of a key's value, or undefined if the key is absent. */
type FieldReader<Key> = <Value>(key: Key, parse: (value: unknown) => Value) => Value | undefined;

/** Checks that `map` has only these keys, in any case. `place` is its own dotted path, and `shape` says what it is. */
function readFields<Key extends string>(
  map: unknown,
  keys: readonly Key[],
  place: string,
  shape: string,
): FieldReader<Key> {
  if (typeof map !== 'object' || map === null || Array.isArray(map)) throw new OptionError(place, shape);
  const pathOf = (key: string): string => (place ? `${place}.${key}` : key);
  const values = new Map<string, unknown>();
  for (const [given, value] of Object.entries(map)) {
    const key = keys.find((key) => key === given.toLowerCase());
    if (!key && place && value === null) {
      const advice = 'write a list in brackets, and a number with no comma';
      throw new OptionError(pathOf(given), `a comma ends a value, so ${quote(given)} stands alone: ${advice}`);
    }
    if (!key) throw new OptionError(pathOf(given), unknownName('key', given, keys).message);
    if (values.has(key)) throw new OptionError(pathOf(key), `${key} is given twice`);
    // A condition that was left blank would otherwise match every hand.
    if (value === null) throw new OptionError(pathOf(key), `${key} has no value`);
    values.set(key, value);
  }
  return (key, parse) =>
    values.get(key) === undefined ? undefined : blaming(pathOf(key), () => parse(values.get(key)));
}

function readYesOrNo(key: string, value: unknown): boolean {
  if (/^(true|yes)$/i.test(String(value))) return true;
  if (/^(false|no)$/i.test(String(value))) return false;
  throw new InputError(`${key} must be true or false, not ${quote(String(value))}`);
}

function readName(value: unknown): string {
  if (typeof value === 'object') throw new InputError('a name must be text');
  return String(value);
}
