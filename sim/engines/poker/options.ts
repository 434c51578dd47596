// The options that poker's library functions share with its jobs.
import { option, required } from '../../core/input/options.ts';

/** Ranks (`2,3`), single cards (`Jh,Js`) or jokers (`X`), as text, a number or a list. */
export type WildText = string | number | readonly (string | number)[];

export const DECK_OPTION = {
  /** `standard` (the default), or `short` for sixes to aces. */
  deck: option.text('--deck <name>', 'standard (the default), or short for sixes to aces'),
};

export const WILD_OPTION = {
  /** Default: no wild cards. */
  wild: option.texts<WildText>('--wild <cards>', 'wild ranks or cards, such as 2 or Jh,Js'),
};

export const GAME_OPTION = {
  /** Default: `holdem`. */
  game: option.text('--game <name>', 'holdem (the default), omaha, stud, razz, holdem-hilo, omaha-hilo or stud-hilo'),
};

export const RULE_OPTIONS = {
  ...WILD_OPTION,
  /** Jokers in the deck, from 0 to 4. Default: as many as `wild` names. */
  jokers: option.amount('--jokers <count>', 'jokers in the deck, from 0 to 4'),
  ...DECK_OPTION,
};

export const COUNT_OPTIONS = {
  /** Cards in a hand, from 5 to 7. Default: 7. */
  cards: option.amount('--cards <count>', 'cards in a hand: 5, 6 or 7 (the default)'),
  ...RULE_OPTIONS,
};

export const SITUATION_OPTIONS = {
  /** `RANGE vs RANGE…`, which may end in `on BOARD`. */
  players: required(
    option.texts<string>('<players...>', 'hands or ranges such as AhKh, QQ+,AKs, JTo:0.25, 15% or random', {
      joinedBy: ' ',
    }),
  ),
  /** The same as `on BOARD`. */
  board: option.text('--board <cards>', 'the same as "on BOARD"'),
  /** Cards that cannot be dealt. */
  dead: option.texts<string>('--dead <cards>', 'cards that cannot be dealt', { joinedBy: ' ' }),
  ...GAME_OPTION,
  ...RULE_OPTIONS,
};

export const EQUITY_OPTIONS = {
  ...SITUATION_OPTIONS,
  /** `hand` or `card`: also give each player's equity with each of their hands, or after each next card. */
  by: option.text('--by <what>', 'hand: the equity of each hand of a range; card: after each next card of the board'),
  /** Go through every deal, even if that takes long. */
  exact: option.toggle('--exact', 'go through every deal, even if that takes long'),
  /** Sample this many showdowns. With neither option, the answer is exact where that is quick. */
  trials: option.amount('--trials <amount>', 'sample this many showdowns, such as 10M'),
  /** Default: drawn at random. */
  seed: option.text<string | number>('--seed <text>', 'the seed for sampling (default: drawn and printed)'),
  /** The level of the intervals. Default: 0.95. */
  confidence: option.amount('--confidence <level>', 'the level of the intervals (default: 0.95)'),
};
