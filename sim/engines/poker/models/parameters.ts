import { z } from 'zod';
import { MOST_JOKERS } from '../cards/cards.ts';
import { DECKS } from '../variants/rules.ts';

/** Text, which an experiment file may also write as a list. */
export function listText(separator: string) {
  return z
    .union([z.string(), z.array(z.union([z.string(), z.number()]))])
    .transform((given) => (Array.isArray(given) ? given.join(separator) : given));
}

/** The parameters that both poker models have. */
export const ruleParameters = {
  wild: listText(',').default('').describe('Wild ranks or cards, such as 2 or Jh,Js'),
  jokers: z.int().min(0).max(MOST_JOKERS).default(0).describe('Jokers in the deck, which are always wild'),
  deck: z.enum(DECKS).default('standard').describe('A short deck has sixes to aces'),
};
