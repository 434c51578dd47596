import { checkOptions } from '../../core/input/check-options.ts';
import { type RuleOptions, type Rules, parseRules as rulesOf } from './variants/rules.ts';

export { type Card, formatCards } from './cards/cards.ts';
export { type CardsText, computeRanks, parseCards } from './cards/parse-cards.ts';
export { type CountOptions, countHands, type HandCounts } from './count-hands.ts';
export type { EquityPart, EquityResult, PlayerEquity } from './equity/answer/answer.ts';
export { type CalculateEquityOptions, calculateEquity } from './equity/calculate-equity.ts';
export { type Combo, parseRange } from './equity/ranges/range.ts';
export { CATEGORIES, type Category } from './evaluate/categories.ts';
export { evaluate } from './evaluate/evaluate.ts';
export type { HandValue } from './evaluate/hand-value.ts';
export { pokerValue } from './evaluate/hand-value.ts';
export { type Showdown, showdown } from './evaluate/showdown.ts';
export { categoryOf } from './evaluate/strength.ts';
export type { PayRow } from './paytables/pay-rows.ts';
export { definePaytable, type Hold, type Paytable, type PaytableOdds, parsePaytable } from './paytables/paytable.ts';
export type { PaytableOptions } from './paytables/table-options.ts';
export type { Game } from './variants/games.ts';
export type { Deck, RuleOptions, Rules, WildText } from './variants/rules.ts';

/** Checked rules for `evaluate`. A hand from `anyHand` serves as the options. */
export function parseRules(options: RuleOptions = {}): Rules {
  checkOptions('parseRules', options, 'wild jokers deck cards');
  return rulesOf(options);
}
