import { type OptionsOf, option } from '../../../core/input/options.ts';
import { CONTROL_OPTIONS, NOTICE_OPTION } from '../../../jobs/job.ts';
import type { CardsText } from '../cards/parse-cards.ts';
import { DECK_OPTION, GAME_OPTION, WILD_OPTION } from '../options.ts';
import type { PaytableOptions } from '../paytables/table-options.ts';
import type { Shuffle } from './audit/call-shuffle.ts';

export const HAND_OPTIONS = {
  /** One `HAND [vs HAND]… [on BOARD]`. */
  cards: option.texts<string>('[cards...]', 'cards such as h4, 4h, 10d, Q♦, AsKs, or X for a joker', { joinedBy: ' ' }),
  /** A file with one of those on each line; `-` is standard input. */
  file: option.text('--file <file>', 'read one hand or showdown from each line (- for standard input)'),
  ...WILD_OPTION,
  ...DECK_OPTION,
  ...GAME_OPTION,
  /** Told of each line of the file that is taken for a title. */
  onNotice: NOTICE_OPTION.onNotice,
};
/** Give either `cards` or `file`. */
export type JudgeHandsOptions = OptionsOf<
  typeof HAND_OPTIONS & typeof WILD_OPTION & typeof DECK_OPTION & typeof GAME_OPTION
>;

export const PAYTABLE_OPTIONS = {
  /** YAML or JSON; `-` is standard input. */
  file: option.text(
    '<file>',
    'YAML or JSON with the rows under "pays", and perhaps wild, jokers, deck, cards and draw',
  ),
  /** What such a file holds. */
  table: option.code<PaytableOptions>(),
  /** Five cards, whose holds are ranked. */
  hand: option.text<CardsText>('--hand <cards...>', 'rank the 32 holds of these five cards'),
};
/** Give either `file` or `table`. */
export type SolvePaytableOptions = OptionsOf<typeof PAYTABLE_OPTIONS>;

export const AUDIT_OPTIONS = {
  /** A log with one deal on each line (`-` is standard input), or a module whose default export is a shuffle. */
  file: option.text('<file>', 'a log with one deal a line (- for standard input), or a module that exports a shuffle'),
  /** It runs on the calling thread, and so has no timeout. */
  shuffle: option.code<Shuffle>(),
  /** How often a shuffle is called. Default: 100,000. */
  deals: option.amount('--deals <count>', 'how often to call the shuffle (default: 100k)'),
  /** Of a shuffle's `Math.random`. Default: a new one. */
  seed: option.text<string | number>('--seed <text>', "the seed of the shuffle's Math.random (default: a new one)"),
  /** The most seconds that one call of a module may take. Default: 10. */
  timeout: option.amount('--timeout <seconds>', 'the longest that one call of the shuffle may take (default: 10)'),
  /** Test only so many cards from the start of each deal. */
  cards: option.amount('--cards <count>', 'test only the first cards of each deal'),
  /** The cards of a deal are not in the order of dealing. */
  unordered: option.toggle('--unordered', 'the cards of a deal are sorted, or otherwise not in the order of dealing'),
  ...DECK_OPTION,
  /** 0 or 1: a log cannot tell more apart. */
  jokers: option.amount('--jokers <count>', 'jokers in the deck: 0 or 1'),
  /** The least chance that a fair dealer passes. Default: 0.999. */
  confidence: option.amount('--confidence <level>', 'the least chance that a fair dealer passes (default: 99.9%)'),
  ...CONTROL_OPTIONS,
};
/** Give either `file` or `shuffle`. */
export type AuditOptions = OptionsOf<typeof AUDIT_OPTIONS & typeof DECK_OPTION>;
