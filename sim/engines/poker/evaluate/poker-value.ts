import { checkOptions } from '../../../core/input/check-options.ts';
import { type CardsText, parseCards } from '../cards/parse-cards.ts';
import { checkInDeck, type Deck, parseRules, type WildText } from '../variants/rules.ts';
import { type HandValue, handValue } from './hand-value.ts';

/**
 * Names the best hand in five to seven cards. `wild` says which ranks or cards are wild; jokers always are.
 * @example pokerValue('h4 s4 c6 s6 c4').description // 'full house - fours over sixes'
 * @example pokerValue('5c 6h 7d 9c 4d 2s Tc', '2').description // 'ten-high straight'
 */
export function pokerValue(cards: CardsText, wild?: WildText, options: { deck?: Deck } = {}): HandValue {
  // A hand from `anyHand` serves as its own options.
  if (!Object.hasOwn(options, 'cards')) checkOptions('pokerValue', options, 'deck');
  const rules = parseRules({ wild, deck: options.deck });
  const held = parseCards(cards);
  checkInDeck(held, rules);
  return handValue(held, rules);
}
