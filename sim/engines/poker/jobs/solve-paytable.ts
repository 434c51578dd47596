import { at, InputError } from '../../../core/input/errors.ts';
import { readTextFile } from '../../../host/files/files.ts';
import { describeEnvironment } from '../../../host/installation.ts';
import { formatCard } from '../cards/cards.ts';
import { type CardsText, parseCards } from '../cards/parse-cards.ts';
import type { PaytableDocument } from '../documents.ts';
import { definePaytable, type Paytable, parsePaytable } from '../paytables/paytable.ts';
import { findSlips } from '../paytables/warnings.ts';
import type { SolvePaytableOptions } from './options.ts';

const MOST_FILE_MEGABYTES = 1;

export async function solvePaytable({ file, table, hand }: SolvePaytableOptions = {}): Promise<PaytableDocument> {
  if ((file === undefined) === (table === undefined)) throw new InputError('give either a file or a table');
  const paytable = table ? definePaytable(table) : await parsePaytable(readTextFile(file!, MOST_FILE_MEGABYTES), file);
  const [startMs, startUsage] = [performance.now(), process.cpuUsage()];
  const asked = hand === undefined ? {} : at('hand', () => rankHolds(paytable, hand));
  const { name, cards, draw, rules } = paytable;
  const [odds, warnings] = [paytable.odds(), findSlips(paytable)];
  const { user, system } = process.cpuUsage(startUsage);
  return {
    format: 1,
    kind: 'paytable',
    name,
    file,
    params: { cards, draw, wild: rules.wild, jokers: rules.jokers, deck: rules.deck },
    ...odds,
    ...asked,
    warnings,
    timing: { wallSeconds: (performance.now() - startMs) / 1000, cpuSeconds: (user + system) / 1e6 },
    environment: describeEnvironment(),
  };
}

function rankHolds(paytable: Paytable, text: CardsText): Pick<PaytableDocument, 'hand' | 'holds'> {
  const hand = parseCards(text);
  const holds = paytable.holds(hand).map((hold) => ({ ...hold, cards: hold.cards.map(formatCard) }));
  return { hand: hand.map(formatCard), holds };
}
