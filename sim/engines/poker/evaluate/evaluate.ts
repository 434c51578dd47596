import { InputError } from '../../../core/input/errors.ts';
import { CARD_COUNT, type Card, formatCard, rankOf, suitOf } from '../cards/cards.ts';
import { isWild, parseRules, type Rules } from '../variants/rules.ts';
import { ALL_RANKS } from './rank-sets.ts';
import { handStrength } from './strength.ts';

export const FEWEST_CARDS = 5;
export const MOST_CARDS = 7;

const PLAIN_RULES = parseRules();

/**
 * The strength of the best hand in five to seven cards: the greater number wins, and equal numbers tie. It allocates
 * nothing. Default rules: a standard deck in which only jokers are wild.
 */
export function evaluate(cards: ArrayLike<Card>, rules: Rules = PLAIN_RULES): number {
  if (!(cards.length >= FEWEST_CARDS && cards.length <= MOST_CARDS)) {
    throw new InputError(`a hand needs ${FEWEST_CARDS} to ${MOST_CARDS} cards, not ${cards.length}`);
  }
  // Each word holds two suits of 16 bits.
  let minors = 0;
  let majors = 0;
  let wildMinors = 0;
  let wildMajors = 0;
  let wilds = 0;
  for (let index = 0; index < cards.length; index++) {
    const card = cards[index]!;
    if ((card | 0) !== card || card >= CARD_COUNT || rankOf(card) < rules.lowestRank) {
      throw new InputError(`${card} is not the number of a card in the ${rules.deck} deck`);
    }
    const bit = 1 << (rankOf(card) + 16 * (card & 1));
    const major = bit & -(suitOf(card) >> 1);
    const minor = bit ^ major;
    if (((minors & minor) | (majors & major)) !== 0) throw new InputError(`duplicate card ${formatCard(card)}`);
    minors |= minor;
    majors |= major;
    if (isWild(card, rules)) {
      wildMinors |= minor;
      wildMajors |= major;
      wilds++;
    }
  }
  minors ^= wildMinors;
  majors ^= wildMajors;
  return handStrength(minors & ALL_RANKS, minors >> 16, majors & ALL_RANKS, majors >> 16, wilds, rules.lowestRank);
}
