import { formatCount } from '../../sim/core/text/numbers.ts';
import { type Game, VARIANTS } from '../../sim/engines/poker/variants/games.ts';
import type { Flags } from '../commands/shell-command.ts';

interface StatedRules {
  game?: Game;
  deck: string;
  wild: string;
  jokers?: number;
}

/** A title followed by the rules that differ from plain poker: `Equity (Omaha; wild: 2)`. */
export function titleWithRules(title: string, { game = 'holdem', deck, wild, jokers }: StatedRules): string {
  const notes = [
    game !== 'holdem' && VARIANTS[game].title,
    deck === 'short' && 'short deck',
    wild && `wild: ${wild}`,
    jokers && formatCount(jokers, 'joker'),
  ].filter(Boolean);
  return notes.length > 0 ? `${title} (${notes.join('; ')})` : title;
}

/** The flags that select these rules. */
export function ruleFlags({ game = 'holdem', deck, wild, jokers }: StatedRules): Flags {
  return {
    game: game !== 'holdem' && game,
    deck: deck === 'short' && deck,
    wild: wild || false,
    jokers: jokers || false,
  };
}
