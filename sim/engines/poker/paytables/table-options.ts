// A paytable as it is written, in a file or in code, and its checking. Each error names the key that is at fault.
import { InputError } from '../../../core/input/errors.ts';
import { blaming } from '../../../core/input/option-error.ts';
import { parseHandSize } from '../count-hands.ts';
import { FEWEST_CARDS } from '../evaluate/evaluate.ts';
import { parseRules, type RuleOptions, type Rules } from '../variants/rules.ts';
import { readFields, readName, readYesOrNo } from './fields.ts';
import type { PayRow } from './pay-rows.ts';
import { checkRow, type RowOptions } from './row-options.ts';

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
