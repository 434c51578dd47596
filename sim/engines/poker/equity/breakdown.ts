// A breakdown splits each player's showdowns into parts: by the player's own hand, or by the next card of the board.
import { InputError } from '../../../core/input/errors.ts';
import type { Card } from '../cards/cards.ts';
import { parseChoice } from '../variants/rules.ts';
import { BREAKDOWNS, type Breakdown, handsOf, type Player, type Situation } from './situation.ts';

export function parseBreakdown(given: string, { variant, board }: Situation): Breakdown {
  const by = parseChoice('breakdown', given, BREAKDOWNS);
  if (variant.boardCards === 0) throw new InputError(`equity by ${by} needs a board, and ${variant.title} has none`);
  if (by === 'card' && board.length === variant.boardCards) {
    throw new InputError('equity by card needs a card to come, and the board is full');
  }
  return by;
}

/** The cards of each part. `random` in Omaha has too many hands to be worth listing. */
export function partsOf(player: Player, situation: Situation): Card[][] {
  const { by, live, holeCards } = situation;
  if (by === 'card') return live.map((card) => [card]);
  return by === 'hand' && (player.hands || holeCards === 2) ? handsOf(player, situation).map(({ cards }) => cards) : [];
}

/** The index of a part in `PlayerTotals.parts`, times this, holds its weight; the next number holds its pots. */
export const PART_FIELDS = 2;

export function credit(parts: Float64Array, part: number, weight: number, pots: number): void {
  parts[PART_FIELDS * part]! += weight;
  parts[PART_FIELDS * part + 1]! += pots;
}
